package schedule

import (
	"crypto/sha256"
	"fmt"
	"runtime"
	"runtime/debug"

	"github.com/tphakala/simd/cpu"

	"github.com/isogloss/isogloss/pkg/run/task"
)

// Platform names what besides the source can change a floating-point result: the
// compiler, the instructions that it may fuse, and the vector instructions in use.
func Platform() string {
	target := runtime.GOARCH
	if build, ok := debug.ReadBuildInfo(); ok {
		for _, setting := range build.Settings {
			if setting.Key == "GOAMD64" {
				target += "." + setting.Value
			}
		}
	}
	return fmt.Sprint(runtime.Version(), " ", target, " ", cpu.Info())
}

func modules(code Code) string {
	if build, ok := debug.ReadBuildInfo(); ok {
		return hashModules(build.Deps, code)
	}
	return task.Executable()
}

// hashModules stands in for the source of the modules that are linked. It takes them all,
// since a binary does not record which of them imports which.
func hashModules(linked []*debug.Module, code Code) string {
	hash := sha256.New()
	for _, module := range linked {
		if code.Source[module.Path+"/pkg"] != nil {
			continue
		}
		if module.Replace != nil {
			module = module.Replace
		}
		if module.Version == "" || module.Version == "(devel)" {
			return task.Executable() // a folder, which may be edited
		}
		fmt.Fprintln(hash, module.Path, module.Version)
	}
	return fmt.Sprintf("%x", hash.Sum(nil))
}
