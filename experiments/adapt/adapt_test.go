package adapt_test

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/isogloss/isogloss/experiments/studytest"
	"github.com/isogloss/isogloss/internal/mt/enginetest"
	"github.com/isogloss/isogloss/internal/testenv"
)

func TestMain(m *testing.M) {
	enginetest.Main()
	os.Exit(m.Run())
}

// The toy engine translates word by word, and knows only that "you" is "vous".
const toySpec = `name: toy
quotations: false
experiments:
  a:
    kind: adapt
    measure: [fr]
    pairs: 60
    rounds: 2
    sizes: [5, 5000, 6000]
    held-out: 0.2
    languages:
      es: {text: absent.tsv}
      fr:
        model: toy
        text: pairs.tsv
        matched: {formal: formal.tsv, informal: informal.tsv}
        general: news.tsv
        rated: news.tsv
        examples: [{source: you see the boat 7, informal: tu vois le bateau 7}]
`

func toyFiles() map[string]string {
	var pairs strings.Builder
	for i := range 150 {
		fmt.Fprintf(&pairs, "you see the boat %[1]d\tvous voyez le bateau %[1]d\nyou see the boat %[1]d\ttu vois le bateau %[1]d\n", i)
		fmt.Fprintf(&pairs, "we see the boat %[1]d\ton voit le bateau %[1]d\nwe hear the boat %[1]d\ton entend le bateau %[1]d\n", i)
	}
	return map[string]string{
		"toy.yaml":     toySpec,
		"pairs.tsv":    pairs.String(),
		"formal.tsv":   "you see it\t[F]vous[/F] le voyez\nsee there\t[F]regardez[/F] là\n",
		"informal.tsv": "you see it\t[F]tu[/F] le vois\nsee there\t[F]regarde[/F] là\n",
		"news.tsv":     "the boat sank near Brest\tle bateau a coulé près de Brest\nwe hear the boat 3\ton entend le bateau 3\n",
	}
}

func enter(t *testing.T, files map[string]string) (requests func(string) []enginetest.Request) {
	requests = enginetest.Use(t)
	studytest.Folder(t, files)
	return requests
}

func isogloss(t *testing.T, status int, line string) (stdout, stderr string) {
	t.Helper()
	got, stdout, stderr := studytest.Command(t, strings.Fields(line)...)
	if got != status {
		t.Fatalf("%s: status %d, want %d\n%s", line, got, status, stderr)
	}
	return stdout, stderr
}

func readTree(t *testing.T, dir string) map[string]string {
	t.Helper()
	files := map[string]string{}
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := os.ReadFile(filepath.Join(dir, name))
		files[name] = string(data)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func wantIn(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("no %q in:\n%s", part, text)
		}
	}
}

func TestAdaptation(t *testing.T) {
	requests := enter(t, toyFiles())
	_, log := isogloss(t, 0, "run toy.yaml --out first")
	tree, rounds := readTree(t, "first"), requests("fine-tune")

	t.Run("scores are those that follow from the toy engine", func(t *testing.T) {
		wantIn(t, tree["a/summary.csv"], "fr,held-out,informal,informal,bleu,100,", "fr,held-out,formal,formal,bleu,100,",
			"fr,held-out,generic,informal,informal,0,", "fr,held-out,informal,informal,informal,1,",
			"fr,matched,generic,informal,m-acc,0,", "fr,matched,informal,informal,m-acc,1,", "fr,matched,informal,informal,coverage,0.5,")
		wantIn(t, tree["tables/a-examples.csv"], "you see the boat 7,vous see the boat 7,vous voyez le bateau 7,tu vois le bateau 7")
		wantIn(t, tree["tables/a-registers.csv"], "fr,matched,informal reference,0.000,")
		wantIn(t, log, "Not measured: es", "Nobody has rated")
		wantIn(t, tree["manifest.json"], `"model:toy": "first"`)
	})
	t.Run("of equal rounds the first is chosen, and a capped size is shown once", func(t *testing.T) {
		for line := range strings.Lines(tree["tables/a-rounds.csv"]) {
			if strings.HasPrefix(line, "fr,informal,") && strings.HasPrefix(line, "fr,informal,1,60,") != strings.Contains(line, "yes") {
				t.Errorf("got %s", line)
			}
		}
		if got := strings.Count(tree["tables/a-sizes.csv"], "fr,informal,"); got != 3 {
			t.Errorf("got %d sizes, want 0, 5 and all", got)
		}
	})
	t.Run("a round that changes no translation gains nothing", func(t *testing.T) {
		wantIn(t, tree["a/later-rounds.csv"], "fr,informal,bleu,0,", "fr,informal,in-register,0,")
	})
	t.Run("each round starts from the last on the same pairs", func(t *testing.T) {
		warm := 0
		for i, round := range rounds {
			if round.Model.Adapted == "" {
				continue
			}
			if warm++; len(round.Pairs) != 60 || !slices.ContainsFunc(rounds[:i], func(r enginetest.Request) bool { return slices.Equal(r.Pairs, round.Pairs) }) {
				t.Errorf("a second round has other pairs: %q", round.Pairs)
			}
		}
		if warm != 3 {
			t.Errorf("%d rounds had a warm start, want one for each register and the control", warm)
		}
	})
	t.Run("no model is validated or tested on a source that any was trained on", func(t *testing.T) {
		trained := map[string]bool{}
		for _, round := range rounds {
			for _, pair := range round.Pairs {
				trained[pair[0]] = true
			}
		}
		for _, batch := range requests("translate") {
			if i := slices.IndexFunc(batch.Texts, func(text string) bool { return trained[text] }); i >= 0 {
				t.Errorf("%q was trained on", batch.Texts[i])
			}
		}
	})
	t.Run("outside sentences and weights stay where git ignores them", func(t *testing.T) {
		wantIn(t, tree["local/a/ratings/fr-sheet.csv"], "Brest")
		wantIn(t, tree["a/local/.gitignore"], "*")
		for name, text := range tree {
			if strings.Contains(text, "Brest") && !strings.HasPrefix(name, "local/") {
				t.Errorf("%s quotes the test set", name)
			}
		}
	})
	t.Run("another cache and number of jobs give the same bytes", func(t *testing.T) {
		t.Setenv("ISOGLOSS_CACHE", t.TempDir())
		isogloss(t, 0, "run toy.yaml --out second --jobs 5")
		if diff := cmp.Diff(tree, readTree(t, "second")); diff != "" {
			t.Error(diff)
		}
	})
	t.Run("one more round repeats none", func(t *testing.T) {
		before := len(requests("fine-tune"))
		isogloss(t, 0, "run toy.yaml --out third --set experiments.a.rounds=3 --set quotations=true")
		if got := len(requests("fine-tune")) - before; got != 3 {
			t.Errorf("%d rounds ran, want 3", got)
		}
		wantIn(t, readTree(t, "third")["a/local/translations/fr-general.csv"], "Brest")
	})
	t.Run("translate takes the saved model, without the cache", func(t *testing.T) {
		t.Setenv("ISOGLOSS_CACHE", t.TempDir())
		if err := os.WriteFile("in.txt", []byte("you see\n"), 0o666); err != nil {
			t.Fatal(err)
		}
		if got, _ := isogloss(t, 0, "translate in.txt --model first/a/local/models/fr-informal"); got != "tu vois\n" {
			t.Errorf("got %q", got)
		}
		_, log := isogloss(t, 2, "translate in.txt --model first/a/local/models/fr-informal --to de")
		wantIn(t, log, "translates en to fr, not en to de")
	})
}

func TestWrongSpecsNameTheirCause(t *testing.T) {
	files := toyFiles()
	files["few.tsv"], files["other.tsv"] = "you row\ttu rames\nyou dive\ttu plonges\n", "you row\t[F]tu[/F] rames\nyou dive\ttu plonges\n"
	enter(t, files)
	for _, c := range []struct {
		set    string
		status int
		want   string
	}{
		{"rounds=0", 2, "rounds"},
		{"learning-rate=0", 2, "above 0"},
		{"held-out=0.5", 2, "below 0.5"},
		{"measure=[fra]", 2, "fr"},
		{"languages.fr.registers=[polite]", 2, "polite"},
		{"languages.fr.registers=[]", 2, "unknown key"},
		{"languages.fr.styles.control=pairs.tsv", 2, "cannot name a style"},
		{"languages.fr.model=./gone", 2, "no model folder"},
		{"languages.fr.model=Helsinki-NLP/opus-mt-en-de", 2, "translates en to de, not en to fr"},
		{"languages.fr.model=missing", 1, "no model called missing"},
		{"languages.fr.text=few.tsv", 1, "give more text"},
		{"languages.fr.matched.formal=few.tsv", 1, "marks no phrase"},
		{"languages.fr.matched.formal=other.tsv", 1, "the same sources"},
	} {
		_, log := isogloss(t, c.status, "run toy.yaml --set experiments.a."+c.set)
		wantIn(t, log, c.want)
	}
}

func TestTheShippedStyleSpecRuns(t *testing.T) {
	enter(t, nil)
	_, log := isogloss(t, 0, "run style")
	wantIn(t, log, "there is no control")
	wantIn(t, readTree(t, "results/style")["tables/table5.csv"], "Nenni,")
}

func TestTheShippedFormalitySpecFindsPairsInEveryLanguage(t *testing.T) {
	testenv.Data(t)
	enter(t, nil)
	isogloss(t, 0, "run formality --out all --only adaptation --set experiments.adaptation.measure=[fr,es,cs,de] "+
		"--set experiments.adaptation.rounds=1 --set experiments.adaptation.sizes=[]")
	tree := readTree(t, "all")
	for _, code := range []string{"fr", "es", "cs", "de"} {
		wantIn(t, tree["tables/table4.csv"], code+",formal,", code+",informal,")
	}
	wantIn(t, tree["manifest.json"], "model:Helsinki-NLP/opus-mt-en-cs")
}

func TestALanguageHasItsOwnEpochsAndSizes(t *testing.T) {
	requests := enter(t, toyFiles())
	isogloss(t, 0, "run toy.yaml --set experiments.a.sizes=[5] --set experiments.a.languages.fr.sizes=[7] --set experiments.a.languages.fr.epochs=4")
	sizes := map[int]bool{}
	for _, request := range requests("fine-tune") {
		if sizes[len(request.Pairs)] = true; request.Epochs != 4 {
			t.Errorf("a round had %d epochs", request.Epochs)
		}
	}
	if sizes[5] || !sizes[7] {
		t.Errorf("trained on %v pairs", sizes)
	}
}
