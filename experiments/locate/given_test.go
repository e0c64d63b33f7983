package locate_test

import (
	"os"
	"strings"
	"testing"

	"github.com/isogloss/isogloss/experiments/studytest"
)

func TestGivenPlacesAreRefusedIfSwapped(t *testing.T) {
	file, _ := posts()
	file = strings.NewReplacer(",179.9", ",31", ",179", ",30", ",-179.2", ",32").Replace(file)
	studytest.Folder(t, map[string]string{"posts.csv": file, "s.yaml": spec})
	if status, _, log := studytest.Command(t, "export", "s.yaml", "--out", "tables"); status != 0 {
		t.Fatal(log)
	}
	folds, err := os.ReadFile("tables/folds.csv")
	if err != nil {
		t.Fatal(err)
	}
	header, rows, _ := strings.Cut(string(folds), "\n")
	for columns, swapped := range map[string]bool{",latitude,longitude\n": false, ",longitude,latitude\n": true} {
		if err := os.WriteFile("guess.csv", []byte(header+columns+strings.ReplaceAll(rows, "\n", ",-16.8,31\n")), 0o600); err != nil {
			t.Fatal(err)
		}
		status, _, log := studytest.Command(t, "run", "s.yaml", "--set", "experiments.e.models=[{kind: given, predictions: guess.csv}]")
		if (status != 0) != swapped || strings.Contains(log, "swapped") != swapped {
			t.Errorf("with %q: status %d, %s", columns, status, log)
		}
	}
}
