package task

import (
	"crypto/rand"
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"path"
	"reflect"
	"runtime"
	"strings"
	"sync"
)

// PackageOf returns the import path of a function that is named as the runtime names it.
func PackageOf(function string) string {
	function, _, _ = strings.Cut(function, "[")
	dir, base := path.Split(function)
	base, _, _ = strings.Cut(base, ".")
	return dir + base
}

func nameOf(function any) string {
	return runtime.FuncForPC(reflect.ValueOf(function).Pointer()).Name()
}

// OutsideCode returns what must stand in a task's Params for a function that the task is
// handed, such as a user's model: nothing for one of this library, whose source keys
// follow anyway, and else the Executable.
func OutsideCode(function any) string {
	library := strings.TrimSuffix(reflect.TypeFor[Task]().PkgPath(), "run/task")
	if strings.HasPrefix(nameOf(function), library) {
		return ""
	}
	return Executable()
}

// Executable returns a hash of the running program, which stands for code whose source
// and version are unknown.
var Executable = sync.OnceValue(func() string {
	hash := sha256.New()
	name, _ := os.Executable() // Open fails in its turn
	file, err := os.Open(name)
	if err == nil {
		defer file.Close()
		_, err = io.Copy(hash, file)
	}
	if err != nil {
		return rand.Text() // computing again is safe; an old result is not
	}
	return fmt.Sprintf("%x", hash.Sum(nil))
})
