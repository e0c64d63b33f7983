package task

import (
	"crypto/rand"
	"os"
	"path"
	"reflect"
	"runtime"
	"strings"
	"sync"

	"github.com/isogloss/isogloss/internal/file/checksum"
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
	library := strings.TrimSuffix(reflect.TypeFor[Task]().PkgPath(), "pkg/run/task")
	if name := nameOf(function); strings.HasPrefix(name, library+"pkg/") || strings.HasPrefix(name, library+"internal/") {
		return ""
	}
	return Executable()
}

// Executable returns a hash of the running program, which stands for code whose source
// and version are unknown.
var Executable = sync.OnceValue(func() string {
	name, _ := os.Executable() // reading fails in its turn
	sum, err := checksum.File(name)
	if err != nil {
		return rand.Text() // computing again is safe; an old result is not
	}
	return sum
})
