package machine

import (
	"context"
	"errors"
	"fmt"
	"go/ast"
	"go/types"
	"os"
	"os/exec"
	"strings"

	"golang.org/x/tools/go/packages"
)

// portableTags ask the usual libraries for Go in place of assembly.
var portableTags = []string{"purego", "noasm", "safe"}

// Importer turns a function into a [types.Importer].
type Importer func(path string) (*types.Package, error)

// Import calls the function.
func (f Importer) Import(path string) (*types.Package, error) { return f(path) }

func (m *Machine) importSource(ctx context.Context, path string) (*types.Package, error) {
	found, err := m.find(ctx, path)
	if err != nil {
		return nil, err
	}
	if found.Name == "main" {
		return nil, errors.New("it is a program, not a package")
	}
	if err := m.context.AddImport(path, found.Dir); err != nil {
		return nil, err
	}
	library := m.context.SourcePackage(path)
	library.Importer = Importer(func(path string) (*types.Package, error) { return m.Import(ctx, path) })
	if err := library.Load(); err != nil {
		return nil, err
	}
	if found.Module != nil && found.Module.GoVersion != "" { // before 1.22, a loop has one variable
		library.Info.FileVersions = map[*ast.File]string{}
		for _, file := range library.Files {
			library.Info.FileVersions[file] = "go" + found.Module.GoVersion
			if file.GoVersion != "" {
				library.Info.FileVersions[file] = file.GoVersion
			}
		}
	}
	return library.Package, m.loadLibrary(ctx, library)
}

// find asks the go command, in the working folder, for a package and all that it imports.
func (m *Machine) find(ctx context.Context, path string) (*packages.Package, error) {
	if found, ok := m.sources[path]; ok {
		return found, nil
	}
	if _, err := exec.LookPath("go"); err != nil {
		return nil, errors.New("it is not compiled into the kernel, and to find its source, the go command must be on Jupyter's PATH")
	}
	listed, err := packages.Load(&packages.Config{
		Context: ctx, Mode: packages.NeedName | packages.NeedFiles | packages.NeedModule | packages.NeedImports | packages.NeedDeps,
		Env: append(os.Environ(), "CGO_ENABLED=0"), BuildFlags: []string{"-tags=" + strings.Join(portableTags, ",")},
	}, path)
	if err != nil {
		return nil, err
	}
	for pkg := range packages.Postorder(listed) {
		if pkg.Errors == nil {
			m.sources[pkg.PkgPath] = pkg
		}
	}
	switch {
	case m.sources[path] != nil:
		return m.sources[path], nil
	case len(listed) != 1 || listed[0].Errors == nil:
		return nil, errors.New("write the import path in full, from the module's name on")
	case strings.Contains(listed[0].Errors[0].Msg, "go.mod file not found"):
		return nil, fmt.Errorf("there is no go.mod in the notebook's folder or above it; run a cell with\n"+
			"$ go mod init notebook && go get %s", path)
	}
	return nil, errors.New(listed[0].Errors[0].Msg)
}
