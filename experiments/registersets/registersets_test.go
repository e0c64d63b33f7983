package registersets_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/isogloss/isogloss/experiments/studytest"
	"github.com/isogloss/isogloss/internal/testenv"
	"github.com/isogloss/isogloss/pkg/results"
)

func specWith(options string) string {
	return "name: test\nexperiments:\n  x: {kind: register-sets, " + options + "}\n"
}

func sources(t *testing.T, tree *results.Tree, set string) (sources []string) {
	t.Helper()
	data, err := tree.Read("local/x/fr/" + set + ".tsv")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(data)) {
		source, _, _ := strings.Cut(line, "\t")
		sources = append(sources, source)
	}
	slices.Sort(sources)
	return sources
}

func TestRegistersShareOneSplit(t *testing.T) {
	var pairs strings.Builder
	for i := range 200 {
		fmt.Fprintf(&pairs, "Row %d.\tRamez %[1]d.\nRow %[1]d.\tTu rames %[1]d.\nRow %[1]d.\tRamez %[1]d.\nOar %[1]d.\tRame %[1]d\n", i)
	}
	studytest.Folder(t, map[string]string{"pairs.tsv": pairs.String(), "held.en": "row 7\n", "s.yaml": specWith("languages: {fr: pairs.tsv}, exclude: held.en")})
	tree := studytest.Run(t, "s.yaml")
	studytest.Rows(t, tree, "x/yields.csv", "register=formal", "found=400", "excluded=2", "duplicates=199", "crossing=0", "surplus=0")
	studytest.Rows(t, tree, "x/yields.csv", "register=neutral", "found=200", "train=")
	var all []string
	for _, part := range []string{"train", "validation", "test"} {
		formal := sources(t, tree, "formal."+part)
		studytest.Rows(t, tree, "x/yields.csv", "register=formal", fmt.Sprintf("%s=%d", part, len(formal)))
		if all = append(all, formal...); !slices.Equal(formal, sources(t, tree, "informal."+part)) {
			t.Errorf("the registers' %s sets have different sources", part)
		}
	}
	if slices.Sort(all); len(all) != 199 || len(slices.Compact(all)) != 199 {
		t.Errorf("the parts have %d sources, want 199 distinct ones", len(all))
	}

	capped := studytest.Run(t, "s.yaml", "--set", "experiments.x.most-held-out=5")
	train := sources(t, capped, "formal.train")
	studytest.Rows(t, capped, "x/yields.csv", "register=formal", "test=5", fmt.Sprint("surplus=", 199-10-len(train)))
	if len(sources(t, capped, "formal.test")) != 5 || !slices.Equal(train, sources(t, tree, "formal.train")) {
		t.Error("the cap must cut the test set and leave the training set as it is")
	}
	if quoting := studytest.Run(t, "s.yaml", "--set", "quotations=true"); !quoting.Has("x/fr/formal.train.tsv") {
		t.Errorf("with quotations it wrote %q", quoting.Names())
	}
}

// The figures come from an independent implementation of the paper's Table 1, and count mixed pairs twice.
func TestPaperRulesYieldOnTatoeba(t *testing.T) {
	testenv.Data(t)
	const czech = "dataset:tatoeba-test/ces-eng/tatoeba-test-v2021-08-07"
	studytest.Folder(t, map[string]string{"s.yaml": specWith(`rules: paper, languages: {fr: "dataset:manythings/fra-eng.zip", ` +
		`es: "dataset:manythings/spa-eng.zip", cs: {source: "` + czech + `.eng", target: "` + czech + `.ces"}}`)})
	tree := studytest.Run(t, "s.yaml")
	found := func(language, register string) float64 {
		return studytest.Rows(t, tree, "x/yields.csv", "language="+language, "register="+register)[0]["found"].Float()
	}
	for key, want := range map[string]float64{"fr informal": 25011, "fr formal": 25782, "es informal": 8913, "es formal": 1271, "cs formal": 257} {
		language, register, _ := strings.Cut(key, " ")
		if got := found(language, register) + found(language, "mixed"); got != want {
			t.Errorf("%s yields %v, want %v", key, got, want)
		}
	}
}

func TestMistakes(t *testing.T) {
	for options, want := range map[string]string{
		"":                             "s.yaml:3: languages needs parallel text",
		"languages: {it: a}":           "one of cs, de, es, fr",
		"languages: {fr: {source: a}}": "both source and target",
		"languages: {fr: a}, test: 10": "shares such as 0.1",
		"languages: {fr: a}, registers: [formel]": `"formel"`,
		"languages: {fr: a}, rules: {es: paper}":  "not under languages",
		"languages: {fr: a}":                      "`columns: [2, 1]`",
	} {
		studytest.Folder(t, map[string]string{"a": "Tu rames.\tYou row.\nRamez.\tRow.\n", "s.yaml": specWith(options)})
		if status, _, log := studytest.Command(t, "run", "s.yaml"); status == 0 || !strings.Contains(log, want) {
			t.Errorf("%q gave status %d and %q, want %q", options, status, log, want)
		}
	}
}
