// Package cell makes a Go program of each notebook cell, and runs it on a [machine.Machine].
//
// The program holds the cell's statements, in one function, and the declarations
// of this and earlier cells that they need or affect. go/types checks it twice:
// first with the cell's variables as locals, to learn their types, and then with
// them at package level, where functions and later cells see them.
package cell

import (
	"context"
	"errors"
	"go/ast"
	"go/token"
	"go/types"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/notebooks/kernel/display"
	"github.com/isogloss/isogloss/notebooks/kernel/machine"
	"github.com/isogloss/isogloss/notebooks/kernel/symbols"
)

// Options connect a session to the outside. What cells print goes to os.Stdout and os.Stderr.
type Options struct {
	Stdout, Stderr io.Writer          // for the kernel's notes, and for $ commands
	Display        func(display.Data) // receives what cells pass to Display
}

// Session holds what the cells of one notebook have declared. It is not safe
// for concurrent use.
type Session struct {
	Options
	machine   *machine.Machine
	scope     *scope
	instances map[string]*instance
	cells     []source
}

// source is a cell's code, and the number that the notebook shows beside it.
type source struct {
	number int
	lines  []string
}

// NewSession starts a session in which only display and Display are declared.
func NewSession(o Options) *Session {
	symbols.Register()
	s := &Session{Options: o, machine: machine.New(o.Stderr), scope: newScope(), instances: map[string]*instance{}}
	s.scope.imports["display"] = symbols.Display
	show := func(values ...any) error {
		for _, value := range values {
			if data := render([]any{value}); data.Data != nil {
				o.Display(data)
			}
		}
		return nil
	}
	s.scope.variables["Display"] = compiledVariable(&show, "func(...any) error")
	return s
}

// Stop ends the goroutines that cells have left running. Unlike the other methods, it may be called at any time.
func (s *Session) Stop() { s.machine.Stop() }

// Run runs a cell and returns the value of its last expression, which may be
// empty. Any error is an [*Error]. A cell that does not compile runs no statement;
// after a panic, what ran before it stays done.
func (s *Session) Run(ctx context.Context, number int, code string) (display.Data, error) {
	shown, err := s.run(ctx, number, code)
	if err != nil {
		return display.Data{}, s.explain(errors.Join(err, ctx.Err()))
	}
	return shown, nil
}

func (s *Session) run(ctx context.Context, number int, code string) (display.Data, error) {
	s.cells = append(s.cells, source{number, strings.Split(code, "\n")})
	code, err := s.runCommands(ctx, code)
	if err != nil {
		return display.Data{}, err
	}
	parts, err := parse(s.machine.FileSet(), fileName(len(s.cells)-1), code)
	if err != nil {
		return display.Data{}, err
	}
	p, err := s.plan(ctx, parts)
	if err != nil {
		return display.Data{}, err
	}
	shown := make(chan display.Data, 1)
	program, err := p.compile(func(values ...any) { shown <- render(values) })
	if err != nil {
		return display.Data{}, s.salvage(p, err)
	}
	s.noteInstances(program.Instances)
	defer s.begin(p)()
	if err := program.Run(ctx, p.entries...); err != nil || len(shown) == 0 {
		return display.Data{}, err
	}
	return <-shown, nil
}

// salvage keeps the imports of a cell that does not compile. It also keeps new declarations
// that only lack a later one, so that two that need each other can have a cell each.
func (s *Session) salvage(p *plan, err error) error {
	wrong, _ := errors.AsType[types.Error](err)
	waits := strings.HasPrefix(wrong.Msg, "undefined: ") && !strings.ContainsAny(wrong.Msg, ".\n") || strings.Contains(wrong.Msg, "has no field or method")
	for _, d := range p.own {
		declared := keys(d.node.(ast.Decl))
		waits = waits && len(declared) > 0 && !slices.ContainsFunc(declared, s.scope.has)
	}
	if waits && len(p.statements)+len(p.leading) == 0 {
		s.scope = p.declared
		wrong.Msg += "\n(if another cell declares that, this one need not run again)"
		return wrong
	}
	s.scope.imports = maps.Clone(s.scope.imports) // earlier declarations hold the map
	maps.Copy(s.scope.imports, p.declared.imports)
	return err
}

// begin puts a cell's declarations in force. The function that it returns adds
// the variables whose statements have run.
func (s *Session) begin(p *plan) (end func()) {
	s.noteBroken(p)
	var all []*machine.Variable
	for v := range maps.Values(s.scope.variables) {
		all = append(all, v.Variable)
	}
	s.machine.Refresh(all)
	for _, d := range p.leading {
		for _, v := range d.variables {
			v.Clear()
		}
	}
	return func() {
		s.scope = p.declared
		for _, d := range slices.Concat(p.leading, p.definitions) {
			if d.statement == nil || d.done.Load() {
				d.addTo(s.scope)
			}
		}
	}
}

// compiledVariable lets cells call a function of the kernel.
func compiledVariable(pointer any, typ string) *variable {
	t, err := types.Eval(token.NewFileSet(), nil, token.NoPos, typ)
	if err != nil {
		panic(err)
	}
	return newVariable(t.Type, machine.VariableAt(pointer))
}
