package starter

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"github.com/isogloss/isogloss/internal/corpus/files"
	"github.com/isogloss/isogloss/pkg/corpus"
	"github.com/isogloss/isogloss/pkg/spec"
)

func look(t *testing.T, table string) *Draft {
	path := filepath.Join(t.TempDir(), "My texts.csv")
	if err := os.WriteFile(path, []byte(table), 0o600); err != nil {
		t.Fatal(err)
	}
	draft, err := Look(os.DirFS("../../../configs"), files.Options{}, path)
	if err != nil {
		t.Fatal(err)
	}
	return draft
}

func TestGuessesTheLanguage(t *testing.T) {
	lists, err := functionWords(os.DirFS("../../../configs"))
	if err != nil {
		t.Fatal(err)
	}
	for text, want := range map[string]string{
		"The boat left the harbour before dawn, and nobody on board knew where it was going.":        "en",
		"Le bateau a quitté le port avant l’aube, et personne à bord ne savait où il allait.":        "fr",
		"El barco salió del puerto antes del alba, y nadie a bordo sabía adónde iba.":                "es",
		"Das Boot verließ den Hafen vor Tagesanbruch, und niemand an Bord wusste, wohin es fuhr.":    "de",
		"La barca lasciò il porto prima dell'alba, e nessuno a bordo sapeva dove stesse andando.":    "und",
		"De boot verliet de haven voor zonsopgang, en niemand aan boord wist waar hij naartoe ging.": "und",
		"Лодка покинула гавань до рассвета.":                                                         "und",
	} {
		if got := guessLanguage(&corpus.Corpus{Texts: []corpus.Text{{Sentences: []string{text}}}}, lists); got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}

func TestSpecLeavesOutAClassTooSmall(t *testing.T) {
	draft := look(t, "label;text\nC++;a\nC++;b\nall, or none;c\nall, or none;d\nlone;e\n")
	text, err := draft.Spec(filepath.Dir(draft.Roots[0].Path))
	if err != nil || draft.Check() != nil {
		t.Fatal(err, draft.Check())
	}
	root, err := spec.Parse("s.yaml", bytes.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	got := []string{root.At("name").Text(), root.At("corpora").At("main").At("path").Text()}
	for _, class := range root.At("experiments").At("scores").At("classes").Item(0).Items() {
		got = append(got, class.Text())
	}
	if want := []string{"My-texts", "My texts.csv", "C++", "all, or none"}; !slices.Equal(got, want) {
		t.Errorf("got %q from\n%s", got, text)
	}
}

func TestNothingToCompareNamesTheRemedy(t *testing.T) {
	err := look(t, "label,text\nA,a\nB,b\nB,c\n").Check()
	if err == nil || !strings.Contains(err.Error(), "fewer than two classes have more than one text") {
		t.Errorf("got %v", err)
	}
}

func TestAnyTextSurvivesAsAValue(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		want := rapid.OneOf(rapid.String(), rapid.SampledFrom([]string{"null", "~", "a: b", "#1", "no", "..."})).Filter(utf8.ValidString).Draw(t, "text")
		root, err := spec.Parse("s.yaml", strings.NewReader(fmt.Sprintf("a: %s  # note\nb: [%[1]s]\n", quote(want))))
		if err != nil || root.At("a").Text() != want || root.At("b").Item(0).Text() != want {
			t.Fatalf("%s: %v", quote(want), err)
		}
	})
}
