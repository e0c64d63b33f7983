// Package machine runs checked Go packages in the ixgo interpreter, one after
// another, so that they share variables, types and functions.
//
// ixgo runs one closed program. A [Machine] gives each cell, and each package
// that is imported from source, an interpreter of its own, and joins them:
//
//   - a type is made once, and found again by its structure (types.go);
//   - a package that has been loaded looks compiled to later ones, but for its
//     generic code (library.go);
//   - calls that are put into the SSA form (patch.go) bind variables, send an
//     outdated function on to its successor, and let a cell be stopped.
//
// internals.go holds all that depends on the unexported parts of ixgo.
package machine

import (
	"context"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"io"
	"reflect"
	"runtime/debug"
	"slices"

	"github.com/goplus/ixgo"
	_ "github.com/goplus/ixgo/pkg"                  // the standard library
	_ "github.com/goplus/reflectx/icall/icall20480" // room for that many methods
	"golang.org/x/tools/go/packages"
	"golang.org/x/tools/go/ssa"
)

// Main is the import path of every cell.
const Main = "main"

// Machine holds what has been loaded. One goroutine may call it at a time.
type Machine struct {
	context   *ixgo.Context
	loader    *loader
	routines  *routines
	packages  map[string]*types.Package    // all that were imported
	generic   []*ixgo.SourcePackage        // the libraries that have generic code
	sources   map[string]*packages.Package // where the go command found packages
	functions map[string]*slot             // of cells, by name and signature
}

// New returns a machine that reports to stderr what goes wrong between cells.
func New(stderr io.Writer) *Machine {
	debug.SetMaxStack(maxStack)
	m := &Machine{
		context:  ixgo.NewContext(ixgo.SupportMultipleInterp | ixgo.DisableMemo),
		routines: &routines{stderr: stderr},
		packages: map[string]*types.Package{}, sources: map[string]*packages.Package{}, functions: map[string]*slot{},
	}
	m.loader = newLoader(m.context.Loader)
	m.context.Loader = m.loader
	m.context.BuildContext.CgoEnabled = false
	m.context.BuildContext.BuildTags = portableTags
	for name, replacement := range m.routines.replacements() {
		m.context.RegisterExternal(name, replacement)
	}
	for name, compiled := range compiledInstances {
		m.context.RegisterExternal(name, compiled)
	}
	return m
}

// compiledInstances run a hundred times as fast as their source would.
var compiledInstances = map[string]any{
	"slices.Sort[[]string, string]":   slices.Sort[[]string],
	"slices.Sort[[]int, int]":         slices.Sort[[]int],
	"slices.Sort[[]float64, float64]": slices.Sort[[]float64],
}

// Stop ends the goroutines that programs have left running. It may be called at any time.
func (m *Machine) Stop() { m.routines.stopAll() }

// FileSet holds the positions of all code.
func (m *Machine) FileSet() *token.FileSet { return m.context.FileSet }

// Unit is a package that has passed the type checker.
type Unit struct {
	Package *types.Package
	Files   []*ast.File
	Info    *types.Info
	// Variables holds each variable of the package, by name.
	Variables map[string]*Variable
	// Definitions holds the positions of the names in the assignments that define a variable, perhaps again.
	Definitions map[token.Pos]bool
	// Revisions numbers functions, by the position of their names. Code that was
	// compiled earlier calls the highest revision with the signature that it knows.
	Revisions map[token.Pos]int
	// Literals names, by position, the function literals that later units may declare as
	// functions, and such declarations of earlier ones.
	Literals map[token.Pos]string
}

// Program is a unit that is ready to run.
type Program struct {
	machine *Machine
	Unit
	Instances []Instance // of its own generic functions and types
	code      *ssa.Package
	interp    *ixgo.Interp
	updates   []func()
}

// UpdateLiterals lets earlier function literals turn to the program's declarations of them.
func (p *Program) UpdateLiterals() {
	for _, update := range p.updates {
		update()
	}
}

// Instance is a generic function or type with its type arguments.
type Instance struct {
	Name      string
	Arguments []types.Type
	IsType    bool
}

// Compile prepares a unit, and lets its functions and types succeed earlier ones.
func (m *Machine) Compile(u Unit) (p *Program, err error) {
	defer func() {
		if r := recover(); r != nil {
			err = fmt.Errorf("the interpreter cannot compile this: %v", r)
		}
	}()
	p = &Program{machine: m, Unit: u, code: m.build(u)}
	reached := reach(p.code, m.loader.isCompiled)
	p.Instances = reached.instances()
	patches := p.patch(reached.functions)
	defer patches.forget()
	reached.force()
	defer numberLocalTypes(m.context, u)()
	if p.interp, err = ixgo.NewInterp(m.context, p.code); err != nil {
		return nil, fmt.Errorf("the interpreter cannot compile this: %w", err)
	}
	dropForeignMethods(p.interp)
	m.loader.adopt(p, reached)
	patches.bind()
	return p, nil
}

// build returns the SSA form of a unit. The packages that it imports are created
// but not built, so that their functions have no code, and count as compiled.
func (m *Machine) build(u Unit) *ssa.Package {
	program := ssa.NewProgram(m.FileSet(), ssa.InstantiateGenerics|ssa.BareInits|ssa.BuildSerially)
	var imported []*types.Package
	for _, library := range m.generic {
		program.CreatePackage(library.Package, library.Files, library.Info, true)
		imported = append(imported, library.Package.Imports()...)
	}
	for _, pkg := range append(imported, u.Package.Imports()...) {
		for _, part := range m.parts(pkg) {
			if program.Package(part) == nil && part != u.Package {
				program.CreatePackage(part, nil, nil, true)
			}
		}
	}
	code := program.CreatePackage(u.Package, u.Files, u.Info, false)
	code.Build()
	return code
}

// Run calls the named functions in turn; "init" initialises the package. It
// returns when they do, or soon after ctx ends. An error is a [*Failure].
func (p *Program) Run(ctx context.Context, names ...string) error {
	return p.machine.routines.run(ctx, func() {
		for _, name := range names {
			function, _ := p.interp.GetFunc(name)
			function.(func())()
		}
	})
}

func (p *Program) reflectType(t types.Type) reflect.Type {
	rt, _ := typeRecord(p.interp).ToType(t)
	return rt
}
