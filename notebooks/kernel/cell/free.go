package cell

import "go/ast"

// freeNames returns the identifiers that a part takes from the scope around it,
// and the keys of its literals, which only their types can tell from field names.
// It goes by the parser's own resolution, since it runs before the type checker.
//
//nolint:staticcheck // that resolution is deprecated for being unsure of just those keys
func freeNames(p part) (free, keys []*ast.Ident) {
	unresolved := map[*ast.Ident]bool{}
	for _, name := range p.file.Unresolved {
		unresolved[name] = true
	}
	// The other specifications of a group have become parts of their own.
	isFree := func(name *ast.Ident) bool {
		if name.Obj == nil {
			return unresolved[name]
		}
		at := name.Obj.Pos()
		return at.IsValid() && (at < p.node.Pos() || at >= p.node.End())
	}
	for node := range ast.Preorder(p.node) {
		switch node := node.(type) {
		case *ast.Ident:
			if isFree(node) {
				free = append(free, node)
			}
		case *ast.CompositeLit:
			for _, key := range unresolvedKeys(node) {
				switch node.Type.(type) {
				case *ast.MapType, *ast.ArrayType:
					free = append(free, key)
				default:
					keys = append(keys, key)
				}
			}
		}
	}
	return free, keys
}

func unresolvedKeys(literal *ast.CompositeLit) (keys []*ast.Ident) {
	for _, element := range literal.Elts {
		if pair, ok := element.(*ast.KeyValueExpr); ok {
			if key, ok := pair.Key.(*ast.Ident); ok && key.Obj == nil {
				keys = append(keys, key)
			}
		}
	}
	return keys
}

// isOperator reports whether a part calls name, selects from it or makes a literal of it.
func isOperator(p part, name *ast.Ident) (found bool) {
	for node := range ast.Preorder(p.node) {
		switch node := node.(type) {
		case *ast.CallExpr:
			found = found || node.Fun == name
		case *ast.SelectorExpr:
			found = found || node.X == name
		case *ast.CompositeLit:
			found = found || node.Type == name
		}
	}
	return found
}
