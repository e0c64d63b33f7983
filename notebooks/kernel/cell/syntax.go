package cell

import (
	"go/ast"
	"go/token"
	"strconv"
)

// at builds syntax that claims to stand at a position, so that errors in it
// point at the code it was made for.
type at token.Pos

func (a at) name(name string) *ast.Ident { return &ast.Ident{NamePos: token.Pos(a), Name: name} }

func (a at) names(names ...string) []ast.Expr {
	list := make([]ast.Expr, len(names))
	for i, name := range names {
		list[i] = a.name(name)
	}
	return list
}

func (a at) number(n int) ast.Expr {
	return &ast.BasicLit{ValuePos: token.Pos(a), Kind: token.INT, Value: strconv.Itoa(n)}
}

func (a at) call(function string, args ...ast.Expr) *ast.CallExpr {
	return &ast.CallExpr{Fun: a.name(function), Args: args}
}

func (a at) do(function string, args ...ast.Expr) ast.Stmt {
	return &ast.ExprStmt{X: a.call(function, args...)}
}

// assign builds an assignment or, with token.DEFINE, a short declaration.
func (a at) assign(names []string, operator token.Token, values ...ast.Expr) ast.Stmt {
	return &ast.AssignStmt{Lhs: a.names(names...), TokPos: token.Pos(a), Tok: operator, Rhs: values}
}

func (a at) block(statements ...ast.Stmt) *ast.BlockStmt {
	return &ast.BlockStmt{Lbrace: token.Pos(a), List: statements}
}

// procedure is the type func().
func (a at) procedure() *ast.FuncType {
	return &ast.FuncType{Func: token.Pos(a), Params: &ast.FieldList{}}
}

func (a at) function(name string, statements ...ast.Stmt) *ast.FuncDecl {
	return &ast.FuncDecl{Name: a.name(name), Type: a.procedure(), Body: a.block(statements...)}
}

// callClosure builds func() { statements }().
func (a at) callClosure(statements ...ast.Stmt) *ast.CallExpr {
	return &ast.CallExpr{Fun: &ast.FuncLit{Type: a.procedure(), Body: a.block(statements...)}}
}

func (a at) file(declarations ...ast.Decl) *ast.File {
	return &ast.File{Package: token.Pos(a), Name: a.name("main"), Decls: declarations}
}

// calledName returns "f" for a call f() and "p.f" for a call p.f(), or else "".
func calledName(e ast.Expr) string {
	call, ok := e.(*ast.CallExpr)
	if !ok {
		return ""
	}
	switch f := call.Fun.(type) {
	case *ast.Ident:
		return f.Name
	case *ast.SelectorExpr:
		if left, ok := f.X.(*ast.Ident); ok {
			return left.Name + "." + f.Sel.Name
		}
	}
	return ""
}

// literalKind returns the kind of a literal such as 1 or -2.5, or else token.ILLEGAL.
func literalKind(e ast.Expr) token.Token {
	switch e := ast.Unparen(e).(type) {
	case *ast.BasicLit:
		return e.Kind
	case *ast.UnaryExpr:
		return literalKind(e.X)
	}
	return token.ILLEGAL
}
