package docs_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/isogloss/isogloss/experiments/studytest"
	"github.com/isogloss/isogloss/internal/testenv"
)

// Twelve of the hundred novels are here.
func TestELTeCOverTime(t *testing.T) {
	data, example := filepath.Dir(testenv.Data(t, "eltec-eng")), blocks(read(t, "guides/time.md"), "yaml")[0]
	studytest.Folder(t, map[string]string{"change.yaml": example, "undated.txt": read(t, "tutorial/synthetic-disputed.txt")})
	expect(t, succeed(t, "run", "change.yaml", "--base", data), "with author-gender held constant", "from 1865 to 1919")
	if _, err := os.Stat("results/change/figures/change-trends-main-words.svg"); err != nil {
		t.Error(err)
	}
	expect(t, succeed(t, "predict", "change.yaml", "undated.txt", "--base", data), "undated.txt", "number", "low", "high")
}
