package cell

import (
	"context"
	"go/ast"
	"go/scanner"
	"go/token"
	"go/types"
	"maps"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/isogloss/isogloss/internal/lists"
	"github.com/isogloss/isogloss/notebooks/kernel/machine"
)

// cursorName stands in the code for the name at the cursor.
const cursorName = mark + "cursor"

var (
	lastName     = regexp.MustCompile(`[\pL\pN_]*$`)
	leadingName  = regexp.MustCompile(`^[\pL\pN_]*`)
	importPrefix = regexp.MustCompile(`(?:\bimport\s*\([^)]*|\bimport[ \t]+\w*[ \t]*)"([\w./-]*)$`)
)

// Complete returns what could replace the end of the code before the cursor,
// and the length of that end in bytes. It runs none of the cell.
func (s *Session) Complete(before string) (matches []string, length int) {
	prefix := lastName.FindString(before)
	if match := importPrefix.FindStringSubmatch(before); match != nil {
		prefix, matches = match[1], machine.Compiled()
	} else {
		stem := strings.TrimSuffix(before, prefix)
		matches = slices.Collect(maps.Keys(s.choices(stem, prefix)))
		for keyword := token.BREAK; keyword.IsKeyword() && !strings.HasSuffix(strings.TrimSpace(stem), "."); keyword++ {
			matches = append(matches, keyword.String())
		}
	}
	matches = slices.DeleteFunc(matches, func(name string) bool { return !strings.HasPrefix(name, prefix) })
	slices.Sort(matches)
	return matches, len(prefix)
}

// choices asks the type checker what may follow some code: at least all that starts with prefix.
func (s *Session) choices(code, prefix string) map[string]types.Object {
	p, err := s.plan(context.Background(), s.parseUnfinished(code+cursorName))
	if err != nil {
		return nil
	}
	for _, name := range slices.Concat(slices.Collect(maps.Keys(p.working.declarations)), slices.Collect(maps.Keys(p.working.variables)), slices.Collect(maps.Keys(p.working.imports))) {
		if strings.HasPrefix(name, prefix) {
			p.mentions[subject(name)] = true
		}
	}
	for _, d := range p.own {
		d.mentions = p.mentions
	}
	c := p.checkWithLocals(func(d *declaration) bool { return d.cell == p.cell })
	choices := map[string]types.Object{}
	for _, object := range c.atCursor() {
		name := strings.TrimSuffix(object.Name(), mark)
		visible := object.Exported() || object.Pkg() == nil || object.Pkg().Path() == machine.Main
		if visible && token.IsIdentifier(name) && !strings.Contains(name, mark) && (choices[name] == nil || name != object.Name()) {
			choices[name] = object
		}
	}
	return choices
}

// atCursor returns the objects that could stand at the cursor, innermost first.
func (c *checked) atCursor() (objects []types.Object) {
	for _, file := range c.Files {
		ast.PreorderStack(file, nil, func(node ast.Node, stack []ast.Node) bool {
			if name, ok := node.(*ast.Ident); !ok || name.Name != cursorName {
				return true
			}
			if selector, ok := stack[len(stack)-1].(*ast.SelectorExpr); ok && selector.Sel == node {
				objects = c.members(selector.X)
			} else {
				objects = c.inScope(stack)
			}
			return false
		})
	}
	return objects
}

func (c *checked) inScope(stack []ast.Node) (objects []types.Object) {
	var innermost *types.Scope
	for _, node := range stack {
		switch function := node.(type) {
		case *ast.FuncDecl:
			node = function.Type
		case *ast.FuncLit:
			node = function.Type
		}
		if scope := c.Info.Scopes[node]; scope != nil {
			innermost = scope
		}
	}
	for scope := innermost; scope != nil; scope = scope.Parent() {
		objects = append(objects, objectsOf(scope)...)
	}
	return objects
}

func objectsOf(scope *types.Scope) []types.Object {
	return lists.Map(scope.Names(), scope.Lookup)
}

func (c *checked) members(x ast.Expr) (objects []types.Object) {
	if name, ok := x.(*ast.Ident); ok {
		if imported, ok := c.Info.Uses[name].(*types.PkgName); ok {
			return objectsOf(imported.Imported().Scope())
		}
	}
	t := c.Info.TypeOf(x)
	if t == nil {
		return nil
	}
	objects = lists.Map(typeutil.IntuitiveMethodSet(t, nil), (*types.Selection).Obj)
	seen := map[*types.Struct]bool{}
	for queue := []types.Type{t}; len(queue) > 0; queue = queue[1:] {
		t := queue[0].Underlying()
		if pointer, ok := t.(*types.Pointer); ok {
			t = pointer.Elem().Underlying()
		}
		if fields, ok := t.(*types.Struct); ok && !seen[fields] {
			seen[fields] = true
			for field := range fields.Fields() {
				if objects = append(objects, field); field.Embedded() {
					queue = append(queue, field.Type())
				}
			}
		}
	}
	return objects
}

// parseUnfinished returns the parts that parse, after closing whatever the last one has left open.
func (s *Session) parseUnfinished(code string) (parts []part) {
	items, _ := split(code)
	for i, it := range items {
		endings := []string{""}
		if i == len(items)-1 {
			closing, _ := closers(it.text)
			endings = []string{closing}
			for at := range len(closing) + 1 { // for a statement that still lacks its block, or a case its colon
				endings = append(endings, closing[:at]+" {}"+closing[at:], closing[:at]+":"+closing[at:], closing[:at]+"()"+closing[at:])
			}
		}
		for _, ending := range endings {
			if more, err := (item{it.start, it.text + ending, it.tokens}).parse(s.machine.FileSet(), "unfinished"); err == nil {
				parts = append(parts, more...)
				break
			}
		}
	}
	return parts
}

// closers returns the brackets that close what code has left open, and the offsets of those, innermost first.
func closers(code string) (closing string, open []int) {
	var s scanner.Scanner
	file := token.NewFileSet().AddFile("", -1, len(code))
	s.Init(file, []byte(code), nil, 0)
	for {
		switch pos, tok, _ := s.Scan(); tok {
		case token.EOF:
			return closing, open
		case token.LPAREN, token.LBRACK, token.LBRACE:
			closing = (tok + token.RPAREN - token.LPAREN).String() + closing
			open = slices.Insert(open, 0, file.Offset(pos))
		case token.RPAREN, token.RBRACK, token.RBRACE:
			if len(open) > 0 {
				closing, open = closing[1:], open[1:]
			}
		}
	}
}
