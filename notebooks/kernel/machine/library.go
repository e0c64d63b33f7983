package machine

import (
	"context"
	"fmt"
	"go/types"
	"reflect"
	"slices"
	"strings"

	"github.com/goplus/ixgo"
	"golang.org/x/tools/go/ssa"
)

// Compiled lists the import paths that need no source.
func Compiled() []string {
	return slices.DeleteFunc(ixgo.PackageList(), func(path string) bool {
		return strings.Contains(path, "goplus") || strings.Contains(path, "/internal")
	})
}

// Import returns a package that is compiled in, or else loads it from the source
// that the go command finds for it, and initialises it.
func (m *Machine) Import(ctx context.Context, path string) (*types.Package, error) {
	if pkg, ok := m.packages[path]; ok {
		return pkg, nil
	}
	load := m.importSource
	if _, ok := ixgo.LookupPackage(path); ok || path == "unsafe" {
		load = m.importCompiled
	}
	pkg, err := load(ctx, path)
	if err == nil {
		m.packages[path] = pkg
	}
	return pkg, err
}

func (m *Machine) importCompiled(ctx context.Context, path string) (*types.Package, error) {
	if path == "unsafe" {
		return types.Unsafe, nil
	}
	pkg, err := m.context.Importer.Import(path)
	if err != nil {
		return nil, err
	}
	m.packages[path] = pkg // its generic part imports it
	for _, part := range m.parts(pkg) {
		if library := m.context.SourcePackage(part.Path()); library != nil {
			if err := m.loadLibrary(ctx, library); err != nil {
				delete(m.packages, path)
				return nil, err
			}
		}
	}
	return pkg, m.mendIterators(ctx)
}

// parts returns a package and, where ixgo keeps its generic code apart, that too.
func (m *Machine) parts(pkg *types.Package) []*types.Package {
	if patch := m.context.SourcePackage(pkg.Path() + "@patch"); patch != nil && patch.Loaded() {
		return []*types.Package{pkg, patch.Package}
	}
	return []*types.Package{pkg}
}

// loadLibrary runs a package's initialisation, and hands its functions and
// variables to later programs as if they were compiled.
func (m *Machine) loadLibrary(ctx context.Context, library *ixgo.SourcePackage) error {
	for _, imported := range library.Package.Imports() {
		if _, err := m.Import(ctx, imported.Path()); err != nil {
			return err
		}
	}
	m.loader.interpreted.Store(library.Package, true)
	m.context.RegisterExternal("runtime.Caller", m.caller)
	p, err := m.Compile(Unit{Package: library.Package, Files: library.Files, Info: library.Info})
	m.context.RegisterExternal("runtime.Caller", nil)
	if err == nil {
		err = p.Run(ctx, "init")
	}
	if err != nil {
		return fmt.Errorf("%s: %w", library.Package.Path(), err)
	}
	variables := map[string]reflect.Value{}
	for _, name := range library.Package.Scope().Names() {
		switch member := p.code.Members[name].(type) {
		case *ssa.Global:
			pointer, _ := p.interp.GetVarAddr(name)
			variables[name] = reflect.ValueOf(pointer)
		case *ssa.Function:
			if member.Blocks != nil && member.TypeParams() == nil {
				function, _ := p.interp.GetFunc(name)
				m.context.RegisterExternal(member.String(), function)
			}
		}
	}
	m.loader.libraries[library.Package.Path()] = &ixgo.Package{Vars: variables}
	if hasGenericCode(library) {
		m.generic = append(m.generic, library)
	}
	return nil
}

// caller is runtime.Caller for a library such as log, which ixgo shows only its own calls.
func (m *Machine) caller(skip int) (pc uintptr, file string, line int, ok bool) {
	path := m.routines.current().path()
	if skip < 0 || skip >= len(path) {
		return 0, "", 0, false
	}
	position := m.FileSet().Position(path[len(path)-1-skip])
	return 0, position.Filename, position.Line, true
}

func hasGenericCode(library *ixgo.SourcePackage) bool {
	for _, object := range library.Info.Defs {
		if f, ok := object.(*types.Func); ok && (f.Signature().TypeParams() != nil || f.Signature().RecvTypeParams() != nil) {
			return true
		}
	}
	return false
}
