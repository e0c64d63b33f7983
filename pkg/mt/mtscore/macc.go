package mtscore

import (
	"errors"
	"slices"
	"strings"
)

const phraseStart, phraseEnd = "[F]", "[/F]"

// MAcc counts for matched accuracy (Nădejde et al. 2022). The two references translate
// each segment in the wanted register and in the other one, with the phrases that
// differ marked [F]…[/F]. A segment counts if it matches a phrase of only one of them.
func MAcc(hypotheses, wanted, other []string) (Counts, error) {
	if err := checkAligned(hypotheses, wanted, other); err != nil {
		return Counts{}, err
	}
	if !Annotated(wanted) || !Annotated(other) {
		return Counts{}, errors.New("M-Acc needs references whose register phrases are marked [F]like this[/F], and one has none")
	}
	rows, tokens := newRows(len(hypotheses), 3), map[string]bool{}
	for i, row := range rows {
		clear(tokens)
		for token := range strings.SplitSeq(strings.TrimSpace(hypotheses[i]), " ") {
			tokens[token] = true
		}
		inWanted, inOther := matchesPhrase(tokens, wanted[i]), matchesPhrase(tokens, other[i])
		switch {
		case inWanted && !inOther:
			row[0] = 1
		case inOther && !inWanted:
			row[1] = 1
		}
		row[2] = 1
	}
	return Counts{Metric: MetricMAcc, References: 2, Rows: rows}, nil
}

// Coverage turns the counts of M-Acc into those of the share of segments that it judges.
func Coverage(matched Counts) Counts {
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
	plain := make([]string, len(reference))
	for i, segment := range reference {
		plain[i] = marks.Replace(segment)
	}
	return plain
}

func matchesPhrase(tokens map[string]bool, reference string) bool {
	missing := func(token string) bool { return !tokens[token] }
	for {
		_, rest, _ := strings.Cut(reference, phraseStart)
		phrase, after, found := strings.Cut(rest, phraseEnd)
		if !found {
			return false
		}
		if !slices.ContainsFunc(strings.Split(phrase, " "), missing) {
			return true
		}
		reference = after
	}
}
