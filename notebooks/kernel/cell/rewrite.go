package cell

import (
	"go/ast"
	"go/token"
	"slices"
)

// rewrite prepares code from a cell for yaegi, in place.
func (s *Session) rewrite(root ast.Node) {
	s.orderExtremes(root)
	for _, node := range slices.Collect(ast.Preorder(root)) {
		if statement, ok := node.(*ast.GoStmt); ok {
			s.guardGoroutine(statement)
		}
	}
	for _, node := range slices.Collect(ast.Preorder(root)) {
		mend(node)
	}
	for _, node := range slices.Collect(ast.Preorder(root)) {
		switch function := node.(type) {
		case *ast.FuncDecl:
			s.track(function.Body)
		case *ast.FuncLit:
			s.track(function.Body)
		}
	}
}

// mend works around the statements that yaegi gets wrong without a word.
func mend(node ast.Node) {
	switch node := node.(type) {
	case *ast.AssignStmt:
		bracket(node.Rhs)
	case *ast.ValueSpec:
		bracket(node.Values)
	case *ast.RangeStmt:
		if node.Tok == token.DEFINE {
			copyLoopVariables([]ast.Expr{node.Key, node.Value}, node.Body, false)
		}
	case *ast.ForStmt:
		if start, ok := node.Init.(*ast.AssignStmt); ok && start.Tok == token.DEFINE {
			copyLoopVariables(start.Lhs, node.Body, true)
		}
	}
}

// bracket puts the values of a, b = x, y in brackets. Without them yaegi stores
// a call or a composite literal directly, and drops the other assignments.
func bracket(values []ast.Expr) {
	for i, value := range values {
		switch value.(type) {
		case *ast.CallExpr, *ast.CompositeLit, *ast.UnaryExpr:
			if len(values) > 1 {
				values[i] = &ast.ParenExpr{Lparen: value.Pos(), X: value}
			}
		}
	}
}

// track makes a function report its start and each of its statements to the tracker.
func (s *Session) track(body *ast.BlockStmt) {
	if body == nil {
		return
	}
	fset := s.interp.FileSet()
	function := s.tracker.addFunction(fset.Position(body.Lbrace))
	step := func(pos token.Pos) ast.Stmt {
		site := s.tracker.addSite(function, fset.Position(pos))
		return at(pos).do("_step", at(pos).name("_epoch"), at(pos).number(site))
	}
	for _, node := range ownNodes(body) {
		switch node := node.(type) {
		case *ast.BlockStmt:
			node.List = interleave(node.List, step)
		case *ast.CaseClause:
			node.Body = interleave(node.Body, step)
		case *ast.CommClause:
			node.Body = interleave(node.Body, step)
		case *ast.ForStmt: // its condition comes next, and its body may be empty
			defer func() { node.Body.List = append(node.Body.List, step(node.Pos())) }()
		}
	}
	here := at(body.Lbrace)
	body.List = slices.Insert(body.List, 0, here.assign([]string{"_epoch"}, token.DEFINE, here.call("_enter")))
	if slices.ContainsFunc(ownNodes(body), callsRecover) {
		body.List = slices.Insert(body.List, 1, here.do("_forgetPanic"))
	}
}

func callsRecover(node ast.Node) bool {
	e, ok := node.(ast.Expr)
	return ok && calledName(e) == "recover"
}

// ownNodes lists the syntax of a function's body, without the functions inside it.
func ownNodes(body *ast.BlockStmt) []ast.Node {
	var nodes []ast.Node
	ast.Inspect(body, func(node ast.Node) bool {
		_, nested := node.(*ast.FuncLit)
		nodes = append(nodes, node)
		return !nested
	})
	return nodes
}

func interleave(statements []ast.Stmt, step func(token.Pos) ast.Stmt) []ast.Stmt {
	var list []ast.Stmt
	for _, statement := range statements {
		switch statement.(type) {
		case *ast.CaseClause, *ast.CommClause:
		default:
			list = append(list, step(statement.Pos()))
		}
		list = append(list, statement)
	}
	return list
}

// guardGoroutine keeps a panic in a goroutine from ending the kernel. It turns
// go f(x, 1) into
//
//	go func() func() {
//		a := x
//		return func() { defer func() { _report(recover()) }(); f(a, 1) }
//	}()()
//
// in which x is still evaluated before the goroutine starts.
func (s *Session) guardGoroutine(statement *ast.GoStmt) {
	here, call := at(statement.Go), statement.Call
	var list []ast.Stmt
	for i, arg := range call.Args {
		if name, ok := arg.(*ast.Ident); literalKind(arg) == token.ILLEGAL && (!ok || name.Name != "nil") {
			copied := s.newName()
			list = append(list, here.assign([]string{copied}, token.DEFINE, arg))
			call.Args[i] = here.name(copied)
		}
	}
	// The tracker knows functions by their positions, so these must differ.
	rescue := (here + 1).callClosure(here.assign([]string{"_value"}, token.DEFINE, here.call("recover")), here.do("_report", here.name("_value")))
	guarded := (here + 2).callClosure(&ast.DeferStmt{Defer: statement.Go, Call: rescue}, &ast.ExprStmt{X: call})
	statement.Call = (here + 1).callClosure(append(list, &ast.ReturnStmt{Return: statement.Go, Results: []ast.Expr{guarded.Fun}})...)
	statement.Call.Fun.(*ast.FuncLit).Type.Results = &ast.FieldList{List: []*ast.Field{{Type: here.procedure()}}}
	statement.Call = &ast.CallExpr{Fun: statement.Call}
}
