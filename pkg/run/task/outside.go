package task

import (
	"crypto/rand"
	"os"
	"path"
	"reflect"
	"runtime"
	"slices"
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
	if isOurs(nameOf(function), "pkg/", "internal/") {
		return ""
	}
	return Executable()
}

func isOurs(function string, folders ...string) bool {
	module := strings.TrimSuffix(reflect.TypeFor[Task]().PkgPath(), "pkg/run/task")
	return slices.ContainsFunc(folders, func(folder string) bool { return strings.HasPrefix(function, module+folder) })
}

// Confine gives an owner to the task and to all that it needs, as far as their code is not this library's. Two added
// kinds may well have equal parameters, and even share a function that does other work for each.
func (t *Task) Confine(owner string) {
	if t.Owner != "" || isOurs(t.Function, "pkg/", "internal/", "experiments/") {
		return
	}
	t.Owner = owner + " " + t.Function
	for _, need := range t.Needs {
		need.Confine(owner)
	}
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
