package crossval

import (
	"cmp"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/pkg/corpus"
	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/table"
)

// MostShown is how many comparisons fit side by side in a table or a figure, and MostDrawn how many classes a figure can show.
const MostShown, MostDrawn = 7, 40

// IntervalMeaning ends the caption of scores with their intervals.
const IntervalMeaning = "The 95% confidence interval says where the score would lie with other groups or texts of the same kinds, for both training and test."

// GroupBy splits outcomes by a key, and keeps the order in which the keys first occur.
func GroupBy[K comparable](outcomes []*Outcome, key func(*Outcome) K) (groups [][]*Outcome) {
	at := map[K]int{}
	for _, o := range outcomes {
		if _, met := at[key(o)]; !met {
			at[key(o)], groups = len(groups), append(groups, nil)
		}
		groups[at[key(o)]] = append(groups[at[key(o)]], o)
	}
	return groups
}

// ByCorpus is a key for GroupBy.
func ByCorpus(o *Outcome) string { return o.Key.Corpus }

// ByClasses is a key for GroupBy.
func ByClasses(o *Outcome) string { return o.Key.Classes }

// ByMethod is a key for GroupBy: the feature set and the model.
func ByMethod(o *Outcome) [2]string { return [2]string{o.Set, o.Key.Model} }

// Widest returns the outcomes of the last comparison with the most classes.
func Widest(outcomes []*Outcome) []*Outcome {
	groups := GroupBy(outcomes, ByClasses)
	slices.Reverse(groups)
	return slices.MaxFunc(groups, func(a, b []*Outcome) int { return len(a[0].Classes) - len(b[0].Classes) })
}

// Method names an outcome's feature set, and its model where the set has several.
func (g *Gatherer) Method(o *Outcome) string {
	if o.Set != o.Model.Name && len(g.options.Models.Items()) > 1 || o.Model.SelfTrain {
		return o.Set + ", " + o.Model.Title()
	}
	return o.Set
}

// CorpusName names the corpus in a table.
func (o *Outcome) CorpusName() string {
	if o.Protocol.TestOn == corpus.Dev {
		return o.Corpus.Title() + ", tested on dev"
	}
	return o.Corpus.Title()
}

// MethodHeading is Method, for readers.
func (g *Gatherer) MethodHeading(o *Outcome) string {
	return cmp.Or(g.Titles.Features[o.Set], o.Set) + strings.TrimPrefix(g.Method(o), o.Set)
}

// Heading is CorpusName, for a figure, with any more parts after a colon.
func (o *Outcome) Heading(more ...string) string {
	if o.Protocol.TestOn == corpus.Dev {
		more = append([]string{"tested on dev"}, more...)
	}
	return o.Corpus.Heading(more...)
}

// ClassesOf names an outcome's comparison to readers.
func (g *Gatherer) ClassesOf(o *Outcome) string { return g.Titles.Of("classes", o.Key.Classes) }

// Tested says in a caption which documents the scores come from.
func (g *Gatherer) Tested() string {
	var ways []string
	for _, o := range g.Outcomes {
		if way := testing(o.Protocol); !slices.Contains(ways, way) {
			ways = append(ways, way)
		}
	}
	return "on documents that the model was not trained on (" + strings.Join(ways, " or ") + ")"
}

// Row starts a row of a file with the outcome's key.
func (o *Outcome) Row(values ...any) []any {
	return append([]any{o.Key.Corpus, o.Key.Features, o.Key.Model, o.Key.Classes}, values...)
}

// Keyed returns a table that starts with the columns of a key.
func Keyed(columns ...string) *table.Table {
	return table.New(results.Keyed(columns...)...)
}

// FileName names a table or figure of an outcome's method.
func (g *Gatherer) FileName(kind string, o *Outcome) string {
	if g.Method(o) == o.Set {
		return results.Slug(kind, o.Set)
	}
	return results.Slug(kind, o.Set, o.Key.Model)
}
