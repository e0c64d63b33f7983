package cell

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"slices"
	"strings"
)

// unit is what the interpreter is given at once: a statement, or declarations
// that stand together and so may refer to each other.
type unit struct {
	declarations []ast.Decl
	statement    ast.Stmt
	last         bool // the cell ends with it
}

func (u unit) pos() token.Pos {
	if u.statement != nil {
		return u.statement.Pos()
	}
	return u.declarations[0].Pos()
}

// fileName names a cell in positions. The base name is the same for all, since
// yaegi keeps imports apart by it.
func fileName(cell int) string { return fmt.Sprintf("cell%d/_.go", cell) }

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

// parse returns the units of a cell in the order in which they are to run.
func parse(fset *token.FileSet, name, code string) ([]unit, error) {
	var units, atEnd []unit
	items, _ := split(code)
	for _, it := range items {
		if it.tokens[0] == token.PACKAGE {
			continue
		}
		declarations, statements, err := it.parse(fset, name)
		if err != nil {
			return nil, err
		}
		if len(declarations) > 0 && (len(units) == 0 || units[len(units)-1].statement != nil) {
			units = append(units, unit{})
		}
		for _, d := range declarations {
			units[len(units)-1].declarations = append(units[len(units)-1].declarations, d)
			if call := renameMain(d); call != nil {
				atEnd = append(atEnd, unit{statement: call})
			}
		}
		for _, statement := range statements {
			if deferred, ok := statement.(*ast.DeferStmt); ok {
				atEnd = slices.Insert(atEnd, 0, unit{statement: &ast.ExprStmt{X: deferred.Call}})
			} else {
				units = append(units, unit{statement: statement})
			}
		}
	}
	if len(units) > 0 {
		units[len(units)-1].last = true
	}
	return append(units, atEnd...), nil
}

func (it item) parse(fset *token.FileSet, name string) ([]ast.Decl, []ast.Stmt, error) {
	at := fmt.Sprintf("%s:%d:%d", name, it.start.Line, it.start.Column)
	if strings.ContainsAny(it.text[:1], "%$") {
		return nil, nil, fmt.Errorf("%s: this kernel has no %% or $ commands; use the packages os and os/exec", at)
	}
	text := "/*line " + at + "*/" + it.text
	if !it.isDeclaration() {
		text = "func _() {" + text + "\n}"
	}
	file, err := parser.ParseFile(fset, "", "package main;"+text, parser.SkipObjectResolution)
	if err != nil {
		return nil, nil, err
	}
	if it.isDeclaration() {
		return file.Decls, nil, nil
	}
	return nil, file.Decls[0].(*ast.FuncDecl).Body.List, nil
}

// renameMain lets a whole program run as a cell. It returns the call that runs
// the function once; under its own name yaegi would run it after every unit.
func renameMain(d ast.Decl) ast.Stmt {
	f, ok := d.(*ast.FuncDecl)
	if !ok || f.Recv != nil || f.Name.Name != "main" {
		return nil
	}
	f.Name.Name = "_main"
	return at(f.Pos()).do("_main")
}

// Unfinished reports whether code stops in the middle of something, so that a
// console should ask for another line.
func Unfinished(code string) bool {
	_, open := split(code)
	_, err := parse(token.NewFileSet(), "", code)
	return open || err != nil && (strings.Contains(err.Error(), "raw string literal not terminated") ||
		strings.Contains(err.Error(), "expected operand, found '}'"))
}
