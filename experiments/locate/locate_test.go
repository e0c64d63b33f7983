package locate_test

import (
	"archive/zip"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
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

// speakers returns a spec and its files, in which a table gives each speaker's home.
func speakers() map[string]string {
	file, _ := posts()
	texts, homes := []string{"speaker,text"}, []string{"speaker,lat,lon"}
	for i, row := range strings.Split(file, "\n")[1:] {
		text, home, _ := strings.Cut(row, ",")
		texts = append(texts, fmt.Sprintf("s%d,%s", i%30, text))
		if i < 30 {
			homes = append(homes, fmt.Sprintf("s%d,%s", i, home))
		}
	}
	return map[string]string{"posts.csv": strings.Join(texts, "\n"), "homes.csv": strings.Join(homes, "\n"), "s.yaml": `
corpora: {main: {path: posts.csv, language: en, metadata: homes.csv, group: speaker, place: {latitude: lat, longitude: lon}}}
features: {words: {top: 100}}
experiments: {e: {kind: locate, folds: 3, show: []}}`}
}

func TestWhatIsPublishedPlacesNoSpeakerAndStillCompares(t *testing.T) {
	studytest.Folder(t, speakers())
	succeed := func(args ...string) string {
		t.Helper()
		status, out, log := studytest.Command(t, args...)
		if status != 0 {
			t.Fatalf("%v gives status %d: %s%s", args, status, out, log)
		}
		return out
	}
	succeed("run", "s.yaml", "--out", "a")
	succeed("run", "s.yaml", "--out", "b")
	succeed("pack", "a", "--out", "a.zip")
	archive, err := zip.OpenReader("a.zip")
	if err != nil {
		t.Fatal(err)
	}
	defer archive.Close()
	for _, file := range archive.File {
		if strings.Contains(file.Name, "homes") || strings.Contains(file.Name, "predictions") || strings.Contains(file.Name, "located") {
			t.Errorf("the pack holds %s", file.Name)
		}
	}
	succeed("pack", "a", "--out", "all.zip", "--with-texts")
	succeed("rerun", "all.zip", "--out", "again")
	err = os.RemoveAll(filepath.Join("a", results.Local))
	if out := succeed("diff", "a", "b"); err != nil || !strings.Contains(out, "1 same") {
		t.Errorf("without local/, diff gives %s, %v", out, err)
	}
}

func TestOnePlaceIsRefused(t *testing.T) {
	files := speakers()
	files["homes.csv"] = regexp.MustCompile(`,-16.*`).ReplaceAllString(files["homes.csv"], ",-16.8,179")
	studytest.Folder(t, files)
	status, _, log := studytest.Command(t, "run", "s.yaml", "--out", "a")
	if status == 0 || !strings.Contains(log, "have one place") {
		t.Errorf("status %d: %s", status, log)
	}
}

func TestACovariateThatFixesThePlaceLeavesNothingToCompare(t *testing.T) {
	files := speakers()
	files["s.yaml"] = strings.Replace(files["s.yaml"], "group: speaker", "group: speaker, covariates: [town]", 1)
	files["homes.csv"] = "speaker,town,lat,lon"
	for i := range 30 {
		files["homes.csv"] += fmt.Sprintf("\ns%d,town %d,%d,8", i, i%3, 46+i%3)
	}
	studytest.Folder(t, files)
	status, _, log := studytest.Command(t, "run", "s.yaml", "--out", "a")
	if status != 0 || !strings.Contains(log, "leaves nothing to compare") {
		t.Errorf("status %d: %s", status, log)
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
