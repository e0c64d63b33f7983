package cell

import (
	"go/ast"
	"go/token"
	"go/types"
)

// addressed returns the variables that some code may keep a pointer into. Only a pointer can tell a
// variable that is defined again from one that is assigned to.
func (c *checked) addressed() map[types.Object]bool {
	found := map[types.Object]bool{}
	for _, file := range c.Files {
		for node := range ast.Preorder(file) {
			if name := c.rootOf(c.operandOf(node)); name != nil {
				found[c.Info.ObjectOf(name)] = true
			}
		}
	}
	return found
}

// operandOf returns what a node takes the address of, openly or not, or nil.
func (c *checked) operandOf(node ast.Node) ast.Expr {
	switch node := node.(type) {
	case *ast.UnaryExpr:
		if node.Op == token.AND {
			return node.X
		}
	case *ast.SliceExpr:
		if is[*types.Array](c.Info.TypeOf(node.X)) {
			return node.X
		}
	case *ast.SelectorExpr:
		method, _ := c.Info.Uses[node.Sel].(*types.Func)
		if method != nil && method.Signature().Recv() != nil && is[*types.Pointer](method.Signature().Recv().Type()) &&
			!is[*types.Pointer](c.Info.TypeOf(node.X)) {
			return node.X
		}
	}
	return nil
}

// rootOf returns the variable in whose own memory an expression lies, or nil.
func (c *checked) rootOf(x ast.Expr) *ast.Ident {
	switch x := ast.Unparen(x).(type) {
	case *ast.Ident:
		return x
	case *ast.SelectorExpr:
		if is[*types.Struct](c.Info.TypeOf(x.X)) {
			return c.rootOf(x.X)
		}
	case *ast.IndexExpr:
		if is[*types.Array](c.Info.TypeOf(x.X)) {
			return c.rootOf(x.X)
		}
	}
	return nil
}

func is[Kind types.Type](t types.Type) bool {
	if t == nil {
		return false
	}
	_, ok := t.Underlying().(Kind)
	return ok
}

// handOver gives the variable that functions will see under a name the value of its predecessor, until it is set.
func (p *plan) handOver(symbol string, earlier *variable) {
	if last := p.working.variables[symbol]; earlier != nil && last != nil && last != earlier && last.shape == earlier.shape {
		last.Set(earlier.Variable)
	}
}
