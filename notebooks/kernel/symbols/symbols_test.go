package symbols

import (
	"go/ast"
	"go/parser"
	"go/token"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// The compiler finds a name that has gone; this finds one that is new.
func TestTablesAreCurrent(t *testing.T) {
	for _, dir := range []string{"notebooks/kernel/display", "notebooks/lab", "pkg/chart"} {
		table := tables()[path.Join("github.com/isogloss/isogloss", dir)]()
		listed := slices.Sorted(maps.Keys(table))
		if diff := cmp.Diff(exportedNames(t, filepath.Join("../../..", dir)), listed); diff != "" {
			t.Errorf("run go generate ./notebooks/kernel/symbols; the table of %s differs:\n%s", dir, diff)
		}
	}
}

func exportedNames(t *testing.T, dir string) []string {
	paths, _ := filepath.Glob(filepath.Join(dir, "*.go"))
	var names []string
	for _, path := range slices.DeleteFunc(paths, func(path string) bool { return strings.HasSuffix(path, "_test.go") }) {
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
		if err != nil {
			t.Fatal(err)
		}
		ast.Inspect(file, func(node ast.Node) bool {
			switch node := node.(type) {
			case *ast.FuncDecl:
				if node.Recv == nil {
					names = append(names, node.Name.Name)
				}
				return false
			case *ast.TypeSpec:
				names = append(names, node.Name.Name)
			case *ast.ValueSpec:
				for _, name := range node.Names {
					names = append(names, name.Name)
				}
			}
			return true
		})
	}
	slices.Sort(names)
	return slices.DeleteFunc(names, func(name string) bool { return !token.IsExported(name) })
}
