package cell

import (
	"context"
	"errors"
	"fmt"
	"go/ast"
	"go/token"
	"strings"
)

func (s *Session) runStatement(ctx context.Context, statement ast.Stmt) error {
	switch statement := statement.(type) {
	case *ast.AssignStmt:
		if statement.Tok == token.DEFINE {
			return s.define(ctx, statement.Lhs, nil, statement.Rhs)
		}
	case *ast.DeclStmt:
		return s.defineAll(ctx, statement.Decl.(*ast.GenDecl))
	}
	// Inside a function yaegi is on ground that it knows better than the top level.
	here, name := at(statement.Pos()), s.newName()
	function := here.function(name, statement)
	s.rewrite(function)
	if err := s.eval(ctx, here.file(function)); err != nil {
		return err
	}
	return s.eval(ctx, here.block(here.do(name)))
}

func (s *Session) defineAll(ctx context.Context, group *ast.GenDecl) error {
	if group.Tok != token.VAR {
		return s.declare(ctx, []ast.Decl{group})
	}
	for _, spec := range group.Specs {
		spec := spec.(*ast.ValueSpec)
		var names []ast.Expr
		for _, name := range spec.Names {
			names = append(names, name)
		}
		if err := s.define(ctx, names, spec.Type, spec.Values); err != nil {
			return err
		}
	}
	return nil
}

// define declares variables, of a type if typ is not nil. Their values are
// computed first, so that x := x + 1 reads the old x, and a failure leaves it as it was.
func (s *Session) define(ctx context.Context, names []ast.Expr, typ ast.Expr, values []ast.Expr) error {
	here := at(names[0].Pos())
	for _, value := range values {
		s.rewrite(value)
	}
	for _, name := range names {
		if _, ok := name.(*ast.Ident); !ok {
			return errors.New("only names may stand left of :=")
		}
	}
	temporaries, err := s.hold(ctx, here, len(names), typ, values)
	if err != nil {
		return err
	}
	for i, name := range names {
		if err := s.bind(here, name.(*ast.Ident).Name, temporaries[i]); err != nil {
			return err
		}
	}
	return nil
}

// hold computes values into count new variables and returns their names.
func (s *Session) hold(ctx context.Context, here at, count int, typ ast.Expr, values []ast.Expr) ([]string, error) {
	spec := &ast.ValueSpec{Type: typ}
	temporaries := make([]string, count)
	for i := range temporaries {
		temporaries[i] = s.newName()
		spec.Names = append(spec.Names, here.name(temporaries[i]))
	}
	bracket(values)
	for _, value := range values {
		if err := s.probe(&ast.ExprStmt{X: value}); err != nil {
			return nil, err
		}
	}
	declaration := here.block(here.assign(temporaries, token.DEFINE, values...))
	switch {
	case typ != nil:
		declaration = here.block(&ast.DeclStmt{Decl: &ast.GenDecl{TokPos: token.Pos(here), Tok: token.VAR, Specs: []ast.Spec{spec}}})
		if len(values) > 0 {
			declaration.List = append(declaration.List, here.assign(temporaries, token.ASSIGN, values...))
		}
	case len(values) == 1 && count == 2 && !isCall(values[0]):
		// yaegi cannot declare v, ok at the top level. Compiling alone declares a variable.
		if _, err := s.compile(here.block(here.assign(temporaries[:1], token.DEFINE, values[0]))); err != nil {
			return nil, err
		}
		declaration = here.block(here.assign(temporaries[1:], token.DEFINE, here.name("false")),
			here.assign(temporaries, token.ASSIGN, values[0]))
	case len(values) == 1:
		if results := s.resultCount(values[0]); results != count {
			return nil, fmt.Errorf("assignment mismatch: %d on the left, %d on the right", count, results)
		}
	}
	return temporaries, s.eval(ctx, declaration)
}

// bind moves a value to its name. A variable that keeps its type stays the same
// variable, so that functions from earlier cells see the new value.
func (s *Session) bind(here at, name, temporary string) error {
	if name == "_" {
		return nil
	}
	move := func(operator token.Token) error {
		return s.eval(context.Background(), here.block(here.assign([]string{name}, operator, here.name(temporary))))
	}
	if s.names[name] && !s.hasStaleType(here, name) && s.typeOf(name) == s.typeOf(temporary) && move(token.ASSIGN) == nil {
		return nil
	}
	s.names[name], s.current[name] = true, true
	return move(token.DEFINE)
}

// show runs a cell's last expression and keeps its value.
func (s *Session) show(ctx context.Context, last *ast.ExprStmt) error {
	count, called := s.resultCount(last.X), calledName(last.X)
	if count == 0 || strings.HasPrefix(called, "fmt.Print") || strings.HasPrefix(called, "fmt.Fprint") {
		return s.runStatement(ctx, last)
	}
	here := at(last.Pos())
	s.rewrite(last)
	temporaries, err := s.hold(ctx, here, count, nil, []ast.Expr{last.X})
	if err != nil {
		return err
	}
	return s.eval(ctx, here.block(here.do("_show", here.names(temporaries...)...)))
}
