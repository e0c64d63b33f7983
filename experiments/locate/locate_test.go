package locate_test

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/isogloss/isogloss/experiments/studytest"
	"github.com/isogloss/isogloss/internal/testenv"
	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/stats/seed"
)

// posts returns synthetic texts from around three towns, across the date line. The outer two share a word, so
// a regression on the coordinates would put their texts in the middle.
func posts() (file string, latitudes []string) {
	random, rows := seed.Stream(1, "posts"), []string{"text,lat,lon"}
	for i := range 150 {
		town := i % 3
		words := []string{[]string{"outer west", "middle middle", "outer east"}[town]}
		for range 12 {
			words = append(words, fmt.Sprintf("w%c%c", 'a'+random.IntN(8), 'a'+random.IntN(8)))
		}
		latitudes = append(latitudes, fmt.Sprintf("%.6f", -16.8+0.02*random.Float64()))
		rows = append(rows, fmt.Sprintf("%s,%s,%v", strings.Join(words, " "), latitudes[i], []float64{179, 179.9, -179.2}[town]))
	}
	return strings.Join(rows, "\n"), latitudes
}

const spec = `
quotations: true
corpora: {main: {path: posts.csv, language: en, place: {latitude: lat, longitude: lon}}}
experiments: {e: {kind: locate, folds: 3, show: [errors]}}
claims:
  - {text: It works., of: {experiment: e, metric: median-km}, below: {metric: baseline}}
`

func score(t *testing.T, tree *results.Tree, experiment, metric string) float64 {
	return studytest.Rows(t, tree, experiment+"/summary.csv", "metric="+metric)[0]["mean"].Float()
}

func TestTextsAreLocatedAndTheirCoordinatesStayLocal(t *testing.T) {
	file, latitudes := posts()
	studytest.Folder(t, map[string]string{"posts.csv": file, "s.yaml": spec, "new.txt": "outer east waa\n中\n"})
	tree := studytest.Run(t, "s.yaml")
	// The towns lie 0.9° apart, which is 96 km there.
	if mean, guess := score(t, tree, "e", "mean-km"), score(t, tree, "e", "baseline"); mean > 3 || guess < 90 || guess > 100 {
		t.Errorf("the mean error is %v km, and the baseline %v", mean, guess)
	}
	studytest.Rows(t, tree, "claims.csv", "verdict=holds")
	var holders []string
	err := fs.WalkDir(os.DirFS(tree.Dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := os.ReadFile(filepath.Join(tree.Dir, name))
		if strings.HasSuffix(name, ".csv.gz") {
			unpacked, _ := tree.Table(name)
			data = unpacked.CSV()
		}
		if strings.Contains(string(data), strings.TrimRight(latitudes[0], "0")) && !strings.HasSuffix(name, "explore.html") {
			holders = append(holders, name)
		}
		return err
	})
	if err != nil || len(holders) != 1 || !results.IsLocal(holders[0]) {
		t.Errorf("a text's latitude is in %q, %v", holders, err)
	}
	_, out, log := studytest.Command(t, "predict", "s.yaml", "new.txt", "--unit", "line", "--format", "csv")
	if !strings.Contains(out, ",-179.20,") || !strings.Contains(out, "none of the features") {
		t.Errorf("predict gives %s%s", out, log)
	}
}

// The best of the recipes that were tried in scikit-learn has a median of 22.6 km, and guessing the centre 51.8.
func TestSwissGerman(t *testing.T) {
	testenv.Data(t, "smg-ch")
	studytest.Folder(t, nil)
	tree := studytest.Run(t, "swiss-map", "--set", "experiments.atlas.show=[]", "--set", "explorer=false")
	if median, guess := score(t, tree, "where", "median-km"), score(t, tree, "where", "baseline"); median > 23 || guess < 51 || guess > 53 {
		t.Errorf("the median error is %v km, and the baseline %v", median, guess)
	}
	for _, word := range []string{"nöd", "nid", "ned", "viu"} {
		studytest.Rows(t, tree, "atlas/regional.csv", "feature="+word, "significant=true")
	}
}
