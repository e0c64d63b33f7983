package diff

import (
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat"

	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/stats"
	"github.com/isogloss/isogloss/pkg/table"
)

// Sort says what a Series is of.
type Sort int

// The sorts of series.
const (
	Scores Sort = iota
	Comparisons
	Lists
)

// Series is how one result varies.
type Series struct {
	Key
	Sort Sort
	// Values has a number for each of what Across names: seeds, samples, pairs of seeds or words.
	Values []float64
	Across string
	// Agreement is the share of seeds in which a comparison has the sign of its mean, or the
	// share of a list's top that every seed has. It is NaN otherwise.
	Agreement float64
}

// Spread is how a tree's results vary across its seeds.
type Spread struct {
	Series []Series
	Notes  []string

	title string
}

// AcrossSeeds finds each score, comparison and ranked list that a tree has for several seeds.
func AcrossSeeds(tree *results.Tree) (*Spread, error) {
	s := &Spread{Notes: syntheticNotes(tree)}
	s.title = strings.Join(append([]string{tree.Manifest.Name + " across seeds"}, s.Notes...), ". ")
	var steady []string
	for _, section := range tree.Manifest.Experiments {
		before := len(s.Series)
		for _, f := range declaredFiles(tree, section) {
			series, err := f.series()
			if err != nil {
				return nil, err
			}
			s.Series = append(s.Series, series...)
		}
		if len(s.Series) == before {
			steady = append(steady, section.Name)
		}
	}
	if steady != nil {
		s.Notes = append(s.Notes, "No results for several seeds in: "+some(steady)+". Where a kind takes `seeds`, give it several; "+
			"where it takes one `seed`, run it with another and diff the two trees.")
	}
	return s, nil
}

func (f file) series() (series []Series, err error) {
	if f.Role == results.RoleScores {
		return f.scoreSeries()
	}
	if f.Role != results.RoleRanking {
		return nil, nil
	}
	cells, err := f.rankings()
	for _, c := range cells {
		series = append(series, c.evidence.(*ranking).series(c.Key)...)
	}
	return series, err
}

func (r *ranking) series(key Key) (series []Series) {
	if len(r.bySeed) > 1 {
		s, everywhere, longest := Series{Key: key, Sort: Lists, Across: "pairs of seeds"}, slices.Clone(r.bySeed[0]), 0
		for i, list := range r.bySeed {
			for _, earlier := range r.bySeed[:i] {
				s.Values = append(s.Values, overlap(earlier, list))
			}
			everywhere, longest = slices.DeleteFunc(everywhere, func(word string) bool { return !slices.Contains(list, word) }), max(longest, len(list))
		}
		s.Agreement = float64(len(everywhere)) / float64(longest)
		series = append(series, s)
	}
	key.Metric = "stability"
	if known := slices.DeleteFunc(slices.Clone(r.stability), math.IsNaN); len(known) > 0 {
		series = append(series, Series{Key: key, Sort: Lists, Values: known, Across: "words", Agreement: math.NaN()})
	}
	return series
}

// Mean returns the mean of the values.
func (s Series) Mean() float64 { return stat.Mean(s.Values, nil) }

// Table returns a row for each series.
func (s *Spread) Table() *table.Table {
	t := table.New(append(keyColumns(), "across", "n", "mean", "sd", "min", "max", "agreement")...)
	for _, each := range s.Series {
		mean, sd := stats.MeanSD(each.Values)
		t.Add(append(each.values(), each.Across, len(each.Values), mean, sd, slices.Min(each.Values), slices.Max(each.Values), each.Agreement)...)
	}
	return t
}
