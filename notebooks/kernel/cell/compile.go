package cell

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/isogloss/isogloss/internal/lists"
	"github.com/isogloss/isogloss/notebooks/kernel/machine"
)

// The functions of the kernel that a cell's program calls.
const (
	showName    = mark + "show"
	definedName = mark + "defined"
)

func (p *plan) compile(show func(...any)) (*machine.Program, error) {
	trial := p.checkWithLocals(func(*declaration) bool { return false })
	if err := p.firstError(trial, p.lastExpression()); err != nil {
		return nil, err
	}
	variables := p.placeVariables(trial)
	var program *machine.Program
	retyping := p.lastRetyping()
	defined := func(i int) {
		if p.definitions[i].done.Store(true); i == retyping {
			program.UpdateLiterals()
		}
	}
	variables[showName] = compiledVariable(&show, "func(...any)")
	variables[definedName] = compiledVariable(&defined, "func(int)")

	affected := p.working.affected(p.changed)
	roots := maps.Clone(affected)
	maps.Copy(roots, p.mentions)
	roots[showName], roots[definedName] = true, true
	whole := draft{roots: roots, variables: variables, statements: p.lower(trial.Info), withBody: func(*declaration) bool { return true }}
	p.renewInstances(&whole, affected)
	final := p.check(whole)
	if err := p.firstError(final, nil); err != nil {
		return nil, err
	}
	for _, d := range slices.Concat(final.earlier, p.own) {
		d.works = true
	}
	final.Variables, final.Revisions = map[string]*machine.Variable{}, p.revise(affected)
	final.Literals, final.Definitions = p.declareLiterals(final), p.definedNames()
	for pos := range final.Literals {
		final.Revisions[pos] = p.cell
	}
	for _, d := range p.leading {
		for i, name := range d.names {
			variables[name.Name] = d.variables[i]
		}
	}
	for name, v := range variables {
		if final.Package.Scope().Lookup(name) != nil {
			final.Variables[name] = v.Variable
		}
	}
	program, err := p.machine.Compile(final.Unit)
	if err == nil && retyping < 0 {
		program.UpdateLiterals()
	}
	return program, err
}

// checkWithLocals checks the cell with a block for each definition, in which it may take an earlier one's name.
func (p *plan) checkWithLocals(withBody func(*declaration) bool) *checked {
	for {
		c := p.check(draft{roots: p.roots(), variables: p.earlierVariables(), statements: p.nest(), withBody: withBody})
		i := slices.IndexFunc(p.definitions, func(d *definition) bool {
			return d.kept != nil && c.errorIn(d.node) != nil
		})
		if i < 0 {
			return c
		}
		p.definitions[i].kept = nil // they may be getting other types
	}
}

func (p *plan) roots() names {
	roots := maps.Clone(p.changed)
	maps.Copy(roots, p.mentions)
	return roots
}

func (p *plan) earlierVariables() map[string]*variable {
	variables := maps.Clone(p.declared.variables)
	for _, d := range p.leading {
		for _, symbol := range d.symbols {
			delete(variables, symbol)
		}
	}
	return variables
}

func (p *plan) definitionOf(statement ast.Stmt) int {
	return slices.IndexFunc(p.definitions, func(d *definition) bool { return d.statement == statement })
}

func (p *plan) nest() (nested []ast.Stmt) {
	for _, statement := range slices.Backward(p.statements) {
		nested = append([]ast.Stmt{statement}, nested...)
		if i := p.definitionOf(statement); i >= 0 {
			for _, symbol := range p.definitions[i].kept {
				name := func() []ast.Expr { return []ast.Expr{&ast.Ident{NamePos: statement.Pos(), Name: symbol}} }
				nested = append([]ast.Stmt{&ast.AssignStmt{Lhs: name(), TokPos: statement.Pos(), Tok: token.DEFINE, Rhs: name()}}, nested...)
			}
			nested = []ast.Stmt{&ast.BlockStmt{List: nested}}
		}
	}
	return nested
}

// placeVariables finds memory for what the cell defines: that of the earlier variable
// of the same name and type. It returns all but the leading ones by the names
// that they have in the program, where only the last of a name keeps it.
func (p *plan) placeVariables(trial *checked) map[string]*variable {
	objects := map[types.Object]*variable{}
	placed := map[*variable]string{}
	for symbol, v := range p.earlierVariables() {
		objects[trial.Package.Scope().Lookup(symbol)], placed[v] = v, symbol
	}
	delete(objects, nil)
	for _, d := range slices.Concat(p.leading, p.definitions) {
		for i, name := range d.names {
			symbol, object := d.symbols[i], trial.Info.ObjectOf(name)
			v := p.working.variables[symbol]
			if v == nil || v.shape != machine.ShapeOf(object.Type()) {
				v = newVariable(object.Type(), new(machine.Variable))
				p.working.variables[symbol], p.changed[symbol] = v, true
			}
			d.variables, objects[object], placed[v] = append(d.variables, v), v, symbol
		}
	}
	variables := map[string]*variable{}
	for v, symbol := range placed {
		if p.working.variables[symbol] != v {
			placed[v] = symbol + mark + strconv.Itoa(len(p.mentions))
			p.mentions[placed[v]] = true
			maps.Copy(p.mentions, v.mentions)
		}
		variables[placed[v]] = v
	}
	p.rename(trial.Info, func(object types.Object) string { return placed[objects[object]] })
	for _, d := range p.leading {
		for _, name := range d.names {
			delete(variables, name.Name)
		}
	}
	return variables
}

// ownCode returns the cell's statements and variables.
func (p *plan) ownCode() (nodes []ast.Node) {
	nodes = lists.Map(p.leading, func(d *definition) ast.Node { return d.node })
	for _, statement := range p.statements {
		nodes = append(nodes, statement)
	}
	return nodes
}

// rename gives new names, where there are any, to what the cell's statements and variables refer to.
func (p *plan) rename(info *types.Info, newName func(types.Object) string) {
	for _, root := range p.ownCode() {
		for node := range ast.Preorder(root) {
			if name, ok := node.(*ast.Ident); ok && newName(info.ObjectOf(name)) != "" {
				name.Name = newName(info.ObjectOf(name))
			}
		}
	}
}

// lower turns definitions into assignments, and passes the last expression on to be shown.
func (p *plan) lower(info *types.Info) (lowered []ast.Stmt) {
	for _, statement := range p.statements {
		if i := p.definitionOf(statement); i >= 0 {
			done := callAt(statement.Pos(), definedName, &ast.BasicLit{ValuePos: statement.Pos(), Kind: token.INT, Value: strconv.Itoa(i)})
			lowered = append(lowered, p.definitions[i].assignment(), done)
		} else if last := p.lastExpression(); statement == last && isShown(info, last.X) {
			lowered = append(lowered, callAt(last.Pos(), showName, last.X))
		} else {
			lowered = append(lowered, statement)
		}
	}
	return lowered
}

func callAt(pos token.Pos, function string, argument ast.Expr) ast.Stmt {
	return &ast.ExprStmt{X: &ast.CallExpr{Fun: &ast.Ident{NamePos: pos, Name: function}, Lparen: pos, Args: []ast.Expr{argument}, Rparen: argument.End()}}
}

// assignment goes through temporaries, so that the earlier variables last until all values are known.
func (d *definition) assignment() ast.Stmt {
	temporary := func(name *ast.Ident) *ast.Ident {
		if name.Name == "_" {
			return name
		}
		return &ast.Ident{NamePos: name.Pos(), Name: fmt.Sprint(mark, "value", name.Pos())}
	}
	// A temporary of := takes its variable's type, which a kept variable may not share with the value.
	start := &ast.AssignStmt{TokPos: d.node.Pos(), Tok: token.DEFINE}
	end := &ast.AssignStmt{TokPos: d.node.Pos(), Tok: token.ASSIGN}
	for _, name := range d.names {
		start.Lhs, start.Rhs = append(start.Lhs, temporary(name)), append(start.Rhs, &ast.Ident{NamePos: name.Pos(), Name: name.Name})
		end.Lhs, end.Rhs = append(end.Lhs, name), append(end.Rhs, temporary(name))
	}
	if spec, ok := d.node.(*ast.ValueSpec); ok {
		if d.names == nil {
			return d.statement
		}
		declared := &ast.ValueSpec{Type: spec.Type, Values: spec.Values}
		for _, name := range spec.Names {
			declared.Names = append(declared.Names, temporary(name))
		}
		return &ast.BlockStmt{List: []ast.Stmt{declare(declared), end}}
	}
	compute := &ast.AssignStmt{TokPos: d.node.Pos(), Tok: token.ASSIGN, Rhs: d.node.(*ast.AssignStmt).Rhs}
	for _, name := range d.node.(*ast.AssignStmt).Lhs {
		compute.Lhs = append(compute.Lhs, temporary(name.(*ast.Ident)))
	}
	return &ast.BlockStmt{List: []ast.Stmt{start, compute, end}}
}

func declare(spec *ast.ValueSpec) ast.Stmt {
	return &ast.DeclStmt{Decl: &ast.GenDecl{TokPos: spec.Pos(), Tok: token.VAR, Specs: []ast.Spec{spec}}}
}

// definedNames returns the positions of the names that statements define, and do not just assign to.
func (p *plan) definedNames() map[token.Pos]bool {
	defined := map[token.Pos]bool{}
	for _, d := range p.definitions {
		for i, name := range d.names {
			defined[name.Pos()] = !slices.Contains(d.kept, d.symbols[i])
		}
	}
	return defined
}

func (p *plan) lastExpression() *ast.ExprStmt {
	if len(p.statements) == 0 {
		return nil
	}
	last, _ := p.statements[len(p.statements)-1].(*ast.ExprStmt)
	return last
}

// isShown leaves out the byte counts of fmt.Println and its kin.
func isShown(info *types.Info, x ast.Expr) bool {
	if call, ok := x.(*ast.CallExpr); ok {
		if selector, ok := call.Fun.(*ast.SelectorExpr); ok {
			if function, ok := info.Uses[selector.Sel].(*types.Func); ok && (strings.HasPrefix(function.FullName(), "fmt.Print") || strings.HasPrefix(function.FullName(), "fmt.Fprint")) {
				return false
			}
		}
	}
	return !info.Types[x].IsVoid()
}

// revise numbers the functions, so that older code can turn to the newest.
func (p *plan) revise(affected names) map[token.Pos]int {
	revisions := map[token.Pos]int{}
	for key, d := range p.declared.declarations {
		if affected[subject(key)] {
			d.revision = p.cell
		}
		if function, ok := d.node.(*ast.FuncDecl); ok {
			revisions[function.Name.Pos()] = d.revision
		}
	}
	return revisions
}
