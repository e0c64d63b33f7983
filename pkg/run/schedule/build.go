package schedule

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"maps"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/tphakala/simd/cpu"
	system "golang.org/x/sys/cpu"

	"github.com/isogloss/isogloss/pkg/run/task"
)

// Build is what besides the spec and the inputs can change a result.
type Build struct{ Source, Go, System, Instructions string }

// Describe returns this program's Build.
func Describe(code Code) Build {
	return Build{code.digest(), runtime.Version(), runtime.GOOS + "/" + runtime.GOARCH, instructions()}
}

// Platform names what besides the source can change a floating-point result: the
// compiler, the instructions that it may fuse, and the vector instructions in use.
func Platform() string {
	return fmt.Sprint(runtime.Version(), " ", runtime.GOARCH, " ", instructions())
}

func instructions() string {
	names := cpu.Info()
	if system.X86.HasAVX2 { // our own kernels ask for it, and Info does not tell
		names += ", AVX2"
	}
	if build, ok := debug.ReadBuildInfo(); ok {
		for _, setting := range build.Settings {
			if setting.Key == "GOAMD64" && setting.Value != "v1" {
				names += ", GOAMD64=" + setting.Value
			}
		}
	}
	return names
}

// digest hashes all source but the tests.
func (c Code) digest() string {
	hash := sha256.New()
	for _, parent := range slices.Sorted(maps.Keys(c.Source)) {
		_ = fs.WalkDir(c.Source[parent], ".", func(name string, _ fs.DirEntry, _ error) error { // embedded files cannot fail
			if !strings.HasSuffix(name, "_test.go") {
				text, _ := fs.ReadFile(c.Source[parent], name)
				fmt.Fprintf(hash, "%s %d\n%s", name, len(text), text)
			}
			return nil
		})
	}
	return fmt.Sprintf("%x", hash.Sum(nil)[:6])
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
