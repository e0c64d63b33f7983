package feature_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestSignsAndCategoriesOfWordLists(t *testing.T) {
	const legend = "%\n01\tcalm (Calm words)\n2 deep water\n%\n"
	for name, c := range map[string]struct{ text, list, want string }{
		"signs":     {"Fine 🌊🌊 ☀ ;) :D so fine👍🏽! Note:Do", "🌊, ☀️\n;)\n-----\n:D; fine 👍\n!\n", "!=1 :D=1 ;)=1 fine 👍=1 ☀️=1 🌊=2"},
		"addresses": {"The oar: www.example.org/the/oar, the@example.org", "the\n", "the=1"},
		"categories": {"Still, 2 stiller seas. Sea legs, a sea. Legs.", legend + "still*\t1\nstill\t1\t2\nsea* 2\nsea legs\t01\n",
			"calm=3 deep water=3"},
		"a sign with a star":  {"so :* and :) then", ":*\n:)\n", ":)=1 :*=1"},
		"Snowball's comments": {"the oar of a boat :|", " | a boat\nthe   | article\nof\n:|\n", ":|=1 of=1 the=1"},
		"rows of words":       {"a b 2 3", "a, b\nc, 2\n3, d\n", "2=1 3=1 a=1 b=1"},
		"frequencies":         {"a", "word,count\nthe,523\noar,12\n", "l.dic is a table"},
		"tags":                {"a", "calm\tjoy\nsun\tjoy\nsea\tjoy\n", "l.dic is a table"},
		"no such category":    {"a", legend + "sea\t3\n", "l.dic:5: the category 3 is not among"},
		"a condition":         {"a", legend + "like\t(2)1/2\n", "l.dic:5: write a word or a phrase"},
	} {
		dir := t.TempDir()
		for file, content := range map[string]string{"t.txt": c.text, "l.dic": c.list} {
			if err := os.WriteFile(filepath.Join(dir, file), []byte(content), 0o600); err != nil {
				t.Fatal(err)
			}
		}
		got, err := count(dir, "corpora: {c: {path: t.txt, language: en}}\nfeatures: {f: {lexicon: l.dic}}")
		if got != c.want && (err == nil || !strings.Contains(fmt.Sprint(err), c.want)) {
			t.Errorf("%s: got %s, %v; want %s", name, got, err, c.want)
		}
	}
}
