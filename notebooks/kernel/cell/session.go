// Package cell runs notebook cells of Go in the yaegi interpreter.
//
// yaegi takes either declarations or statements, and expects to see each name
// once. A [Session] cuts a cell into units that yaegi accepts and lets any of
// them run again. It also adds a call before each statement (see [tracker]),
// through which it interrupts a cell and finds the line of a panic.
package cell

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"go/ast"
	"io"
	"path"
	"reflect"
	"strings"
	"testing/fstest"
	"time"

	"github.com/traefik/yaegi/interp"
	"github.com/traefik/yaegi/stdlib"
	"github.com/traefik/yaegi/stdlib/unrestricted"
)

// Options connect a session to the outside.
type Options struct {
	Stdout, Stderr io.Writer
	Display        func(Bundle)                        // receives what cells pass to Display
	Symbols        map[string]map[string]reflect.Value // compiled packages beyond the standard library
}

// Session holds what the cells of one notebook have declared. It is not safe
// for concurrent use.
type Session struct {
	interp    *interp.Interpreter
	tracker   *tracker
	cells     []source
	packages  interp.Exports    // the compiled ones, by import path
	imports   map[string]string // import paths by package name
	names     map[string]bool   // true for variables, false for other declarations
	current   map[string]bool   // the variables declared since a type last changed
	types     map[string]*typeDeclaration
	generated int    // how many names were made up
	shown     Bundle // the last expression's value
}

// source is a cell's code, and the number that the notebook shows beside it.
type source struct {
	number int
	lines  []string
}

//go:embed prelude.go.txt
var prelude string

// NewSession starts an interpreter in which nothing is declared.
func NewSession(o Options) (*Session, error) {
	s := &Session{
		tracker:  newTracker(o.Stderr),
		packages: interp.Exports{}, current: map[string]bool{},
		imports: map[string]string{}, names: map[string]bool{}, types: map[string]*typeDeclaration{},
	}
	s.interp = interp.New(interp.Options{
		Stdin: strings.NewReader(""), Stdout: o.Stdout, Stderr: s.tracker,
		SourcecodeFilesystem: fstest.MapFS{}, Unrestricted: true,
	})
	// The rest of the unrestricted symbols would let os.Exit end the kernel.
	exec := interp.Exports{"os/exec/exec": unrestricted.Symbols["os/exec/exec"]}
	for _, symbols := range []interp.Exports{stdlib.Symbols, exec, o.Symbols, s.builtins(o.Display)} {
		if err := s.interp.Use(symbols); err != nil {
			return nil, err
		}
		for key, members := range symbols {
			s.packages[path.Dir(key)] = members
		}
	}
	_, err := s.interp.Eval(prelude)
	return s, err
}

// Run runs a cell and returns the value of its last expression, or nil. Any
// error is an [*Error]. Nothing runs if the cell has a syntax error; after any
// other, what the lines before it did stays done.
func (s *Session) Run(ctx context.Context, number int, code string) (Bundle, error) {
	s.cells = append(s.cells, source{number, strings.Split(code, "\n")})
	s.shown = nil
	units, err := parse(s.interp.FileSet(), fileName(len(s.cells)-1), code)
	if err != nil {
		return nil, s.explain(err, 0)
	}
	for _, u := range units {
		if err := s.runUnit(ctx, u); err != nil {
			return nil, s.explain(err, u.pos())
		}
	}
	return s.shown, nil
}

func (s *Session) runUnit(ctx context.Context, u unit) error {
	if u.statement == nil {
		return s.declare(ctx, u.declarations)
	}
	if expression, ok := u.statement.(*ast.ExprStmt); ok && u.last {
		return s.show(ctx, expression)
	}
	return s.runStatement(ctx, u.statement)
}

// newName makes up a name that no cell is likely to use.
func (s *Session) newName() string {
	s.generated++
	return fmt.Sprintf("_cell%d", s.generated)
}

// compileOnce turns the panics with which yaegi meets some faulty code into errors.
func (s *Session) compileOnce(node ast.Node) (program *interp.Program, err error) {
	defer func() {
		if r := recover(); r != nil {
			err = fmt.Errorf("%w (%v)", errUnsupported, r)
		}
	}()
	return s.interp.CompileAST(node)
}

var errUnsupported = errors.New("the interpreter cannot compile this; check its types, or see docs/notebooks.md for what it lacks")

func (s *Session) eval(ctx context.Context, node ast.Node) error {
	program, err := s.compile(node)
	if err != nil {
		return err
	}
	return s.execute(ctx, program)
}

// execute runs a program until it ends or ctx does. yaegi's own cancellation is
// of no use here: after it, every closure made earlier silently does nothing.
func (s *Session) execute(ctx context.Context, program *interp.Program) error {
	if ctx.Err() != nil {
		return ctx.Err()
	}
	s.tracker.forgetPanic()
	done := make(chan error, 1)
	go func() {
		err := errTooDeep // if the tracker ends the goroutine
		defer func() { done <- err }()
		_, err = s.interp.Execute(program)
	}()
	select {
	case err := <-done:
		return errors.Join(ctx.Err(), err)
	case <-ctx.Done():
	}
	// A statement that is still blocked after these tries ends when it wakes.
	for range 50 {
		s.tracker.stopAll()
		select {
		case <-done:
			return ctx.Err()
		case <-time.After(10 * time.Millisecond):
		}
	}
	return ctx.Err()
}
