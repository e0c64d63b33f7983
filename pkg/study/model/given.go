package model

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/internal/file/delimited"
	"github.com/isogloss/isogloss/internal/file/numbers"
	"github.com/isogloss/isogloss/internal/learn/prediction"
	"github.com/isogloss/isogloss/internal/lists"
	"github.com/isogloss/isogloss/pkg/corpus"
	"github.com/isogloss/isogloss/pkg/design"
	"github.com/isogloss/isogloss/pkg/spec"
	"github.com/isogloss/isogloss/pkg/spec/input"
	"github.com/isogloss/isogloss/pkg/table"
)

// Given is the predictions of a model that was trained elsewhere, on the folds that `isogloss export` wrote.
type Given struct {
	File  input.File
	table *numbers.Table
	// columns has the place of each that is looked for, or -1.
	columns map[string]int
}

type givenOptions struct {
	// Predictions names a table with the columns document and predicted, and seed and fold where there are folds.
	// For a place it has latitude and longitude in place of predicted.
	Predictions *spec.Node `yaml:"predictions"`
}

func givenKind() Kind {
	return Kind{Name: "given", Reads: Texts, Targets: []design.Target{design.Class, design.Number, design.Place}, Decode: decodeGiven}
}

func decodeGiven(d *Declaration) (Learner, error) {
	var o givenOptions
	if err := d.Decode(&o); err != nil {
		return nil, err
	}
	if !o.Predictions.Given() || d.common.SelfTrain || d.common.Tune.Given() {
		return nil, d.Node.Errorf("given takes a file, and is neither tuned nor trained: {kind: given, predictions: FILE}")
	}
	file, err := d.Inputs.Resolve(o.Predictions)
	if err != nil {
		return nil, err
	}
	t, err := numbers.Read(file.Path, file.Encoding)
	if err != nil {
		return nil, o.Predictions.Errorf("%w", err)
	}
	if t.Column("document") < 0 || t.Column("predicted", "latitude") < 0 {
		return nil, o.Predictions.Errorf("%s needs the columns document and predicted, and has %s", file.Name, corpus.Some(t.Header))
	}
	g := &Given{file, t, map[string]int{}}
	for name := range strings.FieldsSeq("corpus classes seed fold document predicted latitude longitude") {
		g.columns[name] = t.Column(name)
	}
	return g, nil
}

// Fit fails, since the predictions are those of one cross-validation; see [Given.For].
func (g *Given) Fit(context.Context, Documents, Targets, *rand.Rand) (Predictor, error) {
	return nil, fmt.Errorf("%s has predictions for test documents, and is no model that could be asked about others; name another model",
		g.File.Name)
}

// Comparisons returns the values of the column classes, or nil if there is none.
func (g *Given) Comparisons() (names []string) {
	for _, row := range g.table.Rows {
		if name := g.cell(row, "classes"); name != "" && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

func (g *Given) cell(row delimited.Row, column string) string {
	if at := g.columns[column]; at >= 0 {
		return table.Unprotect(row.Cells[at])
	}
	return ""
}

// Trial is one seed's cross-validation of one comparison.
type Trial struct {
	Corpus, Comparison string
	Classes            []string
	Layout             *design.Layout
	Splits             []design.Split
}

// For returns a learner that answers with the file's predictions. It refuses a file that is not of exactly that trial.
func (g *Given) For(trial Trial) (Learner, error) {
	l := trial.Layout
	folded := l.Split != design.Given
	if folded && g.columns["fold"] < 0 {
		return nil, fmt.Errorf("%s needs the columns seed and fold, as folds.csv of `isogloss export` has them", g.File.Name)
	}
	if trial.Splits[0].Sample != trial.Splits[len(trial.Splits)-1].Sample {
		return nil, errors.New("given predictions are for one sample of each seed; use `sampling: random` or `all`")
	}
	rows, err := g.rowsOf(trial)
	if err != nil {
		return nil, err
	}
	known := answers{}
	var missing []string
	for _, s := range trial.Splits {
		for _, i := range s.Test {
			id := l.Documents[i%len(l.Documents)].ID // a translation's documents follow the original's
			row, has := rows[id]
			if !has {
				missing = append(missing, id)
			} else if known[i], err = g.answer(row, trial); err != nil {
				return nil, err
			}
		}
	}
	if len(rows) == 0 {
		return nil, fmt.Errorf("%s has no predictions for seed %d of corpus %s; add them, or list under `seeds` and `corpora` those that it has, "+
			"and check any columns corpus and classes against folds.csv", g.File.Name, l.Seed, trial.Corpus)
	} else if missing != nil {
		return nil, fmt.Errorf("%s has no prediction under seed %d for %s; every tested document needs one",
			g.File.Name, l.Seed, corpus.Some(missing))
	}
	if l.Target == design.Place && known.swapped(l) {
		return nil, fmt.Errorf("%s has latitude and longitude swapped: its places lie far nearer the texts' the other way round; "+
			"exchange the two columns", g.File.Name)
	}
	return known, nil
}

// rowsOf returns a trial's rows by their documents.
func (g *Given) rowsOf(trial Trial) (map[string]delimited.Row, error) {
	l, folds := trial.Layout, map[string]int{}
	for i := range l.Documents {
		folds[l.Documents[i].ID] = l.TestFold(i)
	}
	rows := map[string]delimited.Row{}
	for _, row := range g.table.Rows {
		number := func(column string, fallback int) float64 {
			return table.Cell{Text: cmp.Or(g.cell(row, column), fmt.Sprint(fallback))}.Float()
		}
		if cmp.Or(g.cell(row, "corpus"), trial.Corpus) != trial.Corpus || cmp.Or(g.cell(row, "classes"), trial.Comparison) != trial.Comparison ||
			number("seed", int(l.Seed)) != float64(l.Seed) {
			continue
		}
		id := g.cell(row, "document")
		fold, known := folds[id]
		switch first, doubled := rows[id]; {
		case !known:
			return nil, g.table.Errorf(row, "%q is no document of corpus %s under seed %d; take the names, such as %q, from `isogloss export`",
				id, trial.Corpus, l.Seed, l.Documents[len(l.Documents)-1].ID)
		case doubled:
			return nil, g.table.Errorf(row, "%s was predicted in line %d already; keep one row for each seed and document", id, first.Line)
		case fold == 0:
			return nil, g.table.Errorf(row, "%s is not in the test part; keep only the predictions for that", id)
		case l.Split != design.Given && number("fold", 0) != float64(fold):
			return nil, g.table.Errorf(row, "%s is predicted in fold %s, but seed %d tests it in fold %d, "+
				"so the model may have been trained on it; use the folds that `isogloss export` writes for this spec",
				id, g.cell(row, "fold"), l.Seed, fold)
		}
		rows[id] = row
	}
	return rows, nil
}

// answer reads a row as the scores of a Predictor.
func (g *Given) answer(row delimited.Row, trial Trial) (scores []float64, err error) {
	columns := map[design.Target][]string{design.Place: {"latitude", "longitude"}}[trial.Layout.Target]
	if columns == nil {
		columns = []string{"predicted"}
	}
	for i, name := range columns {
		if g.columns[name] < 0 {
			return nil, fmt.Errorf("%s needs the column %s", g.File.Name, name)
		}
		if !trial.Layout.Target.Numeric() {
			return g.classScores(row, trial)
		}
		value, err := g.table.Number(row, g.columns[name])
		if limit := 90 * float64(i+1); err == nil && len(columns) == 2 && math.Abs(value) > limit {
			err = g.table.Errorf(row, "a %s lies within ±%v degrees, and this is %v", name, limit, value)
		}
		if err != nil {
			return nil, err
		}
		scores = append(scores, value)
	}
	return scores, nil
}

func (g *Given) classScores(row delimited.Row, trial Trial) ([]float64, error) {
	labels := []string{g.cell(row, "predicted")}
	if trial.Layout.Target == design.MultiLabel {
		labels = strings.Split(labels[0], prediction.Separator)
	}
	scores := slices.Repeat([]float64{-1}, len(trial.Classes))
	for _, label := range labels {
		class := slices.Index(trial.Classes, strings.TrimSpace(label))
		if class < 0 {
			return nil, g.table.Errorf(row, "%q is predicted, but the classes compared are %s", label, corpus.Some(trial.Classes))
		}
		scores[class] = 1
	}
	return scores, nil
}

// answers maps the rows of test documents to their scores. It is its own predictor.
type answers map[int][]float64

// swapped reports whether the predicted places fit so much better with their coordinates exchanged that no model's error explains it.
func (a answers) swapped(l *design.Layout) bool {
	const timesNearer = 3
	var written, exchanged float64
	for i, at := range a {
		truth := l.Documents[i%len(l.Documents)].Value.Place
		written += truth.Kilometres(corpus.Place{Latitude: at[0], Longitude: at[1]})
		exchanged += truth.Kilometres(corpus.Place{Latitude: at[1], Longitude: at[0]})
	}
	return written > timesNearer*exchanged
}

func (a answers) Fit(context.Context, Documents, Targets, *rand.Rand) (Predictor, error) {
	return a, nil
}

func (a answers) Scores(documents Documents) (scores [][]float64) {
	return lists.Map(documents.Rows, func(row int) []float64 { return a[row] })
}
