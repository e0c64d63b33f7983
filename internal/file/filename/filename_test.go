package filename

import (
	"strings"
	"testing"
	"unicode/utf8"
)

// The rules are those of Microsoft's "Naming Files, Paths, and Namespaces".
func TestOnlyNamesThatSomeSystemRefusesAreChanged(t *testing.T) {
	for _, name := range []string{"POS.csv", "aux-scores.csv", "auxiliary", "com10", "é+ß.tar.gz"} {
		if got := Portable(name); got != name {
			t.Errorf("%q became %q", name, got)
		}
	}
	for _, name := range []string{"aux", "AUX.csv.gz", "Com1.txt", "lpt²", "nul .txt", "a:b.csv", "why?", "end.", strings.Repeat("é", 150) + ".svg"} {
		got := Portable(name)
		if got == name || Portable(got) != got || !utf8.ValidString(got) {
			t.Errorf("%q became %q", name, got)
		}
	}
}

func TestNamesThatSomeSystemConfusesAreKeptApart(t *testing.T) {
	for _, pair := range [][2]string{{"POS.png", "pos.png"}, {"caf\u00e9", "cafe\u0301"}, {"ΟΔΟΣ", "οδος"}, {"ILIK", "ılık"}, {"same", "same"}} {
		folder := Folder{}
		first, second := folder.Take(pair[0]), folder.Take(pair[1])
		if first != pair[0] || second == pair[1] {
			t.Errorf("%q became %q and %q", pair, first, second)
		}
	}
}
