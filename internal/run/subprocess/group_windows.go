package subprocess

import (
	"os/exec"
	"runtime"
	"sync"
	"syscall"
	"unsafe"

	"golang.org/x/sys/windows"
)

func setGroup(cmd *exec.Cmd) {
	joinJob()
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: syscall.CREATE_NEW_PROCESS_GROUP}
}

// joinJob has Windows end all descendants of this process when it ends, however it does.
// Where that is not allowed, only the programs that we started ourselves are ended.
var joinJob = sync.OnceFunc(func() {
	job, err := windows.CreateJobObject(nil, nil) // the handle stays open for life
	if err != nil {
		return
	}
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | windows.JOB_OBJECT_LIMIT_BREAKAWAY_OK
	var pin runtime.Pinner // the call takes a bare address
	pin.Pin(&limits)
	defer pin.Unpin()
	address, size := uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits))
	if _, err := windows.SetInformationJobObject(job, windows.JobObjectExtendedLimitInformation, address, size); err == nil {
		_ = windows.AssignProcessToJobObject(job, windows.CurrentProcess())
	}
})
