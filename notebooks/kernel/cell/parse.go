package cell

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/internal/lists"
)

// fileName names a cell in positions.
func fileName(cell int) string { return fmt.Sprintf("cell%d.go", cell) }

// item is the text of a top-level declaration or statement.
type item struct {
	start  token.Position
	text   string
	tokens []token.Token // those outside any brackets, and the brackets
}

// split cuts code at the semicolons, written or implied, that end its items.
// open reports that brackets are left open.
func split(code string) (items []item, open bool) {
	var s scanner.Scanner
	file := token.NewFileSet().AddFile("", -1, len(code))
	s.Init(file, []byte(code), nil, 0)
	var current item
	for depth := 0; ; {
		pos, tok, literal := s.Scan()
		ends := tok == token.SEMICOLON && depth <= 0 && (literal == "\n" || !current.hasHeader())
		if (ends || tok == token.EOF) && len(current.tokens) > 0 {
			current.text = code[current.start.Offset:file.Offset(pos)]
			items, current = append(items, current), item{}
		}
		switch {
		case tok == token.EOF:
			return items, depth > 0
		case ends:
			continue
		case len(current.tokens) == 0:
			current.start = file.PositionFor(pos, false)
		}
		if tok == token.RPAREN || tok == token.RBRACK || tok == token.RBRACE {
			depth--
		}
		if depth <= 0 {
			current.tokens = append(current.tokens, tok)
		}
		if tok == token.LPAREN || tok == token.LBRACK || tok == token.LBRACE {
			depth++
		}
	}
}

// hasHeader reports whether a semicolon may belong to the item itself.
func (it item) hasHeader() bool {
	return slices.ContainsFunc(it.tokens, func(t token.Token) bool {
		return t == token.FOR || t == token.IF || t == token.SWITCH
	})
}

func (it item) isDeclaration() bool {
	switch t := it.tokens; t[0] {
	case token.IMPORT, token.TYPE, token.CONST:
		return true
	case token.FUNC: // a function or a method, but no function literal
		return len(t) > 1 && t[1] == token.IDENT || len(t) > 4 && t[3] == token.IDENT && t[4] == token.LPAREN
	}
	return false
}

// part is a parsed item, or one specification of an item that has several.
type part struct {
	file *ast.File // that holds it alone
	node ast.Node  // an ast.Stmt, an ast.Decl, an *ast.ImportSpec, or the *ast.ValueSpec of a variable
	text string
}

// parse returns the parts of a cell.
func parse(fset *token.FileSet, name, code string) (parts []part, err error) {
	items, _ := split(code)
	for _, it := range items {
		more, err := it.parse(fset, name)
		if err != nil {
			return nil, err
		}
		parts = append(parts, more...)
	}
	return parts, nil
}

func (it item) parse(fset *token.FileSet, name string) (parts []part, err error) {
	if it.tokens[0] == token.PACKAGE {
		return nil, nil
	}
	text := fmt.Sprintf("/*line %s:%d:%d*/%s", name, it.start.Line, it.start.Column, it.text)
	if !it.isDeclaration() {
		text = "func _() {" + text + "\n}"
	}
	file, err := parser.ParseFile(fset, "", "package main;"+text, 0)
	if err != nil {
		return nil, err
	}
	var nodes []ast.Node
	for _, d := range file.Decls {
		if it.isDeclaration() {
			nodes = append(nodes, specifications(d)...)
			continue
		}
		if len(file.Decls) > 1 {
			return nil, scanner.Error{Pos: fset.Position(d.End()), Msg: "unexpected }"}
		}
		for _, statement := range d.(*ast.FuncDecl).Body.List {
			if variables, ok := statement.(*ast.DeclStmt); ok {
				nodes = append(nodes, specifications(variables.Decl)...)
			} else {
				nodes = append(nodes, statement)
			}
		}
	}
	return lists.Map(nodes, func(node ast.Node) part { return part{file, node, it.text} }), nil
}

// specifications takes a group apart, unless it is of constants, which count with iota.
func specifications(d ast.Decl) (nodes []ast.Node) {
	group, ok := d.(*ast.GenDecl)
	if !ok || group.Tok == token.CONST {
		return []ast.Node{d}
	}
	for _, spec := range group.Specs {
		if group.Tok == token.TYPE {
			nodes = append(nodes, &ast.GenDecl{TokPos: spec.Pos(), Tok: token.TYPE, Specs: []ast.Spec{spec}})
		} else {
			nodes = append(nodes, spec)
		}
	}
	return nodes
}

// Unfinished reports whether code stops in the middle of something, so that a
// console should ask for another line.
func Unfinished(code string) bool {
	_, open := split(code)
	_, err := parse(token.NewFileSet(), "", code)
	return open || err != nil && (strings.Contains(err.Error(), "raw string literal not terminated") ||
		strings.Contains(err.Error(), "expected operand, found '}'"))
}
