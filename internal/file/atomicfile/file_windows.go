package atomicfile

import (
	"errors"
	"os"

	"golang.org/x/sys/windows"
)

func busy(err error) bool {
	return errors.Is(err, windows.ERROR_SHARING_VIOLATION) || errors.Is(err, windows.ERROR_ACCESS_DENIED)
}

// claim has nothing to do, since Windows removes no file that its writer has open.
func claim(*os.File) bool { return true }

func removeAbandoned(path string) { _ = os.Remove(path) }

func closeAs(file *os.File, path string) error {
	if err := file.Close(); err != nil {
		return err
	}
	return Retry(func() error { return os.Rename(file.Name(), path) })
}
