package cell

import (
	"crypto/sha256"
	"fmt"
	"go/ast"
	"go/printer"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strings"
)

// declareLiterals keeps the function literals of a cell as declarations, so that
// later edits reach them as they reach any function. One that uses a local variable cannot
// stand alone, and is left out. It returns the names of all that the program holds, by position.
func (p *plan) declareLiterals(c *checked) map[token.Pos]string {
	declared, called := map[token.Pos]string{}, map[ast.Expr]bool{}
	for _, d := range c.earlier {
		if d.isLiteral() {
			declared[d.node.Pos()] = keys(d.node.(ast.Decl))[0]
		}
	}
	visit := func(node ast.Node) bool {
		if call, ok := node.(*ast.CallExpr); ok {
			called[call.Fun] = true
		}
		literal, ok := node.(*ast.FuncLit)
		if !ok || called[literal] {
			return true
		}
		mentions, alone := p.needsOf(literal, c)
		if alone && len(mentions) > 0 {
			declared[literal.Pos()] = p.declareLiteral(literal, mentions)
		}
		return !alone
	}
	for _, root := range p.ownCode() {
		ast.Inspect(root, visit)
	}
	return declared
}

// needsOf returns the names that a literal takes from the scope, and whether it needs nothing else.
func (p *plan) needsOf(literal *ast.FuncLit, c *checked) (mentions names, alone bool) {
	mentions = names{}
	for node := range ast.Preorder(literal) {
		name, _ := node.(*ast.Ident)
		object := c.Info.Uses[name]
		if object == nil || object.Parent() == nil || object.Pkg() != c.Package || holds(literal, object.Pos()) {
			continue
		}
		if _, imported := object.(*types.PkgName); !imported && (object.Parent() != c.Package.Scope() || !p.working.has(name.Name)) {
			return nil, false
		}
		mentions[name.Name] = true
	}
	return mentions, true
}

// declareLiteral names a literal by its meaning, so that a cell that runs again adds none.
func (p *plan) declareLiteral(literal *ast.FuncLit, mentions names) string {
	digest := sha256.New()
	_ = printer.Fprint(digest, p.machine.FileSet(), literal) // a hash takes all
	for _, name := range slices.Sorted(maps.Keys(mentions)) {
		fmt.Fprintln(digest, p.declared.imports[name])
	}
	name := fmt.Sprintf("%sliteral%x", mark, digest.Sum(nil))
	function := &ast.FuncDecl{Name: &ast.Ident{NamePos: literal.Pos(), Name: name}, Type: literal.Type, Body: literal.Body}
	d := &declaration{part: part{node: function}, cell: p.cell, revision: p.cell, imports: p.declared.imports, mentions: mentions}
	for _, defined := range slices.Concat(p.leading, p.definitions) {
		for i, v := range defined.variables {
			if holds(defined.node, literal.Pos()) && holdsFunctions(v.typ) {
				d.holder, d.text, d.works = defined.symbols[i], defined.text, true
			}
		}
	}
	p.declared.declarations[name] = d
	return name
}

func holdsFunctions(t types.Type) bool {
	if container, ok := t.Underlying().(interface{ Elem() types.Type }); ok {
		t = container.Elem()
	}
	_, ok := t.Underlying().(*types.Signature)
	return ok
}

func (d *declaration) isLiteral() bool {
	function, ok := d.node.(*ast.FuncDecl)
	return ok && strings.HasPrefix(function.Name.Name, mark)
}

// lastRetyping returns the last definition that gives an earlier cell's variable another
// type, or -1. Until it has run, earlier literals must go on with the earlier variable.
func (p *plan) lastRetyping() int {
	for i, d := range slices.Backward(p.definitions) {
		for j, symbol := range d.symbols {
			if earlier := p.declared.variables[symbol]; earlier != nil && earlier != d.variables[j] {
				return i
			}
		}
	}
	return -1
}
