package usage

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/internal/vectors/shift"
	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/table"
)

// shownWords is the number of words of each pair and kind of evidence that the report shows.
const shownWords = 8

func (x *experiment) addWords(output *results.Output, compared []outcome) {
	file := table.New("corpus", "classes", "method", "word", "neighbour", "score", "rank", "variety", "evidence",
		"p", "p_corrected", "significant", "stability", "similarity", "self_similarity", "overlap_score", "count", "other_count")
	shown := table.New("corpus", "variety", "word", "other variety", "neighbour", "evidence", "score", "p, corrected", "significant", "stability")
	var effects []results.EffectRow
	for _, o := range compared {
		effects = append(effects, o.effects()...)
		for i, f := range o.Findings[:min(len(o.Findings), cmp.Or(x.Top, math.MaxInt))] {
			file.Add(o.corpus.Name, o.classes.String(), x.Method, f.Word, f.Neighbour, table.Fixed(f.Score, 4), i+1, o.classes[f.Side], evidence(f),
				table.Chance(f.P), table.Chance(f.Q), results.Significant(f.Q, x.FDR), x.stability(f), table.Fixed(f.Similarity, 3),
				table.Fixed(f.Self, 3), table.Fixed(o.OverlapScores[i], 2), f.Counts[f.Side], f.Counts[1-f.Side])
		}
		for _, f := range o.shown() {
			shown.Add(o.corpus.Title(), o.classes[f.Side], f.Word, o.classes[1-f.Side], f.Neighbour, evidence(f),
				table.Fixed(f.Score, 2), table.Chance(f.Q), results.Significant(f.Q, x.FDR), x.stability(f))
		}
	}
	output.AddRanking("words.csv", file, "word")
	output.Declare("words.csv", results.Columns{Keys: []string{"corpus", "classes", "method", "word", "neighbour"}, P: "p"})
	results.Effects.Add(output, effects)
	caption := fmt.Sprintf("The score is in standard deviations of the null; significant means a false discovery rate of %v within the pair. "+
		"Evidence is the word's contexts, or its near absence from the other variety. The test is of the word, not of its neighbour.", x.FDR)
	if x.Method == methodPaper {
		caption = "The score is the word's cosine to its neighbour less that to itself, in the first seed. The paper's method tests nothing."
		shown = without(shown, "evidence", "p, corrected", "significant")
	}
	output.AddTable("words", "Where a variety says the word, the other's closest word is the neighbour. "+caption+
		" Stability is the share of seeds that name this neighbour.", shown)
}

// addFinding names the best words that differ in their contexts, and counts the others.
func (x *experiment) addFinding(output *results.Output, compared []outcome) {
	const named = 3
	var shifted []shift.Finding
	tested, absent := 0, 0
	for _, o := range compared {
		if o.significantWords() != nil {
			tested++
		}
		for _, f := range o.Findings {
			if f.Q <= x.FDR && f.Absent {
				absent++
			} else if f.Q <= x.FDR {
				shifted = append(shifted, f)
			}
		}
	}
	if tested == 0 {
		output.Find("The words are ranked, and not tested: none can be said to be used differently.")
		return
	}
	slices.SortStableFunc(shifted, func(a, b shift.Finding) int { return cmp.Compare(b.Score, a.Score) })
	var words []string
	for _, f := range shifted {
		if len(words) < named && !slices.Contains(words, f.Word) {
			words = append(words, f.Word)
		}
	}
	finding := "No word is used in significantly different contexts"
	if shifted != nil {
		finding = fmt.Sprintf("Words used in different contexts: %d, led by %s", len(shifted), strings.Join(words, ", "))
	}
	output.Find(fmt.Sprintf("%s. Words that one class all but lacks: %d. (Pairs of classes: %d; false discovery rate %v in each.)", finding, absent, tested, x.FDR))
}

// effects takes the scores as they are, in standard deviations of the null. Whether a rare
// word gets a score at all depends on the sample.
func (o outcome) effects() []results.EffectRow {
	var effects []results.Effect
	var counts []float64
	for _, f := range o.Findings {
		if !math.IsNaN(f.P) {
			effects = append(effects, results.Effect{Item: f.Word, Value: max(0, f.Score), Error: 1, Freedom: math.Inf(1)})
			counts = append(counts, float64(f.Counts[0]+f.Counts[1]))
		}
	}
	results.MarkRare(effects, counts)
	return results.Strongest(results.Condition{Corpus: o.corpus.Name, Classes: o.classes.String()}, o.Method, effects)
}

// shown returns the best findings of each kind, so that names and topics do not crowd out shifts in context.
func (o outcome) shown() []shift.Finding {
	var best []shift.Finding
	taken := map[bool]int{}
	for _, f := range o.Findings {
		if limit := map[bool]int{false: shownWords, true: shownWords / 2}[f.Absent]; taken[f.Absent] < limit && (!f.Absent || f.Q <= o.FDR) {
			taken[f.Absent]++
			best = append(best, f)
		}
	}
	return best
}

func evidence(f shift.Finding) string {
	if f.Absent {
		return "absence"
	}
	return "contexts"
}

func (x *experiment) stability(f shift.Finding) table.Cell {
	if len(x.Seeds) == 1 {
		return table.Cell{}
	}
	return table.Fixed(f.Stability, 2)
}

func without(t *table.Table, columns ...string) *table.Table {
	for _, column := range columns {
		at := t.Index(column)
		t.Columns = slices.Delete(t.Columns, at, at+1)
		for i, row := range t.Rows {
			t.Rows[i] = slices.Delete(row, at, at+1)
		}
	}
	return t
}
