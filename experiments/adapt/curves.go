package adapt

import (
	"cmp"
	"math"
	"slices"

	"github.com/isogloss/isogloss/internal/lists"
	"github.com/isogloss/isogloss/internal/mt/mtscore"
	"github.com/isogloss/isogloss/internal/mt/pairset"
	"github.com/isogloss/isogloss/pkg/chart"
	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/stats"
	"github.com/isogloss/isogloss/pkg/table"
)

// curve is a model's validation results along the rounds or the sizes.
type curve struct {
	points []point
	chosen int // a round, or -1
}

func (o outcome) byRound() []curve {
	return lists.Map(o.Systems[1:], func(s system) curve { return curve{s.Curve, s.Chosen} })
}

// bySize starts each curve at the generic model, and takes a size once however often the data capped it.
func (o outcome) bySize() (curves []curve) {
	for _, s := range o.Systems[1:] {
		points := slices.DeleteFunc(slices.Clone(o.Sizes), func(p point) bool { return p.Model != s.Name })
		slices.SortFunc(points, func(a, b point) int { return a.Pairs - b.Pairs })
		if points = slices.CompactFunc(points, func(a, b point) bool { return a.Pairs == b.Pairs }); len(points) > 0 {
			curves = append(curves, curve{append([]point{s.Curve[0]}, points...), -1})
		}
	}
	return curves
}

func (w *writer) addCurves() error {
	return cmp.Or(
		w.addCurve("rounds", "BLEU, and the share in the wanted register, of each model on its own validation pairs after each round; round 0 is the generic model.",
			"round", outcome.byRound, func(p point) int { return p.Round }),
		w.addCurve("sizes", "BLEU, and the share in the wanted register, of each model on its own validation pairs after one round on so many pairs; 0 is the generic model.",
			"training pairs", outcome.bySize, func(p point) int { return p.Pairs }))
}

func (w *writer) addCurve(name, caption, axis string, curves func(outcome) []curve, x func(point) int) error {
	t := table.New("language", "model", "round", "pairs", "loss", "BLEU", "share in register", "chosen")
	grid := chart.Grid{Columns: 2}
	for _, o := range w.outcomes {
		overlap := chart.Lines{Title: o.title() + ": BLEU", XLabel: axis, YLabel: "BLEU"}
		shares := chart.Lines{Title: o.title() + ": in the wanted register", XLabel: axis, YLabel: "share of segments", Range: chart.Range{Max: 1}}
		for _, c := range curves(o) {
			model := c.points[0].Model
			bleuLine, shareLine := chart.Line{Name: model}, chart.Line{Name: model}
			for _, p := range c.points {
				share := math.NaN()
				if extend(&bleuLine, x(p), p.BLEU.Estimate()); slices.Contains(o.Registers, model) {
					counts := o.inRegister(p)
					share = counts.Score()
					extend(&shareLine, x(p), counts.Estimate())
				}
				t.Add(o.Code, model, p.Round, p.Pairs, table.Fixed(p.Loss, 3), table.Fixed(p.BLEU.Score(), 2), table.Fixed(share, 3),
					map[bool]string{true: "yes"}[p.Round == c.chosen])
			}
			if overlap.Lines = append(overlap.Lines, bleuLine); shareLine.X != nil {
				shares.Lines = append(shares.Lines, shareLine)
			}
		}
		for _, panel := range []chart.Lines{overlap, shares} {
			if panel.Lines != nil {
				grid.Panels = append(grid.Panels, panel)
			}
		}
	}
	if w.addFilled(name, caption, t); grid.Panels == nil {
		return nil
	}
	grid.Columns = min(grid.Columns, len(grid.Panels))
	return w.AddFigure(name, caption+" Bands or bars are 95% intervals over segments.", grid)
}

// inRegister counts the validation sentences that a register's model put in its register.
func (o outcome) inRegister(p point) mtscore.Counts {
	return o.share(o.Data.Parts[p.Model][pairset.Validation].Sources, p.Translations, p.Model)
}

// addLaterRounds writes what the last round has gained over the first, paired on the validation pairs.
func (w *writer) addLaterRounds() {
	if w.Rounds == 1 {
		return
	}
	t := table.New("corpus", "model", "metric", "gain", "low", "high", "p")
	for _, o := range w.outcomes {
		for _, s := range o.Systems[1:] {
			add := func(metric string, counts func(point) mtscore.Counts) {
				g := counts(s.Curve[w.Rounds]).Estimate().Minus(counts(s.Curve[1]).Estimate())
				t.Add(o.Code, s.Name, metric, g.Value, g.Low, g.High, g.P())
			}
			if add(bleu, func(p point) mtscore.Counts { return p.BLEU }); slices.Contains(o.Registers, s.Name) {
				add("in-register", o.inRegister)
			}
		}
	}
	w.AddDerived("later-rounds.csv", t, results.Columns{Keys: []string{"corpus", "model", "metric"}, Value: "gain", Interval: results.LowHigh, P: "p",
		Phrases: w.phrases()})
}

func extend(line *chart.Line, x int, y stats.Estimate) {
	line.X, line.Y = append(line.X, float64(x)), append(line.Y, y.Value)
	line.Low, line.High = append(line.Low, y.Low), append(line.High, y.High)
}
