package memory

import (
	"unsafe"

	"golang.org/x/sys/windows"
)

func physical() Size {
	// The fields are those of MEMORYSTATUSEX.
	var status struct {
		length, _ uint32
		total     uint64
		_         [6]uint64
	}
	status.length = uint32(unsafe.Sizeof(status))
	ok, _, _ := windows.NewLazySystemDLL("kernel32.dll").NewProc("GlobalMemoryStatusEx").Call(uintptr(unsafe.Pointer(&status)))
	if ok == 0 {
		return Unlimited
	}
	return Size(status.total)
}
