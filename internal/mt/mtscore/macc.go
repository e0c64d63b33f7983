package mtscore

import (
	"errors"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/internal/lists"
)

const phraseStart, phraseEnd = "[F]", "[/F]"

// mAcc counts for matched accuracy (Nădejde et al. 2022). The two references translate
// each segment in the wanted register and in the other one, with the phrases that
// differ marked [F]…[/F]. A segment counts if it matches a phrase of only one of them.
// In text without spaces a phrase matches as a substring, as with the IWSLT scorer's -nd.
func (t TestSet) mAcc(hypotheses, wanted, other []string) (Counts, error) {
	if err := checkAligned(hypotheses, wanted, other); err != nil {
		return Counts{}, err
	}
	if !Annotated(wanted) || !Annotated(other) {
		return Counts{}, errors.New("M-Acc needs references whose register phrases are marked [F]like this[/F], and one has none")
	}
	counts := Counts{Metric: MetricMAcc, References: 2, Rows: newRows(len(hypotheses), 3)}
	if tokenizerOf(t.Language) != "" || spacingOf(tokensNone, Unannotated(wanted)).uncut() {
		counts.Tokenizer = tokensChar
	}
	for i, row := range counts.Rows {
		occurs := matcher(strings.TrimSpace(hypotheses[i]), counts.Tokenizer == tokensChar)
		inWanted, inOther := matchesPhrase(occurs, wanted[i]), matchesPhrase(occurs, other[i])
		row[0], row[1], row[2] = one(inWanted && !inOther), one(inOther && !inWanted), 1
	}
	return counts, nil
}

func matcher(hypothesis string, bySubstring bool) func(phrase string) bool {
	if bySubstring {
		return func(phrase string) bool { return strings.Contains(hypothesis, phrase) }
	}
	tokens := map[string]bool{}
	for token := range strings.SplitSeq(hypothesis, " ") {
		tokens[token] = true
	}
	return func(phrase string) bool {
		return !slices.ContainsFunc(strings.Split(phrase, " "), func(token string) bool { return !tokens[token] })
	}
}

// coverage turns the counts of M-Acc into those of the share of segments that it judges.
func coverage(matched Counts) Counts {
	matched.Metric = MetricCoverage
	return matched
}

// Annotated reports whether any segment has a marked phrase.
func Annotated(reference []string) bool {
	return slices.ContainsFunc(reference, func(segment string) bool { return strings.Contains(segment, phraseEnd) })
}

// Unannotated returns a reference without its marks, fit for BLEU and chrF.
func Unannotated(reference []string) []string {
	marks := strings.NewReplacer(phraseStart, "", phraseEnd, "")
	return lists.Map(reference, marks.Replace)
}

func matchesPhrase(occurs func(phrase string) bool, reference string) bool {
	for {
		_, rest, _ := strings.Cut(reference, phraseStart)
		phrase, after, found := strings.Cut(rest, phraseEnd)
		if !found {
			return false
		}
		if occurs(phrase) {
			return true
		}
		reference = after
	}
}
