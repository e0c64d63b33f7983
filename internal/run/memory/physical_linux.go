package memory

import "golang.org/x/sys/unix"

func physical() Size {
	var info unix.Sysinfo_t
	if unix.Sysinfo(&info) != nil {
		return Unlimited
	}
	return Size(info.Totalram) * Size(info.Unit)
}
