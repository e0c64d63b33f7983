package memory

import "golang.org/x/sys/unix"

func physical() Size {
	bytes, err := unix.SysctlUint64("hw.memsize")
	if err != nil {
		return Unlimited
	}
	return Size(bytes)
}
