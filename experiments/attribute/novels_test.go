package attribute_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/isogloss/isogloss/experiments/studytest"
	"github.com/isogloss/isogloss/internal/testenv"
)

func authorOf(path string) string { return strings.Split(filepath.Base(path), "_")[0] }

func novels(t testing.TB) []string {
	paths, err := filepath.Glob(testenv.Data(t, "british-fiction", "corpus", "*.txt"))
	if len(paths) != 26 {
		t.Fatal(paths, err)
	}
	return paths
}

// without returns the labels that predict gives some novels, when it knows only the others.
func without(t testing.TB, experiment string, asked ...string) (labels []string) {
	files := map[string]string{"s.yaml": "corpora: {main: {path: known, language: en}}\n" + experiment}
	for _, path := range novels(t) {
		if text, err := os.ReadFile(path); err != nil {
			t.Fatal(err)
		} else if !slices.Contains(asked, path) {
			files["known/"+filepath.Base(path)] = string(text)
		}
	}
	studytest.Folder(t, files)
	for _, row := range studytest.Select(t, predict(t, asked...)) {
		labels = append(labels, row["label"].Text)
	}
	return labels
}

const (
	attributeSpec = "features: {words: {top: 1000, cull: 0.5}}\nexperiments: {e: {kind: attribute}}"
	classifySpec  = "experiments: {e: {kind: classify}}"
)

func TestPamelaGoesToNobodyAndEmmaToAusten(t *testing.T) {
	folder := testenv.Data(t, "british-fiction", "corpus")
	labels := without(t, classifySpec, filepath.Join(folder, "Richardson_Pamela.txt"), filepath.Join(folder, "Austen_Emma.txt"))
	if !slices.Equal(labels, []string{"", "Austen"}) {
		t.Errorf("got %q", labels)
	}
}

// BenchmarkLeaveOut counts what becomes of the 24 novels that have a sibling when each is left
// out, and of all 26 when their author is.
func BenchmarkLeaveOut(b *testing.B) {
	for name, experiment := range map[string]string{"attribute": attributeSpec, "classify": classifySpec} {
		b.Run(name, func(b *testing.B) {
			counts := map[string]float64{"own": 0, "other": 0, "refused": 0}
			for b.Loop() {
				for _, path := range novels(b) {
					leaveOut(b, experiment, path, counts)
				}
			}
			for name, count := range counts {
				b.ReportMetric(count/float64(b.N), name)
			}
		})
	}
}

func leaveOut(b *testing.B, experiment, path string, counts map[string]float64) {
	author := authorOf(path)
	books := slices.DeleteFunc(novels(b), func(other string) bool { return authorOf(other) != author })
	if path == books[0] {
		for i, label := range without(b, experiment, books...) {
			if label == "" {
				counts["refused"]++
			} else {
				b.Logf("without its author, %s goes to %s", filepath.Base(books[i]), label)
			}
		}
	}
	if len(books) == 1 {
		return
	}
	switch label := without(b, experiment, path)[0]; label {
	case author:
		counts["own"]++
	case "":
		b.Logf("%s gets no label", filepath.Base(path))
	default:
		counts["other"]++
	}
}
