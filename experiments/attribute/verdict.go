package attribute

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"github.com/isogloss/isogloss/internal/learn/delta"
	"github.com/isogloss/isogloss/pkg/stats"
)

const (
	fewestWords = 5
	// Under this inverseTemperature, held-out passages were told apart no better than by chance.
	minInverseTemperature = 1e-5
	// A threshold that refuses fewer of other authors' texts than this gets a note.
	reliablyRefused = 0.8
)

// verdict ranks the classes for one text.
type verdict struct {
	Text  string
	Words int
	// Ranking holds the classes from the likeliest down, and Probabilities is by class. They hold
	// if the text belongs to one, and are NaN where nothing could calibrate them.
	Ranking       []int
	Probabilities []float64
	// Withheld means that the text gets no label.
	Withheld bool
	Notes    []string
	// Evidence names the features that did most for the first class against the second.
	Evidence []string
	// Likeness is to the first class.
	Likeness  float64
	Threshold delta.Threshold
}

func (v verdict) note() string { return strings.Join(v.Notes, "; ") }

func ranking(scores []float64) []int { return stats.Highest(scores, len(scores), cmp.Compare) }

func (s *attributor) decide(text int, whole passage, fit fitted, w *explainer, impostorScores []float64) verdict {
	words, scores, inverseTemperature := s.asked[text].words, fit.scores(whole), s.calibrator.inverseTemperature(whole.words)
	v := verdict{Text: s.Texts[text], Words: len(words), Likeness: math.NaN()}
	foreign := s.language.foreign(words)
	switch {
	case 0 < len(words) && len(words) < fewestWords:
		v.Notes = []string{fmt.Sprintf("too little evidence: it has fewer than %d words", fewestWords)}
	case foreign:
		v.Notes = []string{"its words are not the corpus's: it seems to be in another language"}
	case scores == nil:
		v.Notes = []string{"too little evidence: it has none of the features"}
	case inverseTemperature < minInverseTemperature:
		v.Notes = []string{"too little evidence: known texts of this length are told apart no better than by chance"}
	}
	if scores == nil {
		scores, inverseTemperature = make([]float64, len(s.Classes)), 0
	} else if foreign {
		inverseTemperature = 0
	}
	v.Ranking, v.Probabilities, v.Withheld = ranking(scores), stats.Softmax(scores, inverseTemperature), v.Notes != nil
	if !v.Withheld {
		v.Likeness, v.Threshold = s.verifier.Verify(words, v.Ranking[0])
		v.verify(s.Classes[v.Ranking[0]], impostorScores)
	}
	if note := s.copyNotes[text]; note != "" {
		v.Notes = append(v.Notes, note)
	}
	v.Withheld = v.Withheld && !s.Closed
	if v.Withheld {
		return v
	}
	if math.IsNaN(inverseTemperature) {
		v.Notes = append(v.Notes, "no probability: the corpus is too small to hold anything out")
	} else if s.calibrator.stretched {
		v.Notes = append(v.Notes, "the probability is rough: too few classes have a second text to hold out")
	}
	v.Evidence = w.topFeatures(fit.rows(whole), v.Ranking[0], v.Ranking[1])
	return v
}

// verify sets the likeness against its threshold, and the likeliest class against any outside authors.
func (v *verdict) verify(label string, impostorScores []float64) {
	note := func(format string, args ...any) { v.Notes = append(v.Notes, fmt.Sprintf(format, args...)) }
	switch t := v.Threshold; {
	case impostorScores != nil && len(impostorScores) == 0:
		v.Withheld = true
		note("too little evidence: it is too short to set against the impostors")
	case impostorScores != nil && impostorScores[v.Ranking[0]] < acceptedScore:
		v.Withheld = true
		note("none of these: the likeliest class, %s, has an impostors' score of %.2f and would need %.2f",
			label, impostorScores[v.Ranking[0]], acceptedScore)
	case t.Unset == "" && v.Likeness < t.Value:
		v.Withheld = true
		note("none of these: its likeness to the likeliest class, %s, is %.2f and would have to be %.2f", label, v.Likeness, t.Value)
	case impostorScores != nil:
	case t.Unset != "":
		note("assumes one of the classes: %s to test that", t.Unset)
	case t.Refused < reliablyRefused:
		note("at this length %.0f%% of texts from none of the classes get a label too", 100*(1-t.Refused))
	}
}
