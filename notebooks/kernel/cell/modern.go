package cell

import (
	"errors"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/traefik/yaegi/interp"
)

// What yaegi lacks of recent Go: ranges over integers, min and max, and a
// variable for each turn of a loop.

func (s *Session) compile(node ast.Node) (*interp.Program, error) {
	program, err := s.compileOnce(node)
	if errors.Is(err, errUnsupported) {
		program, err = s.compileCounting(node, err)
	}
	return program, err
}

// compileCounting compiles code that may range over integers. Only yaegi knows
// which ranges do, so all are rewritten to, and those it objects to put back.
func (s *Session) compileCounting(node ast.Node, failure error) (*interp.Program, error) {
	var loops []*ast.RangeStmt
	for n := range ast.Preorder(node) {
		if loop, ok := n.(*ast.RangeStmt); ok && loop.Value == nil && calledName(loop.X) != "_count" {
			loop.X = at(loop.X.Pos()).call("_count", loop.X)
			loops = append(loops, loop)
		}
	}
	for len(loops) > 0 {
		program, err := s.compileOnce(node)
		wrong := slices.IndexFunc(loops, func(loop *ast.RangeStmt) bool {
			return err != nil && strings.HasPrefix(err.Error(), s.interp.FileSet().Position(loop.X.Pos()).String()+":")
		})
		if wrong < 0 {
			return program, err
		}
		loops[wrong].X = loops[wrong].X.(*ast.CallExpr).Args[0]
		loops = slices.Delete(loops, wrong, wrong+1)
	}
	return nil, failure
}

// orderExtremes puts the literals last in calls of the prelude's min and max,
// because yaegi takes a generic function's type from its first argument.
func (s *Session) orderExtremes(root ast.Node) {
	calls, uses := map[string][]*ast.CallExpr{}, map[string]int{}
	for node := range ast.Preorder(root) {
		switch node := node.(type) {
		case *ast.CallExpr:
			calls[calledName(node)] = append(calls[calledName(node)], node)
		case *ast.Ident:
			uses[node.Name]++
		}
	}
	rank := map[token.Token]int{token.FLOAT: 1, token.INT: 2, token.CHAR: 2, token.STRING: 2}
	for _, name := range []string{"min", "max"} {
		if _, own := s.names[name]; own || uses[name] > len(calls[name]) {
			continue
		}
		for _, call := range calls[name] {
			slices.SortStableFunc(call.Args, func(a, b ast.Expr) int { return rank[literalKind(a)] - rank[literalKind(b)] })
			if len(call.Args) > 0 && literalKind(call.Args[0]) == token.FLOAT {
				call.Args[0] = at(call.Pos()).call("float64", call.Args[0])
			}
		}
	}
}

// copyLoopVariables gives each turn of a loop its own variables, if its body has
// a function or a pointer that could outlast the turn. In a counted loop, a
// variable that the body changes stays shared, because the loop must see the change.
func copyLoopVariables(variables []ast.Expr, body *ast.BlockStmt, counted bool) {
	captures, changed := false, map[string]bool{}
	for node := range ast.Preorder(body) {
		var targets []ast.Expr
		switch node := node.(type) {
		case *ast.FuncLit:
			captures = true
		case *ast.UnaryExpr:
			captures = captures || node.Op == token.AND
		case *ast.IncDecStmt:
			targets = []ast.Expr{node.X}
		case *ast.AssignStmt:
			targets = node.Lhs
		}
		for _, target := range targets {
			changed[types.ExprString(target)] = true
		}
	}
	for _, variable := range variables {
		if name, ok := variable.(*ast.Ident); ok && name.Name != "_" && captures && (!counted || !changed[name.Name]) {
			here := at(name.Pos())
			body.List = slices.Insert(body.List, 0, here.assign([]string{name.Name}, token.DEFINE, here.name(name.Name)))
		}
	}
}
