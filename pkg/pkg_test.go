package pkg

import (
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"testing"
)

func TestSourceHasAllThatIsCompiled(t *testing.T) {
	err := fs.WalkDir(os.DirFS("."), ".", func(name string, _ fs.DirEntry, err error) error {
		if path.Base(name) == "testdata" {
			return fs.SkipDir
		}
		compiled := slices.Contains([]string{".go", ".s", ".h", ".syso"}, path.Ext(name)) && !strings.HasSuffix(name, "_test.go")
		if _, absent := fs.Stat(Source, name); compiled && absent != nil && path.Dir(name) != "." {
			t.Errorf("a change to %s would not change cache keys", name)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}
