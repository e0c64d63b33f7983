package trend

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/isogloss/isogloss/internal/stats/keyness"
	"github.com/isogloss/isogloss/internal/study/covariate"
	"github.com/isogloss/isogloss/pkg/design"
	"github.com/isogloss/isogloss/pkg/learn/matrix"
	"github.com/isogloss/isogloss/pkg/stats"
)

// findings is what a survey gave.
type findings struct {
	Corpus, Title, Set, Heading, Number string
	Covariates                          covariate.Names
	// From and To are the lowest and the highest number.
	From, To float64
	Units    int
	// Base is what rates are given per. It is 1 for features that are no counts.
	Base float64
	// Trends has the strongest first.
	Trends          []trend
	Panels          []panel
	Warnings, Notes []string
}

// trend is one feature's slope, with its corrected p-value.
type trend struct {
	Name string
	keyness.Slope
	Q float64
	// Step is the number from which the rate lies at another level, or NaN.
	Step float64
	// ChangeWithout and QWithout take no account of the covariates. They are NaN where there are none.
	ChangeWithout, QWithout float64

	column int
}

// sample is a corpus's units in the order of their numbers, with their counts.
type sample struct {
	observations []keyness.Observation
	names        []string
	scale        keyness.Scale
	*keyness.Regression
	// cells pools the observations of one number and stratum, and cellOf holds each observation's.
	cells  []cell
	cellOf []int32
}

func (s *survey) run(ctx context.Context) (findings, error) {
	c := s.Extractor.Corpus
	f := findings{Corpus: c.Name, Title: c.Title(), Set: s.Set, Heading: s.Heading, Number: c.Number, Covariates: c.Covariates, Base: perTokens}
	d, err := s.family.Design(ctx, design.Number)
	if err != nil {
		return f, err
	}
	f.Notes = slices.Clone(d.Notes)
	x, err := s.count(ctx, d.Divide()[""].Units)
	if err != nil {
		return f, err
	}
	if len(x.names) == 0 {
		return f, fmt.Errorf("no feature of %s occurs in %s; check the word list and the corpus's language", s.Set, c.Name)
	}
	if f.From, f.To = x.observations[0].X, x.observations[len(x.observations)-1].X; f.From == f.To {
		return f, fmt.Errorf("every text of %s has the %s %v, so nothing can follow it", c.Name, c.Number, f.From)
	}
	if x.scale == keyness.Measures {
		f.Base = 1
	}
	x.regress(&f)
	f.Trends = x.trends(f.Covariates != nil)
	if x.Testable() {
		x.pool()
		steps := newStepFinder(x)
		for i := range f.Trends {
			if t := &f.Trends[i]; t.Q <= s.FDR {
				t.Step = steps.find(t)
			}
		}
	}
	s.addPanels(x, &f)
	return f, ctx.Err()
}

func (s *survey) count(ctx context.Context, units []design.Unit) (*sample, error) {
	order := matrix.Range(len(units))
	slices.SortFunc(order, func(a, b int) int { return cmp.Or(cmp.Compare(units[a].Value.Number, units[b].Value.Number), a-b) })
	documents := make([]design.Document, len(units))
	for i, u := range units {
		documents[i] = design.Document{ID: u.Unit, Unit: u.Unit, Sentences: u.Sentences}
	}
	counts, columns, err := s.Extractor.Counter(documents).Pick(ctx, order)
	if err != nil {
		return nil, err
	}
	x, sizes := &sample{scale: keyness.Measures}, slices.Repeat([]int{1}, len(units))
	if !s.Extractor.Dense() {
		x.scale = keyness.Damped
		if sizes, err = s.Extractor.Lengths(ctx, documents); err != nil {
			return nil, err
		}
	}
	for _, column := range columns {
		x.names = append(x.names, counts.Names[column])
	}
	x.observations = make([]keyness.Observation, 0, len(units))
	for at, row := range counts.Take(order, columns).Rows {
		i := order[at]
		o := keyness.Observation{Unit: keyness.Unit{Features: row.Columns, Counts: row.Values, Size: float64(sizes[i])},
			X: units[i].Value.Number, Cluster: units[i].Unit, Stratum: units[i].Stratum, Pair: units[i].Pair}
		if o.Size > 0 {
			x.observations = append(x.observations, o)
		}
	}
	return x, nil
}

type cell struct {
	first          int
	number, weight float64
}

func (x *sample) pool() {
	at := map[[2]string]int32{} // within one number
	x.cellOf = make([]int32, len(x.observations))
	for i := range x.observations {
		o := &x.observations[i]
		if i > 0 && o.X != x.observations[i-1].X {
			clear(at)
		}
		own, met := at[[2]string{o.Stratum, o.Pair}]
		if !met {
			own, x.cells = int32(len(x.cells)), append(x.cells, cell{first: i, number: o.X})
			at[[2]string{o.Stratum, o.Pair}] = own
		}
		x.cellOf[i] = own
		x.cells[own].weight += x.Weight(i)
	}
}

// regress prepares the tests, and says what they can and cannot show.
func (x *sample) regress(f *findings) {
	const fewFreedom = 4
	x.Regression = keyness.NewRegression(x.observations, len(x.names), x.scale)
	if x.Lone {
		f.Warnings = append(f.Warnings, fmt.Sprintf("All of %s is one group, so a trend holds for that one and may not for others.", f.Corpus))
	}
	f.Units = x.Clusters
	switch {
	case !x.Testable() && f.Covariates != nil:
		f.Warnings = append(f.Warnings, f.Covariates.NothingLeft(f.Corpus, f.Number))
	case x.Freedom < fewFreedom:
		f.Warnings = append(f.Warnings, fmt.Sprintf("Few groups or texts of %s carry the differences in %s, so even a strong trend may not be significant. "+
			"Add some; or write `group: none`, for trends that hold for these groups only.", f.Corpus, f.Number))
	case f.Covariates != nil:
		f.Notes = append(f.Notes, fmt.Sprintf("In %s, %.0f%% of the variance of %s lies within the levels of %s, and only that is used.",
			f.Corpus, 100*x.Retained, f.Number, f.Covariates))
	}
}

func (x *sample) trends(controlled bool) []trend {
	slopes := x.Slopes()
	trends, none := make([]trend, len(slopes)), math.NaN()
	for i, q := range keyness.Corrected(slopes) {
		trends[i] = trend{Name: x.names[i], Slope: slopes[i], Q: q, Step: none, ChangeWithout: none, QWithout: none, column: i}
	}
	if controlled {
		pooled := slices.Clone(x.observations)
		for i := range pooled {
			pooled[i].Stratum = ""
		}
		slopes = keyness.NewRegression(pooled, len(x.names), x.scale).Slopes()
		for i, q := range keyness.Corrected(slopes) {
			trends[i].ChangeWithout, trends[i].QWithout = slopes[i].Change, q
		}
	}
	slices.SortStableFunc(trends, func(a, b trend) int { return cmp.Compare(math.Abs(b.Score), math.Abs(a.Score)) })
	return trends
}

// estimate returns the change with its interval, times some factor.
func (t *trend) estimate(times float64) stats.Estimate {
	if math.IsNaN(t.P) {
		return stats.Estimate{Value: math.NaN(), Low: math.NaN(), High: math.NaN()}
	}
	return stats.Known(t.Change*times, stats.Noise{Variance: t.Noise.Variance * times * times, Freedom: t.Noise.Freedom})
}
