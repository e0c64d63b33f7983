package spec

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

type options struct {
	Labels []string `yaml:"labels"`
	Folds  int      `yaml:"folds"`
	Cut    struct {
		Tokens  int  `yaml:"tokens"`
		Shuffle bool `yaml:"shuffle"`
	} `yaml:"cut"`
	Later *Node `yaml:"later"`
}

func decode(text string, overrides ...string) (*Node, *options, error) {
	root, err := Parse("s.yaml", strings.NewReader(text))
	if err != nil {
		return nil, nil, err
	}
	for _, override := range overrides {
		if err := root.Set(override); err != nil {
			return nil, nil, err
		}
	}
	decoded := &options{Folds: 10}
	return root, decoded, root.Decode(decoded)
}

func TestResolvedHasDefaultsOverridesAndLabelsAsWritten(t *testing.T) {
	root, decoded, err := decode("\ufefflabels: [no, null, 007, C++]\r\nlater: &a {tokens: 5}\r\ncut: {<<: *a}\r\n", "cut.tokens=010")
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff([]string{"no", "null", "007", "C++"}, decoded.Labels); diff != "" || decoded.Cut.Tokens != 10 {
		t.Errorf("decoded %+v", decoded)
	}
	resolved, err := root.Resolved()
	if err != nil {
		t.Fatal(err)
	}
	want := "labels: [no, null, 007, C++]\nlater:\n  tokens: 5\ncut:\n  tokens: 010\n  shuffle: false\nfolds: 10\n"
	if diff := cmp.Diff(want, string(resolved)); diff != "" {
		t.Error(diff)
	}
}

func TestMistakesGiveLineAndRemedy(t *testing.T) {
	bomb := "a0: &a0 [x, x, x, x, x, x, x, x]\n"
	for i := range 9 {
		bomb += fmt.Sprintf("a%d: &a%[1]d [%s]\n", i+1, strings.Repeat(fmt.Sprintf("*a%d, ", i), 8))
	}
	for text, want := range map[string]string{
		"labels: a\nfold: 3":         `s.yaml:2: unknown key "fold"; did you mean "folds"?`,
		"cut:\n  Tokens: 3":          `s.yaml:2: unknown key "Tokens"; did you mean "tokens"?`,
		"folds: 2.5":                 "s.yaml:1: folds must be a whole number",
		"folds: 1\nfolds: 2":         `s.yaml:2: the key "folds" stands twice`,
		"cut:\n\ttokens: 1":          "not tabs",
		"folds: 1\ncut: {a: Why?}":   "s.yaml:2: did not find expected ','",
		"folds: 1\ncut: a: b":        "s.yaml:2: mapping values",
		"folds: 1\n---\nfolds: 2":    "a second YAML document",
		"labels: caf\xe9":            "save the file as UTF-8",
		"later: &a [*a]":             "nested more than",
		"":                           "key: value",
		bomb:                         "once aliases are expanded",
		strings.Repeat("#", 1<<20+1): "limit of 1 MiB",
	} {
		if _, _, err := decode(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.30q gave %v, want %q", text, err, want)
		}
	}
	if _, _, err := decode("folds: 1", "cut.token=1"); err == nil || !strings.HasPrefix(err.Error(), "--set cut.token=1: unknown key") {
		t.Errorf("a wrong override gave %v", err)
	}
}

func FuzzResolvedParsesAgain(f *testing.F) {
	f.Add("labels: [a, 'b: c']\nlater: &a {x: [1, ~]}\ncut: {tokens: 3}")
	f.Fuzz(func(t *testing.T, text string) {
		root, first, err := decode(text)
		if err != nil {
			return
		}
		resolved, err := root.Resolved()
		if err != nil {
			return
		}
		again, err := Parse("resolved", bytes.NewReader(resolved))
		if err != nil {
			t.Fatalf("%v in %q", err, resolved)
		}
		var second options
		if err := again.Decode(&second); err != nil || first.Folds != second.Folds || first.Cut != second.Cut {
			t.Fatalf("%q resolved to %q: %v", text, resolved, err)
		}
	})
}

func FuzzSet(f *testing.F) {
	f.Add("cut.tokens=[1, {a: b}]")
	f.Fuzz(func(t *testing.T, override string) {
		if _, _, err := decode("folds: 2", override); err != nil && !strings.HasPrefix(err.Error(), "--set ") {
			t.Fatalf("%q is not blamed in: %v", override, err)
		}
	})
}

func TestSetReachesEveryKeyAndKeepsItsValue(t *testing.T) {
	const text = "corpora: {v1.0: {path: a}}\nmodels: [svm, {kind: cnn, name: deep}]\ntop_features: 1"
	for override, want := range map[string]string{
		"corpora.v1.0.path=C# #2":  "corpora: {v1.0: {path: C# #2}}",
		"corpora.v1.0.path=#tags":  "{path: #tags}",
		"models.svm.c=2":           "[{kind: svm, c: 2}, ",
		"models.deep.pool=0":       "name: deep, pool: 0}",
		"models.1=delta":           "[delta, {",
		"top-features=[a#b, '#c']": "top_features: [a#b, #c]}",
	} {
		root, err := Parse("s", strings.NewReader(text))
		if err == nil {
			err = root.Set(override)
		}
		if err != nil || !strings.Contains(root.String(), want) {
			t.Errorf("%s gives %v, %v", override, root, err)
		}
	}
}

func TestTheResolvedSpecIgnoresLaterChangesButNotNotes(t *testing.T) {
	root, _ := Parse("s", strings.NewReader("min_count: 3"))
	options := struct {
		MinCount int `yaml:"min-count"`
		Seed     int `yaml:"seed"`
		Top      int `yaml:"top"`
	}{Seed: 1}
	err := root.Decode(&options)
	options.Seed = 2
	root.Note("top", 7)
	root.Note("min-count", 9)
	if resolved, _ := root.Resolved(); err != nil || options.MinCount != 3 || string(resolved) != "min-count: 3\nseed: 1\ntop: 7\n" {
		t.Errorf("%s: %v", resolved, err)
	}
	twice, _ := Parse("s", strings.NewReader("min_count: 3\nmin-count: 4"))
	if err := twice.Decode(&options); err == nil {
		t.Error("one key was taken twice")
	}
	if err := root.Errorf("reading: %w", io.ErrUnexpectedEOF); !errors.Is(err, io.ErrUnexpectedEOF) {
		t.Error("the cause is lost")
	}
}

func TestARangeHoldsForFractionsToo(t *testing.T) {
	for text, valid := range map[string]bool{"0.5": true, "2.5": true, "0.4": false, "2.6": false, "1e1": false} {
		var o struct {
			Rate float64 `yaml:"rate" range:"0.5,2.5"`
		}
		err := new(Node).With(map[string]any{"rate": text}).Decode(&o)
		if (err == nil) != valid || !valid && !strings.Contains(err.Error(), "from 0.5 to 2.5") {
			t.Errorf("rate %s: %v", text, err)
		}
	}
}
