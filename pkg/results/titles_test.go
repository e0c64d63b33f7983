package results

import (
	"strings"
	"testing"

	"github.com/isogloss/isogloss/pkg/table"
)

func TestTitlesReplaceNamesAndNothingElse(t *testing.T) {
	titles := Titles{Corpora: map[string]string{"en": "English", "fr": "French", "main": ""},
		Features: map[string]string{"pos": "tags", "a, b": "both"}, Classes: []string{"A", "B", "C", "C++", "D", "E"},
		holds: map[string]string{"corpora": "corpus"}}
	for named, want := range map[string]string{
		"corpus,features\nen,pos\nfr,\"pos, svm\"\nen,\"a, b [top 9]\"\n": "corpus,features\nEnglish,tags\nFrench,\"tags, svm\"\nEnglish,both [top 9]\n",
		"corpora\nen ~ fr\n\"en, tested on fr\"\n":                        "corpora\nEnglish and French\n\"English, tested on French\"\n",
		"corpus,A+B+C,A+B+C+D\nmain,1,2\n":                                "A+B+C,A to D (4 classes)\n1,2\n",
		"corpus,x\n\"main, tested on dev\",1\n":                           "corpus,x\ntested on dev,1\n",
		"features\n\"pos, the\"\n\"of, and\"\n":                           "",
		"word,classes\npos,A+B+C++\n":                                     "",
		"classes\nA+B+C+E\nA+B+D+E\n":                                     "",
	} {
		read, err := table.ReadCSV(strings.NewReader(named))
		if err != nil {
			t.Fatal(err)
		}
		if want == "" {
			want = named
		}
		if got := string(titles.Table(read).CSV()); got != want {
			t.Errorf("%q became %q, want %q", named, got, want)
		}
	}
}
