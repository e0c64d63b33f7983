package source_test

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/isogloss/isogloss/pkg/corpus"
	"github.com/isogloss/isogloss/pkg/spec"
	"github.com/isogloss/isogloss/pkg/spec/input"
	"github.com/isogloss/isogloss/pkg/study/source"
)

func open(dir, section string, added ...source.Source) (*source.Corpus, error) {
	node, err := spec.Parse("s.yaml", strings.NewReader(section))
	if err != nil {
		return nil, err
	}
	env := &source.Environment{Inputs: &input.Resolver{Base: dir}, Log: io.Discard}
	if err := env.Open(context.Background(), node, append(source.Sources(), added...)); err != nil {
		return nil, err
	}
	return env.Corpora[0], nil
}

func folder(t *testing.T, files map[string]string) string {
	dir := t.TempDir()
	for name, content := range files {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

// A source decodes its keys and provides texts. They get the typography of all corpora.
func ExampleSource() {
	greetings := source.Source{Keys: []string{"greeting"}, Open: func(_ context.Context, d *source.Declaration) error {
		var options struct {
			Greeting string `yaml:"greeting"`
		}
		err := d.Decode(&options)
		d.Provide(options, &corpus.Corpus{Texts: []corpus.Text{{ID: "1", Label: "North", Sentences: []string{options.Greeting}}}})
		return err
	}}
	c, _ := open(".", "main: {greeting: ‘Hello’, language: en}", greetings)
	texts, _ := c.Load(context.Background())
	fmt.Println(c.Classes, texts.Sentences())
	// Output: [North] ["Hello"]
}

func TestACorpusStandsForItsTextsAndHowTheyAreCounted(t *testing.T) {
	dir := folder(t, map[string]string{"a.csv": "label,text\nA,‘Té’\n", "b.csv": "text;label\r\n'T\xe9';A\r\n", "c.csv": "label,text\nB,'Té'\n", "x.txt": "Who?"})
	key := func(keys string) string {
		c, err := open(dir, "m: {language: en, "+keys+"}")
		if err != nil {
			t.Fatal(err)
		}
		data, _ := json.Marshal(c)
		return string(data)
	}
	for keys, same := range map[string]bool{"path: {path: b.csv, encoding: latin1}": true, "path: a.csv, disputed: x.txt": true,
		"path: c.csv": false, "path: a.csv, case: keep": false, "path: a.csv, borders: spaces": false, "path: a.csv, typography: keep": false} {
		if (key(keys) == key("path: a.csv")) != same {
			t.Errorf("%s: the same key is not %v", keys, same)
		}
	}
}

func TestDisputedTextsStayOutOfLoad(t *testing.T) {
	dir := folder(t, map[string]string{"a.csv": "label,text\nA,a\n", "x.txt": "Who?"})
	for _, keys := range []string{"path: a.csv", "synthetic: {speakers: 1}"} {
		c, err := open(dir, "m: {language: en, disputed: x.txt, "+keys+"}")
		if err != nil {
			t.Fatal(err)
		}
		own, _ := c.Load(t.Context())
		extended, _ := c.Extended(c.Disputed).Load(t.Context())
		if slices.Contains(own.Sentences(), "Who?") || !slices.Equal(extended.Sentences(), append(own.Sentences(), "Who?")) {
			t.Errorf("%s: %d and %d sentences", keys, len(own.Sentences()), len(extended.Sentences()))
		}
	}
}

func TestMistakesNameTheirKey(t *testing.T) {
	dir := folder(t, map[string]string{"a.csv": "label,text,year\nA,a,1850\n"})
	for keys, want := range map[string]string{
		"test: a.csv":                                           "either `path`, or `train`",
		"path: a.csv, separator: ab":                            "a separator is one character",
		"path: a.csv, case: kept":                               "keep",
		"path: a.csv, label: {bins: [1]}":                       "label needs a field",
		"path: a.csv, where: {year: {}}":                        "year needs a value",
		"path: a.csv, where: {yaer: 1850}":                      `no column is named "yaer"`,
		"path: a.csv, metadata: {key: id}":                      "path needs the name of a file",
		"path: {path: a.csv, encoding: ansi}":                   `unknown encoding "ansi"`,
		"path: a.csv, label: {field: year, bins: [1890, 1870]}": "1870 is out of order",
		"path: a.csv, where: {year: {from: soon}}":              `"soon" is neither a number`,
	} {
		if _, err := open(dir, "m: {language: en, "+keys+"}"); err == nil || !strings.HasPrefix(err.Error(), "s.yaml:1: ") || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", keys, err, want)
		}
	}
}

func TestATestCorpusTakesTheTrainingCorpusSpellingOfAGroup(t *testing.T) {
	dir := folder(t, map[string]string{"a.csv": "label,group,text\nA,kim lee,a\n", "b.csv": "label,group,text\nA,Kim Lee,b\n"})
	for keys, want := range map[string]string{"": "kim lee", ", match-case: true": "Kim Lee"} {
		trained, errA := open(dir, "a: {path: a.csv, language: en"+keys+"}")
		tested, errB := open(dir, "b: {path: b.csv, language: en}")
		if errA != nil || errB != nil {
			t.Fatal(errA, errB)
		}
		if both, err := trained.TestedOn(tested).Load(context.Background()); err != nil || both.Texts[1].Group != want {
			t.Errorf("got %v, %v", both, err)
		}
	}
}
