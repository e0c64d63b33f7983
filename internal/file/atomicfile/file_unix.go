//go:build unix

package atomicfile

import (
	"os"
	"syscall"
)

func busy(error) bool { return false }

// claim reports whether it could lock the file, which then stays locked until it is closed.
func claim(file *os.File) bool {
	return syscall.Flock(int(file.Fd()), syscall.LOCK_EX|syscall.LOCK_NB) == nil
}

// removeAbandoned spares an empty file, whose writer may be about to claim it.
func removeAbandoned(path string) {
	file, err := os.OpenFile(path, os.O_RDWR, 0)
	if err != nil {
		return
	}
	defer file.Close()
	info, err := file.Stat()
	if err == nil && info.Size() > 0 && claim(file) {
		_ = os.Remove(path)
	}
}

// closeAs keeps the claim until the file has its name.
func closeAs(file *os.File, path string) error {
	if err := os.Rename(file.Name(), path); err != nil {
		return err
	}
	return file.Close()
}
