package cell

import (
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/notebooks/kernel/machine"
)

// mark is a letter that sets the kernel's own names apart. Messages leave it out.
const mark = "ˑ"

var marked = regexp.MustCompile(mark + `\d*`)

// scope is what cells have declared so far.
type scope struct {
	imports      map[string]string       // import paths by name; that of a dot import is "." and its path
	declarations map[string]*declaration // functions, types and constants by name, and methods as "T.M"
	variables    map[string]*variable    // by symbol
	// shadows are the names that stand for a variable in new code, and for a function,
	// type, package or built-in in older code, as if the variable were local to main.
	// The symbol of such a variable is its name and the mark.
	shadows map[string]bool
	origins map[string]string // the statement that last defined each variable
}

func newScope() *scope {
	return &scope{map[string]string{}, map[string]*declaration{}, map[string]*variable{}, map[string]bool{}, map[string]string{}}
}

func (s *scope) clone() *scope {
	return &scope{maps.Clone(s.imports), maps.Clone(s.declarations), maps.Clone(s.variables), maps.Clone(s.shadows), maps.Clone(s.origins)}
}

// symbol returns the name under which a variable of that name is kept.
func (s *scope) symbol(name string) string {
	if s.shadows[name] || s.hasCode(name) || name == "main" || name == "init" {
		return name + mark
	}
	return name
}

func (s *scope) hasCode(name string) bool {
	return s.declarations[name] != nil || s.imports[name] != "" || types.Universe.Lookup(name) != nil
}

func (s *scope) has(name string) bool { return s.hasCode(name) || s.variables[name] != nil }

// names is a set of the names that some code may take from the scope.
type names map[string]bool

// declaration is a function, method, type or group of constants. Its source is
// checked again for every cell that needs it.
type declaration struct {
	part
	cell     int
	revision int               // the last cell that changed it, or anything that it needs
	imports  map[string]string // as they were then
	mentions names
	works    bool   // it compiled when it was last needed
	holder   string // of a function literal: the variable that it was made for, if any
}

// keys returns the names that a declaration takes in the scope.
func keys(d ast.Decl) (keys []string) {
	switch d := d.(type) {
	case *ast.FuncDecl:
		if d.Recv != nil && len(d.Recv.List) > 0 {
			return []string{receiverName(d.Recv.List[0].Type) + "." + d.Name.Name}
		}
		if d.Name.Name != "init" {
			keys = append(keys, d.Name.Name)
		}
	case *ast.GenDecl:
		for _, spec := range d.Specs {
			if t, ok := spec.(*ast.TypeSpec); ok {
				keys = append(keys, t.Name.Name)
				continue
			}
			for _, name := range spec.(*ast.ValueSpec).Names {
				keys = append(keys, name.Name)
			}
		}
	}
	return slices.DeleteFunc(keys, func(key string) bool { return key == "_" })
}

func receiverName(receiver ast.Expr) string {
	for node := range ast.Preorder(receiver) {
		if name, ok := node.(*ast.Ident); ok {
			return name.Name
		}
	}
	return ""
}

// subject returns the name under which other code needs a declaration: a method comes with its type.
func subject(key string) string {
	name, _, _ := strings.Cut(key, ".")
	return name
}

// remainder returns a declaration without the constants that later cells have declared again.
func (s *scope) remainder(d *declaration) ast.Decl {
	group, ok := d.node.(*ast.GenDecl)
	if !ok || group.Tok != token.CONST {
		return d.node.(ast.Decl)
	}
	rest := *group
	rest.Specs = nil
	for _, spec := range group.Specs {
		copied := *spec.(*ast.ValueSpec)
		copied.Names = slices.Clone(copied.Names)
		for i, name := range copied.Names {
			if s.declarations[name.Name] != d {
				copied.Names[i] = &ast.Ident{NamePos: name.Pos(), Name: "_"}
			}
		}
		rest.Specs = append(rest.Specs, &copied)
	}
	return &rest
}

// variable is a top-level variable. Its type comes from the check of some earlier cell.
type variable struct {
	*machine.Variable
	typ      types.Type
	shape    machine.Shape
	mentions names
}

func newVariable(t types.Type, memory *machine.Variable) *variable {
	v := &variable{memory, t, machine.ShapeOf(t), names{}}
	for _, named := range machine.CellTypes(t) {
		v.mentions[named.Obj().Name()] = true
	}
	return v
}

// needs returns the given names and all that they lead to.
func (s *scope) needs(roots names) names {
	leadsTo := map[string][]names{}
	for key, d := range s.declarations {
		leadsTo[subject(key)] = append(leadsTo[subject(key)], d.mentions)
	}
	for symbol, v := range s.variables {
		leadsTo[symbol] = append(leadsTo[symbol], v.mentions)
	}
	return closure(roots, leadsTo)
}

// affected returns the given names and those of all declarations that lead to them.
func (s *scope) affected(changed names) names {
	leadsTo := map[string][]names{}
	for key, d := range s.declarations {
		user := names{subject(key): true}
		for name := range d.mentions {
			leadsTo[name] = append(leadsTo[name], user)
		}
	}
	return closure(changed, leadsTo)
}

func closure(roots names, leadsTo map[string][]names) names {
	reached := maps.Clone(roots)
	for queue := slices.Collect(maps.Keys(roots)); len(queue) > 0; queue = queue[1:] {
		for _, set := range leadsTo[queue[0]] {
			for name := range set {
				if !reached[name] {
					reached[name], queue = true, append(queue, name)
				}
			}
		}
	}
	return reached
}
