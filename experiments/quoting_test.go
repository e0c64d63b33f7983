package experiments_test

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"encoding/csv"
	"fmt"
	"html"
	"io"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/isogloss/isogloss/configs"
	"github.com/isogloss/isogloss/experiments"
	"github.com/isogloss/isogloss/experiments/studytest"
	"github.com/isogloss/isogloss/internal/corpus/synthetic"
	"github.com/isogloss/isogloss/pkg/results"
)

// kindOptions has what a kind needs beyond a corpus with classes, groups, numbers, places and disputed texts.
// A kind that is not listed runs with its defaults. That of adapt needs an engine, and its own tests do this one's work.
var kindOptions = map[string]string{
	"classify":      "seeds: [1], folds: 2, classes: [all]",
	"compare":       "experiments: [before, classify]",
	"attribute":     "window: 500, rounds: 5",
	"cluster":       "by: group",
	"usage":         "seeds: [1], deals: 4, epochs: 1",
	"register-sets": "languages: {fr: pairs.tsv}",
	"score":         "language: fr, source: en.txt, systems: {a: fr.txt}, references: [fr.txt]",
	"ratings":       "source: en.txt, systems: {a: fr.txt}, segments: 5",
}

// everyKind makes a study of the user's own files, and returns the first words of all their sentences.
func everyKind(t *testing.T) map[string]bool {
	files, openings := map[string]string{}, map[string]bool{}
	note := func(sentences ...string) string {
		for _, sentence := range sentences {
			openings[strings.Join(wordsOf(sentence)[:quoted], " ")] = true
		}
		return strings.Join(sentences, " ")
	}
	settings := synthetic.Default()
	settings.Texts, settings.Sentences = 2, 20
	texts, _ := synthetic.Generate(settings)
	rows := [][]string{{"text", "label", "group", "year", "lat", "lon"}}
	for _, text := range texts.Texts {
		rows = append(rows, []string{note(text.Sentences...), text.Label, text.Group,
			fmt.Sprint(text.Number), fmt.Sprint(text.Place.Latitude), fmt.Sprint(text.Place.Longitude)})
	}
	var table strings.Builder
	check(0, csv.NewWriter(&table).WriteAll(rows))
	files["texts.csv"], files["disputed.txt"] = table.String(), note(synthetic.Disputed(synthetic.Default(), "en")[0].Sentences...)
	for i := range 30 {
		en, fr := note(fmt.Sprintf("You row the old boat to pier %c.", 'a'+i%26)), note(fmt.Sprintf("Vous ramez vers le vieux quai numéro %d.", i))
		files["en.txt"], files["fr.txt"], files["pairs.tsv"] = files["en.txt"]+en+"\n", files["fr.txt"]+fr+"\n", files["pairs.tsv"]+en+"\t"+fr+"\n"
	}
	spec := `corpora:
  main: {path: texts.csv, language: en, group: group, number: year, place: {latitude: lat, longitude: lon}, disputed: disputed.txt}
features: {words: {top: 60}}
experiments:
  before: {kind: classify, seeds: [2], folds: 2, classes: [all], show: []}
`
	for _, kind := range experiments.Program(configs.Files).Kinds {
		if kind.Name != "adapt" {
			spec += fmt.Sprintf("  %s: {kind: %[1]s, %s}\n", kind.Name, kindOptions[kind.Name])
		}
	}
	files["s.yaml"] = spec
	studytest.Folder(t, files)
	return openings
}

// quoted is the number of words in a row that make a quotation.
const quoted = 6

func wordsOf(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) })
}

// quoting lists the files outside local/ that hold the first words of a sentence.
func quoting(files fs.FS, openings map[string]bool) (names []string) {
	check(0, fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || strings.HasPrefix(name, "local/") {
			return err
		}
		data := check(fs.ReadFile(files, name))
		if path.Ext(name) == ".gz" {
			data = check(io.ReadAll(check(gzip.NewReader(bytes.NewReader(data)))))
		}
		for words := wordsOf(string(data)); len(words) >= quoted; words = words[1:] {
			if openings[strings.Join(words[:quoted], " ")] {
				names = append(names, name)
				break
			}
		}
		return nil
	}))
	return names
}

func packed(t *testing.T, args ...string) fs.FS {
	if status, _, log := studytest.Command(t, append([]string{"pack", "--out", "p.zip"}, args...)...); status != 0 {
		t.Fatalf("pack ended with status %d: %s", status, log)
	}
	data := check(os.ReadFile("p.zip"))
	return check(zip.NewReader(bytes.NewReader(data), int64(len(data))))
}

func TestEveryKind(t *testing.T) {
	openings := everyKind(t)
	tree := studytest.Run(t, "s.yaml")
	t.Run("quotes only under local", func(t *testing.T) {
		open := studytest.Run(t, "s.yaml", "--set", "quotations=true")
		for what, files := range map[string]fs.FS{"the tree": os.DirFS(tree.Dir), "its pack": packed(t, tree.Dir), "a quoting tree's pack": packed(t, open.Dir)} {
			if names := quoting(files, openings); names != nil {
				t.Errorf("%s quotes the corpus in %q", what, names)
			}
		}
		names := slices.Concat(quoting(os.DirFS(open.Dir), openings), quoting(packed(t, tree.Dir, "--with-texts"), openings))
		for _, want := range []string{"tables/keyness-concordance.csv", "attribute/stretches.csv", "ratings/for-raters/sheet.csv", "inputs/texts.csv"} {
			if !slices.Contains(names, want) {
				t.Errorf("where quoting is allowed, %s is not among %q", want, names)
			}
		}
	})
	t.Run("has a method", func(t *testing.T) {
		text := string(check(tree.Read("methods.md")))
		for _, e := range tree.Manifest.Experiments {
			if !strings.Contains(text, "“"+e.Name+"”") && e.Kind != "pipeline" {
				t.Errorf("the methods say nothing of %s", e.Name)
			}
		}
		if strings.Contains(text, "[@") || strings.Contains(text, "%!") {
			t.Errorf("a citation is unknown, or a figure is missing:\n%s", text)
		}
	})
	t.Run("points only to what is there", func(t *testing.T) { checkTrail(t, tree) })
}

func TestLongNgramsStayUnderLocal(t *testing.T) {
	openings := everyKind(t)
	spec, _, _ := strings.Cut(string(check(os.ReadFile("s.yaml"))), "features:")
	check(0, os.WriteFile("s.yaml", []byte(spec+`features: {long: {ngrams: [6, 6], top: 100000}, short: {top: 100000}}
experiments:
  classify: {kind: classify, seeds: [1], folds: 2, classes: [all], top-features: 1000, features: [long]}
  keys: {kind: keyness, classes: [all], features: [long]}
  swept: {kind: trend, features: [long], sweep: {features.long.top: [500, 1000]}}
  longer: {kind: keyness, classes: [all], features: [short], sweep: {features.short.ngrams: [[1, 1], [6, 6]]}}
claims:
  - {text: All differ., of: {experiment: keys}, beyond: null}
  - {text: All rise., of: {experiment: swept}, above: 0}
  - {text: A slip., of: {experiment: keys, feature: no such words}, beyond: null}
`), 0o666))
	tree := studytest.Run(t, "s.yaml")
	if names := quoting(os.DirFS(tree.Dir), openings); names != nil {
		t.Errorf("the tree quotes the corpus in %q", names)
	}
	names := quoting(os.DirFS(path.Join(tree.Dir, results.Local)), openings)
	for _, want := range []string{"keys/keyness.csv", "classify/weights.csv", "swept/top-500/trends.csv", "longer/ngrams-6_6/keyness.csv"} {
		if !slices.Contains(names, want) {
			t.Errorf("%s is not among %q", want, names)
		}
	}
	for _, row := range studytest.Rows(t, tree, "claims.csv") {
		if (row["verdict"].Text == "untested") != (row["claim"].Text == "A slip.") {
			t.Errorf("a claim did not find its table: %v", row)
		}
		if !strings.Contains(row["evidence"].Text, "…") {
			t.Errorf("the evidence names a feature: %v", row)
		}
	}
	if !tree.Has("classify/summary.csv") || !tree.Has("tables/keys-overview.csv") {
		t.Errorf("what names no feature is not among %q", tree.Names())
	}
}

func checkTrail(t *testing.T, tree *results.Tree) {
	page, _, _ := strings.Cut(string(check(tree.Read("report.html"))), `<section id="methods">`)
	page = regexp.MustCompile(`='data:[^']*'`).ReplaceAllString(page, "")
	for _, link := range regexp.MustCompile(`href="(?:\./)?([^"#]*)#?([^"]*)"`).FindAllStringSubmatch(page, -1) {
		if name := html.UnescapeString(link[1]); name == "" && !strings.Contains(page, `id="`+link[2]+`"`) && !slices.Contains([]string{"methods", "spec", "provenance"}, link[2]) ||
			name != "" && !tree.Has(name) {
			t.Errorf("the report has the dead link %s", link[0])
		}
	}
	for _, named := range regexp.MustCompile(`[\w-]+\.(csv|geojson)(\.gz)?`).FindAllString(page, -1) {
		if tree.Manifest.Inputs[named] == "" && !slices.ContainsFunc(tree.Names(), func(name string) bool { return path.Base(name) == named }) {
			t.Errorf("the report speaks of %s, which the tree lacks", named)
		}
	}
	if found := regexp.MustCompile(`p = 0[^.]|</h[23]>\s*(</section>|<h[23])`).FindString(strings.Replace(page, "Corpora</h2>", "", 1)); found != "" {
		t.Errorf("the report has a p of 0 or an empty section: %q", found)
	}
}
