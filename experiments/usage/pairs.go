package usage

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/isogloss/isogloss/internal/vectors/shift"
	"github.com/isogloss/isogloss/pkg/chart"
	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/stats"
	"github.com/isogloss/isogloss/pkg/table"
)

// summary describes the distances of several seeds or permutations. As in the paper, words at distance 0 are left out.
type summary struct {
	// means has one value for each seed or permutation; the other fields are averages over them.
	means           []float64
	mean, sd, moved float64
}

func summarise(runs [][]float64) summary {
	var means, sds, shares []float64
	for _, run := range runs {
		moved := slices.DeleteFunc(slices.Clone(run), func(distance float64) bool { return distance == 0 })
		mean, sd := 0.0, 0.0
		if len(moved) > 0 {
			mean, sd = stat.PopMeanStdDev(moved, nil)
		}
		means, sds, shares = append(means, mean), append(sds, sd), append(shares, float64(len(moved))/float64(len(run)))
	}
	return summary{means, stat.Mean(means, nil), stat.Mean(sds, nil), stat.Mean(shares, nil)}
}

// chanceOf is the chance that one more permutation's mean would reach the observed one, by Student's t. Permutations vary
// at least as much as seeds do, which tells where a few permutations agree by luck and the odd training goes astray.
func (s summary) chanceOf(observed summary) float64 {
	n, spread := float64(len(s.means)), stat.StdDev(s.means, nil)
	if n < shift.MinPermutations || spread == 0 {
		return math.NaN()
	}
	if len(observed.means) > 1 {
		spread = max(spread, stat.StdDev(observed.means, nil))
	}
	return distuv.StudentsT{Mu: s.mean, Sigma: spread * math.Sqrt(1+1/n), Nu: n - 1}.Survival(observed.mean)
}

func (x *experiment) addPairs(output *results.Output, compared []outcome) {
	var observed, null []summary
	var p []float64
	for i, o := range compared {
		observed, null = append(observed, summarise(o.Observed)), append(null, summarise(o.Null))
		p = append(p, null[i].chanceOf(observed[i]))
	}
	file := table.New("corpus", "classes", "method", "words", "mean", "std", "misaligned", "null_mean", "null_std", "null_misaligned",
		"null_spread", "deals", "p", "p_corrected", "significant_words")
	shown := table.New("corpus", "classes", "words", "mean", "std", "null mean", "null std", "p, corrected", "misaligned", "in the null", "significant words")
	var cells []results.Cell
	for i, corrected := range stats.BenjaminiHochberg(p) {
		o, a, b, classes := compared[i], observed[i], null[i], compared[i].classes.String()
		if x.Method != methodPaper {
			a.moved, b.moved = math.NaN(), math.NaN()
		}
		file.Add(o.corpus.Name, classes, x.Method, len(o.Observed[0]), a.mean, a.sd, a.moved, b.mean, b.sd, b.moved,
			stat.StdDev(b.means, nil), len(o.Null), table.Chance(p[i]), table.Chance(corrected), o.significantWords())
		shown.Add(o.corpus.Title(), classes, len(o.Observed[0]), table.Fixed(a.mean, 3), table.Fixed(a.sd, 3), table.Fixed(b.mean, 3),
			table.Fixed(b.sd, 3), table.Chance(corrected), table.Fixed(a.moved, 2), table.Fixed(b.moved, 2), o.significantWords())
		cells = append(cells, results.Cell{Corpus: o.corpus.Name, Row: classes, Column: "mean", Value: a.mean},
			results.Cell{Corpus: o.corpus.Name, Row: classes, Column: "std", Value: a.sd})
	}
	output.AddDerived("pairs.csv", file, results.Columns{Keys: []string{"corpus", "classes", "method"}, P: "p"})
	subject, unused := "the shared words", []string{"misaligned", "in the null"}
	if x.Method == methodPaper {
		subject, unused = "the misaligned words, with the "+x.Map+" class mapped onto the other", []string{"significant words"}
	}
	output.AddTable("pairs", fmt.Sprintf("The mean %s between a word's vectors in two classes, and its standard deviation, over %s. "+
		"The null pools both classes and permutes them again at the same sizes; p asks whether the mean lies above the null's.",
		methods[x.Method].distance, subject), without(shown, unused...), cells...)
}

// significantWords is missing where no word was tested.
func (o outcome) significantWords() any {
	if len(o.Findings) == 0 || math.IsNaN(o.Findings[0].Q) {
		return nil
	}
	return len(slices.DeleteFunc(slices.Clone(o.Findings), func(f shift.Finding) bool { return f.Q > o.FDR }))
}

func (x *experiment) addDistributions(output *results.Output, compared []outcome) error {
	const panels, figures = 12, 4
	if len(compared) > panels*figures {
		output.Note(fmt.Sprintf("The figures show the first %d pairs.", panels*figures))
	}
	for i, part := range slices.Collect(slices.Chunk(compared[:min(len(compared), panels*figures)], panels)) {
		grid, name := chart.Grid{Columns: min(3, len(part))}, "distribution"
		for _, o := range part {
			grid.Panels = append(grid.Panels, chart.Histogram{
				Title: o.corpus.Heading(o.classes.String()), Label: methods[x.Method].distance, CountLabel: "share of words", Shares: true, Bins: 30,
				Samples: []chart.Sample{{Name: "varieties", Values: slices.Concat(o.Observed...)}, {Name: "null", Values: slices.Concat(o.Null...)}},
			})
		}
		if i > 0 {
			name += fmt.Sprint("-", i+1)
		}
		caption := fmt.Sprintf("The %s of every shared word, between the varieties and between random permutations of their pooled text.",
			methods[x.Method].distance)
		if err := output.AddFigure(name, caption, grid); err != nil {
			return err
		}
	}
	return nil
}
