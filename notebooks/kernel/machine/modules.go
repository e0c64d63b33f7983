package machine

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"go/ast"
	"go/types"
	"os"
	"os/exec"
	"strings"
)

// portableTags ask the usual libraries for Go in place of assembly.
var portableTags = []string{"purego", "noasm", "safe"}

// source is what "go list" says of a package.
type source struct {
	ImportPath, Dir, Name string
	Module                *struct{ GoVersion string }
	Error                 *struct{ Err string }
}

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
func (m *Machine) find(ctx context.Context, path string) (source, error) {
	if found, ok := m.sources[path]; ok {
		return found, nil
	}
	list := exec.CommandContext(ctx, "go", "list", "-e", "-deps", "-json=ImportPath,Dir,Name,Module,Error",
		"-tags="+strings.Join(portableTags, ","), "--", path)
	list.Env = append(os.Environ(), "CGO_ENABLED=0")
	var complaint bytes.Buffer
	list.Stderr = &complaint
	output, err := list.Output()
	if errors.Is(err, exec.ErrNotFound) {
		return source{}, errors.New("it is not compiled into the kernel, and to find its source, the go command must be on Jupyter's PATH")
	}
	if err != nil {
		return source{}, fmt.Errorf("go list: %w: %s", err, bytes.TrimSpace(complaint.Bytes()))
	}
	var found source // the last is the one asked for
	for decoder := json.NewDecoder(bytes.NewReader(output)); decoder.More(); {
		found = source{}
		if err := decoder.Decode(&found); err != nil {
			return found, err
		}
		if found.Error == nil {
			m.sources[found.ImportPath] = found
		}
	}
	switch {
	case found.Error != nil && strings.Contains(found.Error.Err, "go.mod file not found"):
		return found, fmt.Errorf("there is no go.mod in the notebook's folder or above it; run a cell with\n$ go mod init notebook && go get %s", path)
	case found.Error != nil:
		return found, errors.New(found.Error.Err)
	case found.ImportPath != path:
		return found, errors.New("write the import path in full, from the module's name on")
	}
	return found, nil
}
