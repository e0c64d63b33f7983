package cell

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/notebooks/kernel/machine"
)

// bodyName is the function that holds a cell's statements.
const bodyName = mark + "cell"

// draft says what to check.
type draft struct {
	roots      names
	variables  map[string]*variable // by the names that they have in the program
	statements []ast.Stmt
	withBody   func(*declaration) bool
	instances  []*instance
}

// checked is a draft after the type checker.
type checked struct {
	machine.Unit
	earlier []*declaration
	errors  []types.Error
}

// check leaves out the earlier declarations that no longer compile, so the errors that remain are the cell's.
func (p *plan) check(d draft) *checked {
	for {
		c := p.checkOnce(d)
		if !p.findOutdated(d, c) && !p.findBroken(c) && !d.dropUnfit(c) {
			slices.SortStableFunc(c.errors, func(a, b types.Error) int { return cmp.Compare(a.Pos, b.Pos) })
			return c
		}
	}
}

func (p *plan) findOutdated(d draft, c *checked) (found bool) {
	for name, v := range d.variables {
		if object := c.Package.Scope().Lookup(name); object != nil && len(v.mentions) > 0 && !p.outdated[v] && machine.ShapeOf(object.Type()) != v.shape {
			p.outdated[v], found = true, true
		}
	}
	return found
}

func (p *plan) findBroken(c *checked) (found bool) {
	for _, d := range c.earlier {
		if e := c.errorIn(d.node); e != nil {
			p.broken[d], found = *e, true
		}
	}
	return found
}

func (c *checked) errorIn(node ast.Node) *types.Error {
	if i := slices.IndexFunc(c.errors, func(e types.Error) bool { return holds(node, e.Pos) }); i >= 0 {
		return &c.errors[i]
	}
	return nil
}

func holds(node ast.Node, pos token.Pos) bool { return node.Pos() <= pos && pos <= node.End() }

// allowed matches what Go refuses and a notebook does not. An import hides a name of another cell.
var allowed = regexp.MustCompile(`^declared and not used: |^\S+ declared and not used$|^".*" imported (as \S+ )?and not used$|already declared through (dot-)?import|^\t`)

func (p *plan) checkOnce(d draft) *checked {
	c := &checked{Unit: machine.Unit{Package: types.NewPackage(machine.Main, "main"), Info: newInfo()}}
	needed := p.working.needs(d.roots)
	spelling := newSpelling(c.Package)
	c.Files = append(c.Files, spelling.file(p, d, needed))
	for _, declaration := range p.ordered(needed) {
		if declaration.cell != p.cell {
			c.earlier = append(c.earlier, declaration)
		}
		node := p.declared.remainder(declaration)
		if function, ok := node.(*ast.FuncDecl); ok && !d.withBody(declaration) {
			node = withoutBody(function)
		}
		c.Files = append(c.Files, newFile(declaration.imports, declaration.mentions, node))
	}
	var own []ast.Decl
	for _, leading := range p.leading {
		own = append(own, &ast.GenDecl{Tok: token.VAR, Specs: []ast.Spec{leading.node.(ast.Spec)}})
	}
	body := &ast.FuncDecl{Name: ast.NewIdent(bodyName), Type: &ast.FuncType{Params: &ast.FieldList{}}, Body: &ast.BlockStmt{List: d.statements}}
	c.Files = append(c.Files, newFile(p.declared.imports, p.mentions, append(own, body)...))
	config := types.Config{
		Sizes: types.SizesFor("gc", runtime.GOARCH),
		Importer: machine.Importer(func(path string) (*types.Package, error) {
			if pkg, ok := spelling.packages[path]; ok {
				return pkg, nil
			}
			return p.machine.Import(p.ctx, path)
		}),
		Error: func(err error) {
			if e := err.(types.Error); !allowed.MatchString(e.Msg) { //nolint:errorlint // as go/types documents
				c.errors = append(c.errors, e)
			}
		},
	}
	_ = types.NewChecker(&config, p.machine.FileSet(), c.Package, c.Info).Files(c.Files) // config.Error has seen them
	return c
}

// ordered returns the cell's declarations and the earlier ones that are needed.
// Methods come by name, so that a type is the same in whatever order its cells ran.
func (p *plan) ordered(needed names) (ordered []*declaration) {
	seen := map[*declaration]bool{}
	add := func(d *declaration) {
		if _, broken := p.broken[d]; !seen[d] && !broken {
			seen[d], ordered = true, append(ordered, d)
		}
	}
	for _, key := range slices.Sorted(maps.Keys(p.declared.declarations)) {
		if needed[subject(key)] {
			add(p.declared.declarations[key])
		}
	}
	for _, d := range p.own {
		add(d)
	}
	return ordered
}

func withoutBody(function *ast.FuncDecl) *ast.FuncDecl {
	copied := *function
	copied.Body = &ast.BlockStmt{List: []ast.Stmt{&ast.ForStmt{Body: &ast.BlockStmt{}}}}
	return &copied
}

func newInfo() *types.Info {
	return &types.Info{
		Types: map[ast.Expr]types.TypeAndValue{}, Instances: map[*ast.Ident]types.Instance{},
		Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{}, Implicits: map[ast.Node]types.Object{},
		Selections: map[*ast.SelectorExpr]*types.Selection{}, Scopes: map[ast.Node]*types.Scope{},
	}
}

// newFile returns a file of declarations, with the imports that they may use.
func newFile(imports map[string]string, mentions names, declarations ...ast.Decl) *ast.File {
	group := &ast.GenDecl{Tok: token.IMPORT}
	for name, path := range imports {
		if strings.HasPrefix(name, ".") {
			name = "."
		} else if !mentions[name] {
			continue
		}
		group.Specs = append(group.Specs, &ast.ImportSpec{Name: ast.NewIdent(name), Path: &ast.BasicLit{Kind: token.STRING, Value: `"` + path + `"`}})
	}
	return &ast.File{Name: ast.NewIdent("main"), Decls: append([]ast.Decl{group}, declarations...)}
}
