package pkg

import (
	"io/fs"
	"path/filepath"
	"strings"
	"testing"
)

func TestSourceHasAllThatIsCompiled(t *testing.T) {
	for _, extension := range []string{".go", ".s", ".h", ".syso"} {
		names, _ := filepath.Glob("*/*" + extension)
		for _, name := range names {
			if _, err := fs.Stat(Source, name); err != nil && !strings.HasSuffix(name, "_test.go") {
				t.Errorf("a change to %s would not change cache keys", name)
			}
		}
	}
}
