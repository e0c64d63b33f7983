package cell

import (
	"context"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strconv"
	"sync/atomic"
)

// plan is a cell on its way to becoming a program.
type plan struct {
	*Session
	ctx      context.Context
	cell     int
	declared *scope // the session's, with the cell's imports and declarations
	working  *scope // and with its variables, as far as they are known

	own         []*declaration
	leading     []*definition // the var declarations before any statement, which Go orders by their needs
	definitions []*definition // all others
	statements  []ast.Stmt
	mentions    names // of the whole cell
	changed     names
	entries     []string // the functions to call

	broken   map[*declaration]types.Error // earlier ones that no longer compile
	outdated map[*variable]bool           // those whose types have since been declared otherwise
}

// definition is a top-level var declaration or := statement.
type definition struct {
	part
	names     []*ast.Ident // without blanks, and renamed to their symbols
	symbols   []string
	statement ast.Stmt // nil for a leading one
	kept      []string // the variables that := only assigns to, as in Go
	variables []*variable
	done      atomic.Bool
}

func (d *definition) addTo(s *scope) {
	for i, symbol := range d.symbols {
		if name := marked.ReplaceAllString(symbol, ""); name != symbol {
			s.shadows[name] = true
		}
		if d.variables != nil {
			s.variables[symbol] = d.variables[i]
		}
		if !slices.Contains(d.kept, symbol) {
			s.origins[symbol] = d.text
		}
	}
}

func (s *Session) plan(ctx context.Context, parts []part) (*plan, error) {
	p := &plan{
		Session: s, ctx: ctx, cell: len(s.cells), declared: s.scope.clone(), mentions: names{}, changed: names{},
		entries: []string{"init", bodyName}, broken: map[*declaration]types.Error{}, outdated: map[*variable]bool{},
	}
	own := map[ast.Node]*declaration{}
	for _, part := range parts {
		var err error
		switch node := part.node.(type) {
		case *ast.ImportSpec:
			err = p.addImport(node)
		case ast.Decl:
			own[node], err = p.declare(part)
		}
		if err != nil {
			return nil, err
		}
	}
	p.working = p.declared.clone()
	leading := p.addLeading(parts)
	for i, part := range parts {
		switch node := part.node.(type) {
		case ast.Decl:
			own[node].mentions = p.resolve(part)
		case *ast.ValueSpec, ast.Stmt:
			if p.resolve(part); !leading[i] {
				p.addStatement(part)
			}
		}
	}
	return p, nil
}

func (p *plan) addImport(spec *ast.ImportSpec) error {
	path, _ := strconv.Unquote(spec.Path.Value)
	pkg, err := p.machine.Import(p.ctx, importPath(path))
	if err != nil {
		return p.errorAt(spec.Pos(), "cannot import %q: %v", path, err)
	}
	name := pkg.Name()
	if spec.Name != nil {
		name = spec.Name.Name
	}
	if name == "." {
		name += path
	}
	if name != "_" {
		p.declared.imports[name] = importPath(path)
		delete(p.declared.shadows, name)
	}
	return nil
}

func (p *plan) declare(part part) (*declaration, error) {
	d := &declaration{part: part, cell: p.cell, imports: p.declared.imports}
	for _, key := range keys(part.node.(ast.Decl)) {
		if earlier := p.declared.declarations[key]; earlier != nil && earlier.cell == p.cell && earlier != d {
			return nil, p.errorAt(part.node.Pos(), "%s redeclared in this cell", key)
		}
		p.declared.declarations[key] = d
		delete(p.declared.variables, key)
		delete(p.declared.shadows, key)
		delete(p.declared.imports, key)
		p.changed[subject(key)] = true
		if _, function := part.node.(*ast.FuncDecl); function && key == "main" {
			p.entries = append(p.entries, key)
		}
	}
	p.own = append(p.own, d)
	return d, nil
}

// addLeading picks the declarations of variables that can stand at package level as they are.
func (p *plan) addLeading(parts []part) map[int]bool {
	picked, taken := map[int]bool{}, names{}
	for i, part := range parts {
		if _, ok := part.node.(ast.Stmt); ok {
			break
		}
		spec, ok := part.node.(*ast.ValueSpec)
		if !ok {
			continue
		}
		free, _ := freeNames(part)
		if slices.ContainsFunc(spec.Names, func(name *ast.Ident) bool {
			return name.Name != "_" && (taken[name.Name] || slices.ContainsFunc(free, func(used *ast.Ident) bool { return used.Name == name.Name }))
		}) {
			break // it needs an earlier variable of its own name
		}
		for _, name := range spec.Names {
			taken[name.Name] = true
		}
		d := p.define(&definition{part: part}, spec.Names)
		for _, symbol := range d.symbols {
			p.changed[symbol] = true
		}
		picked[i], p.leading = true, append(p.leading, d)
	}
	return picked
}

func (p *plan) define(d *definition, all []*ast.Ident) *definition {
	for _, name := range all {
		if name.Name != "_" {
			name.Name = p.working.symbol(name.Name)
			d.names, d.symbols = append(d.names, name), append(d.symbols, name.Name)
			p.mentions[name.Name] = true
		}
	}
	d.addTo(p.working)
	return d
}

func (p *plan) addStatement(part part) {
	var defined []*ast.Ident
	var kept []string
	statement, _ := part.node.(ast.Stmt)
	switch node := part.node.(type) {
	case *ast.ValueSpec:
		defined = node.Names
		statement = declare(node)
	case *ast.AssignStmt:
		for _, left := range node.Lhs {
			if name, ok := left.(*ast.Ident); ok && node.Tok == token.DEFINE {
				defined = append(defined, name)
			}
		}
		kept = p.keptVariables(defined, part.text)
	}
	if defined != nil {
		p.definitions = append(p.definitions, p.define(&definition{part: part, statement: statement, kept: kept}, defined))
	}
	p.statements = append(p.statements, statement)
}

// keptVariables returns the variables that "a, b := ..." does not declare: those
// that other statements made, provided that it declares any.
func (p *plan) keptVariables(defined []*ast.Ident, text string) (kept []string) {
	declares := false
	for _, name := range defined {
		symbol := p.working.symbol(name.Name)
		if origin := p.working.origins[symbol]; origin != "" && origin != text && p.exists(symbol) {
			kept = append(kept, symbol)
		} else if name.Name != "_" {
			declares = true
		}
	}
	if !declares {
		return nil
	}
	return kept
}

func (p *plan) exists(symbol string) bool {
	return p.declared.variables[symbol] != nil ||
		slices.ContainsFunc(slices.Concat(p.leading, p.definitions), func(d *definition) bool { return slices.Contains(d.symbols, symbol) })
}

// resolve renames what stands for a shadowing variable, and returns all that a part mentions.
func (p *plan) resolve(part part) names {
	mentions := names{}
	free, keys := freeNames(part)
	for _, name := range free {
		// When "max := max(a, b)" runs again, it still calls the function.
		if p.working.shadows[name.Name] && (p.working.origins[name.Name+mark] != part.text || !isOperator(part, name)) {
			name.Name += mark
		}
	}
	for _, name := range append(free, keys...) {
		mentions[name.Name] = true
	}
	maps.Copy(p.mentions, mentions)
	return mentions
}

func (p *plan) errorAt(pos token.Pos, format string, args ...any) error {
	return types.Error{Fset: p.machine.FileSet(), Pos: pos, Msg: fmt.Sprintf(format, args...)}
}
