package register

import (
	"fmt"
	"math"
	"testing"

	"github.com/isogloss/isogloss/internal/file/textfile"
	"github.com/isogloss/isogloss/internal/testenv"
)

// accuracy labels CoCoA-MT's formal and informal test references. A mixed segment counts as both.
func accuracy(t *testing.T, set, language string, register Label, withSource bool) (precision, recall float64) {
	t.Helper()
	read := func(ending string) []string {
		lines, err := textfile.ReadLines(testenv.Data(t, "cocoa-mt/test", fmt.Sprintf("formality-control.test.en-%s.%s", language, ending)), "")
		if err != nil {
			t.Fatal(err)
		}
		return lines
	}
	rules, sources, found := shipped(t, set, language), read("en"), map[Label]float64{}
	if !withSource {
		clear(sources)
	}
	for _, truth := range []Label{Formal, Informal} {
		for i, target := range read(string(truth) + "." + language) {
			if label := rules.Label(sources[i], target); label == register || label == Mixed {
				found[truth]++
			}
		}
	}
	precision, recall = found[register]/(found[Formal]+found[Informal]), found[register]/float64(len(sources))
	t.Logf("%s %s %s, source %v: precision %.3f, recall %.3f", set, language, register, withSource, precision, recall)
	return precision, recall
}

type accuracyCase struct {
	language          string
	register          Label
	precision, recall float64
}

// The figures come from an independent implementation of the paper's Table 1.
func TestPaperRulesOnCoCoA(t *testing.T) {
	for _, want := range []accuracyCase{{"fr", Informal, 0.993, 0.977}, {"fr", Formal, 0.982, 0.995}, {"es", Informal, 1, 0.700}, {"es", Formal, 0.832, 0.223}} {
		precision, recall := accuracy(t, PaperRules, want.language, want.register, true)
		if math.Abs(precision-want.precision) > 0.01 || math.Abs(recall-want.recall) > 0.01 {
			t.Errorf("want %v", want)
		}
	}
}

// These references judge the rules; develop rules on CoCoA-MT's training files instead.
func TestDefaultRulesOnCoCoA(t *testing.T) {
	for _, least := range []accuracyCase{
		{"fr", Formal, 0.97, 0.97}, {"fr", Informal, 0.97, 0.97},
		{"de", Formal, 0.97, 0.85}, {"de", Informal, 0.97, 0.85},
		{"es", Formal, 0.97, 0.45}, {"es", Informal, 0.97, 0.85},
	} {
		if precision, recall := accuracy(t, DefaultRules, least.language, least.register, true); precision < least.precision || recall < least.recall {
			t.Errorf("want at least %v", least)
		}
		if precision, _ := accuracy(t, DefaultRules, least.language, least.register, false); precision < least.precision {
			t.Errorf("want a precision of %v without the source too", least.precision)
		}
	}
}
