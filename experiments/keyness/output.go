package keyness

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/internal/study/covariate"
	"github.com/isogloss/isogloss/pkg/chart"
	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/table"
)

// perTokens is the base of the rates in the results.
const perTokens = 10_000

// tables are the experiment's tables while they are being filled.
type tables struct{ overview, keys, quotes, covariates *table.Table }

// output joins the surveys' rankings at a path.
func (o *options) output(all []findings, path string, rankings []string) (output results.Output, err error) {
	t := tables{
		overview:   table.New("corpus", "features", "first", "second", "counted", "divergence", "significant", "key by G² alone"),
		keys:       table.New("corpus", "features", "more in", "than in", "feature", "rate", "other rate", "log-odds", "G²", "Zeta", "p, corrected"),
		quotes:     table.New("corpus", "features", "feature", "class", "text", "before", "match", "after"),
		covariates: table.New("corpus", "features", "first", "second", "held constant", "significant with", "without", "only without"),
	}
	var effects []results.EffectRow
	var numerals []string
	for _, f := range all {
		output.Warn(f.Warnings...)
		output.Note(f.Notes...)
		for _, c := range f.Comparisons {
			t.addShown(f, c)
			effects, numerals = append(effects, c.Effects...), append(numerals, c.Numerals...)
		}
		if err := o.addShifts(&output, f); err != nil {
			return output, err
		}
	}
	if len(t.overview.Rows) == 0 {
		return output, errors.New("no feature occurs in the compared classes; check the word lists and the corpus's language")
	}
	if err := output.AddStoredRanking(path, o.newRanking().Columns, "feature", rankings, numerals); err != nil {
		return output, err
	}
	output.Declare(rankingFile, results.Columns{Keys: []string{"corpus", "features", "classes", "first", "second", "feature"}, P: "p",
		Sides:   [2]string{"first_rate", "second_rate"},
		Phrases: map[string]string{"": "rate per 10,000", "classes": "", "first": "", "second": ""}})
	results.Effects.Add(&output, effects)
	o.addFinding(&output, all)
	output.AddTable("overview", fmt.Sprintf("How far two sides' frequencies lie apart (Jensen–Shannon divergence, in bits), and the number of features that differ at a false discovery rate of %v. "+
		"The last column counts G² above %v, the customary threshold, which takes every token as independent.", o.FDR, customaryG2), t.overview)
	if len(t.keys.Rows) > 0 {
		output.AddTable("keys", fmt.Sprintf("The significant features that rank highest by %s. Rates are per %d words, characters or tags. "+
			"Zeta is the share of one side's segments that have the feature, less the other's.", o.Measure, perTokens), t.keys)
	}
	if o.controlled {
		output.AddTable("covariates", "The number of key features with and without the covariates, and the strongest of those that they explain away "+
			"or leave unsure. The rates in the other tables are those of whole classes.", t.covariates)
	}
	if len(t.quotes.Rows) > 0 {
		output.AddTable("concordance", "The key features in use, in the class that favours them. The lines are a random sample.", t.quotes)
	}
	return output, nil
}

// addFinding says how many comparisons have key features, and names the surest.
func (o *options) addFinding(output *results.Output, all []findings) {
	var comparisons, keyed, significant, without int
	var held covariate.Names
	surest, where := key{Q: math.Inf(1)}, ""
	for _, f := range all {
		for _, c := range f.Comparisons {
			comparisons, keyed, significant = comparisons+1, keyed+min(1, c.Significant), significant+c.Significant
			if f.Covariates != nil {
				held, without = f.Covariates, without+c.Without
			}
			for _, k := range c.Shown {
				if k.Q < surest.Q {
					surest, where = k, fmt.Sprintf("more in %s than in %s (%s", c.Sides[k.side()], c.Sides[1-k.side()], f.Heading)
				}
			}
		}
	}
	beside := ""
	if held != nil {
		beside = fmt.Sprintf(" Without that, there are %d.", without)
	}
	if keyed == 0 {
		output.Find(fmt.Sprintf("No feature is used significantly more by one class, at a false discovery rate of %v%s.%s", o.FDR, held.Held(), beside))
		return
	}
	output.Find(fmt.Sprintf("Key features: %d, in %d of %d comparisons, at a false discovery rate of %v in each%s.%s",
		significant, keyed, comparisons, o.FDR, held.Held(), beside),
		fmt.Sprintf("The surest is “%s”, used %s; corrected %s).", surest.Name, where, table.P(surest.Q)))
}

func (o *options) newRanking() *table.Table {
	t := table.New("corpus", "features", "classes", "first", "second", "feature", "rank", "favours", "first_count", "second_count",
		"first_rate", "second_rate", "first_units", "second_units", "log_odds", "g2", "divergence", "dispersion",
		"score", "p", "p_corrected", "significant", "zeta", "first_share", "second_share")
	if o.controlled {
		t.Columns = append(t.Columns, "p_corrected_without")
	}
	return t
}

// rank overwrites the rows of a ranking.
func (s *survey) rank(t *table.Table, c comparison, keys []key) {
	names := c.Sides
	t.Rows = slices.Grow(t.Rows[:0], len(keys))[:len(keys)]
	text, whole := func(text string) table.Cell { return table.Cell{Text: text} }, table.Whole
	for i, k := range keys {
		row := []table.Cell{text(s.Extractor.Corpus.Name), text(s.Set), text(c.Classes), text(names[0]), text(names[1]), text(k.Name),
			whole(i + 1), text(names[k.side()]), whole(int(k.Counts[0])), whole(int(k.Counts[1])),
			table.Fixed(k.Rates[0]*perTokens, 3), table.Fixed(k.Rates[1]*perTokens, 3), whole(k.Units[0]), whole(k.Units[1]),
			table.Fixed(k.LogOdds, 3), table.Fixed(k.G2, 2), table.CellOf(k.Divergence), table.Fixed(k.Dispersion, 2), table.Fixed(k.Score, 3),
			table.Chance(k.P), table.Chance(k.Q), text(results.Significant(k.Q, s.FDR)),
			table.Fixed(k.zeta(), 4), table.Fixed(k.Shares[0], 4), table.Fixed(k.Shares[1], 4), table.Chance(k.QWithout)}
		t.Rows[i] = append(t.Rows[i][:0], row[:len(t.Columns)]...)
	}
}

func (t tables) addShown(f findings, c comparison) {
	t.overview.Add(f.Title, f.Set, c.Sides[0], c.Sides[1], c.Features, table.Fixed(c.Divergence, 4), c.Significant, c.Customary)
	if f.Covariates != nil {
		t.covariates.Add(f.Title, f.Set, c.Sides[0], c.Sides[1], f.Covariates.String(), c.Significant, c.Without, strings.Join(c.Lost, ", "))
	}
	for _, k := range c.Shown {
		more, less := k.side(), 1-k.side()
		t.keys.Add(f.Title, f.Set, c.Sides[more], c.Sides[less], k.Name, table.Fixed(k.Rates[more]*perTokens, 1),
			table.Fixed(k.Rates[less]*perTokens, 1), table.Fixed(math.Abs(k.LogOdds), 2), table.Fixed(k.G2, 1), table.Fixed(k.Shares[more]-k.Shares[less], 2), table.Chance(k.Q))
	}
	for i, lines := range c.Quotes {
		for _, line := range lines {
			t.quotes.Add(f.Title, f.Set, c.Shown[i].Name, line.Label, line.ID, line.Left, line.Match, line.Right)
		}
	}
}

func (o *options) addShifts(output *results.Output, f findings) error {
	const mostPanels = 12
	if len(f.Comparisons) == 0 {
		return nil
	}
	if len(f.Comparisons) > mostPanels {
		output.Note(fmt.Sprintf("The figures show the first %d comparisons.", mostPanels))
	}
	grid := chart.Grid{Title: f.Heading + f.Covariates.Held(), Columns: min(3, len(f.Comparisons))}
	for _, c := range f.Comparisons[:min(len(f.Comparisons), mostPanels)] {
		grid.Panels = append(grid.Panels, o.wordShift(c))
	}
	name, caption := "shift-", "The features with the largest shares of the Jensen–Shannon divergence, towards the side that uses them more."
	if o.Measure == byZeta {
		name, caption = "zeta-", "The features with the largest Zeta: the share of one side's segments that have the feature, less the other's."
	}
	return output.AddFigure(name+results.Slug(f.Corpus, f.Set), f.Heading+". "+caption+" The significant ones come first, in full bars with a star.", grid)
}

func (o *options) wordShift(c comparison) chart.Bars {
	bars := chart.Bars{
		Label: "% of the divergence", Horizontal: true, Series: []chart.Series{{}},
		Positive: "more in " + c.Sides[0], Negative: "more in " + cmp.Or(c.Alone[1], "the rest"), PaleName: "pale: not significant",
	}
	scale := 100 / c.Divergence
	if o.Measure == byZeta {
		bars.Label, scale = "Zeta", 1
	}
	for _, k := range c.Shifts {
		significant := k.Q <= o.FDR
		if significant {
			k.Name += " *"
		}
		bars.Categories, bars.Pale = append(bars.Categories, k.Name), append(bars.Pale, !significant)
		bars.Series[0].Values = append(bars.Series[0].Values, scale*o.shift(&k)*float64(1-2*k.side()))
	}
	return bars
}
