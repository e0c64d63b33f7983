package main

import (
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/isogloss/isogloss/configs"
	"github.com/isogloss/isogloss/experiments"
)

func TestCacheKeysFollowAllThatIsCompiled(t *testing.T) {
	for _, root := range []string{"pkg", "internal", "experiments"} {
		source := experiments.Program(configs.Files).Code.Source[module+root]
		err := fs.WalkDir(os.DirFS(root), ".", func(name string, _ fs.DirEntry, err error) error {
			if path.Base(name) == "testdata" {
				return fs.SkipDir
			}
			compiled := slices.Contains([]string{".go", ".s", ".h", ".syso"}, path.Ext(name)) && !strings.HasSuffix(name, "_test.go")
			if _, absent := fs.Stat(source, name); compiled && absent != nil && path.Dir(name) != "." {
				t.Errorf("a change to %s/%s would not change cache keys", root, name)
			}
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
}
