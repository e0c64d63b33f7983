package cell

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"strings"

	"github.com/isogloss/isogloss/internal/lists"
	"github.com/isogloss/isogloss/notebooks/kernel/machine"
)

// spelling declares the variables of earlier cells. The types that cells declare
// go by name, so that they come from this check; all others are handed over as they are.
type spelling struct {
	main     *types.Package
	packages map[string]*types.Package // by the made-up paths under which they are imported
}

func newSpelling(main *types.Package) *spelling { return &spelling{main, map[string]*types.Package{}} }

func (s *spelling) file(p *plan, d draft, needed names) *ast.File {
	var declarations, imports strings.Builder
	for name, v := range d.variables {
		switch {
		case !needed[name]:
		case len(v.mentions) == 0 || p.outdated[v]:
			fmt.Fprintf(&declarations, "var %s %s\n", name, s.alias(v.typ))
		default:
			fmt.Fprintf(&declarations, "var %s %s\n", name, machine.Spell(v.typ, s.name))
		}
	}
	for i, in := range d.instances {
		arguments := lists.Map(in.Arguments, func(argument types.Type) string { return machine.Spell(argument, s.name) })
		link := map[bool]string{true: "*", false: "="}[in.IsType]
		fmt.Fprintf(&declarations, "var %sinstance%d %s %s[%s]\n", mark, i, link, in.Name, strings.Join(arguments, ", "))
	}
	for path := range s.packages {
		fmt.Fprintf(&imports, "import %s %q\n", mark+path, path)
	}
	file, _ := parser.ParseFile(p.machine.FileSet(), "", "package main\n"+imports.String()+declarations.String(), parser.SkipObjectResolution)
	return file
}

func (s *spelling) name(t types.Type) (string, bool) {
	switch t := t.(type) {
	case *types.Named:
		object := t.Obj()
		switch {
		case t.TypeArgs() != nil:
			return "", false
		case object.Pkg() == nil || object.Pkg().Path() == machine.Main:
			return object.Name(), true
		case object.Exported() && object.Pkg().Complete(): // an embedded field needs its name
			path := fmt.Sprint(len(s.packages))
			s.packages[path] = object.Pkg()
			return mark + path + "." + object.Name(), true
		}
	case *types.Basic:
		return s.alias(t), t.Kind() == types.UnsafePointer
	case *types.Pointer:
		return "", false
	}
	if len(machine.CellTypes(t)) > 0 {
		return "", false
	}
	return s.alias(t), true
}

// alias gives a name to a type that Go source may be unable to spell.
func (s *spelling) alias(t types.Type) string {
	name := fmt.Sprint(mark, "type", s.main.Scope().Len())
	s.main.Scope().Insert(types.NewTypeName(token.NoPos, nil, name, t))
	return name
}
