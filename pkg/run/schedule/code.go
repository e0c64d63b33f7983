package schedule

import (
	"crypto/sha256"
	"fmt"
	"go/parser"
	"go/token"
	"io/fs"
	"path"
	"runtime"
	"runtime/debug"
	"strings"

	"github.com/tphakala/simd/cpu"
)

// Code maps an import path to the source of the packages directly beneath it.
type Code map[string]fs.FS

func (c Code) find(importPath string) (source fs.FS, dir string) {
	for parent, source := range c {
		if dir, beneath := strings.CutPrefix(importPath, parent+"/"); beneath {
			return source, dir
		}
	}
	return nil, ""
}

// hasher hashes packages, each together with everything that it imports.
type hasher struct {
	code     Code
	platform string
	modules  []*debug.Module
	sums     map[string]string
}

func newHasher(code Code) *hasher {
	h := &hasher{code: code, platform: Platform(), sums: map[string]string{}}
	if build, ok := debug.ReadBuildInfo(); ok {
		h.modules = build.Deps
	}
	return h
}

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

// function hashes the package of a function that is named as the runtime names it.
func (h *hasher) function(name string) (string, error) {
	name, _, _ = strings.Cut(name, "[")
	dir, base := path.Split(name)
	base, _, _ = strings.Cut(base, ".")
	return h.pkg(dir + base)
}

func (h *hasher) pkg(importPath string) (string, error) {
	if sum, done := h.sums[importPath]; done {
		return sum, nil
	}
	source, dir := h.code.find(importPath)
	if source == nil {
		return h.version(importPath), nil
	}
	files, _ := fs.Glob(source, dir+"/*") // the pattern is well formed
	if files == nil {
		return "", fmt.Errorf("the source of %s is not embedded, so cache keys cannot follow it", importPath)
	}
	hash := sha256.New()
	for _, file := range files {
		if info, err := fs.Stat(source, file); err == nil && info.IsDir() || strings.HasSuffix(file, "_test.go") {
			continue
		}
		sum, err := h.file(source, file)
		if err != nil {
			return "", err
		}
		fmt.Fprintln(hash, file, sum)
	}
	h.sums[importPath] = fmt.Sprintf("%x", hash.Sum(nil))
	return h.sums[importPath], nil
}

func (h *hasher) file(source fs.FS, name string) (string, error) {
	text, err := fs.ReadFile(source, name)
	if err != nil {
		return "", err
	}
	sum := fmt.Sprintf("%x", sha256.Sum256(text))
	if path.Ext(name) != ".go" {
		return sum, nil
	}
	parsed, err := parser.ParseFile(token.NewFileSet(), name, text, parser.ImportsOnly)
	if err != nil {
		return "", err
	}
	for _, imported := range parsed.Imports {
		importSum, err := h.pkg(strings.Trim(imported.Path.Value, `"`))
		if err != nil {
			return "", err
		}
		sum += " " + importSum
	}
	return sum, nil
}

// version stands in for the source of a dependency.
func (h *hasher) version(importPath string) string {
	for _, module := range h.modules {
		if strings.HasPrefix(importPath+"/", module.Path+"/") {
			return module.Version
		}
	}
	return ""
}
