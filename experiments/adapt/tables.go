package adapt

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/internal/lists"
	"github.com/isogloss/isogloss/internal/mt/mtscore"
	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/stats"
	"github.com/isogloss/isogloss/pkg/table"
)

// allTargets lists the targets of any language.
func (w *writer) allTargets() []string {
	return lists.Distinct(slices.Concat(lists.Map(w.outcomes, outcome.targets)...), func(target string) string { return target })
}

// gain is a score less a baseline's on the same segments. It is NaN where the language has no such baseline.
func (w *writer) gain(k key, baseline string) stats.Estimate {
	own := w.find(k)
	k.model = baseline
	base := w.find(k)
	if base.model == "" {
		return base.Estimate
	}
	return own.Minus(base.Estimate)
}

func (w *writer) addGains() {
	t := table.New("corpus", "features", "model", "classes", "metric", "baseline", "gain", "low", "high", "p")
	for _, s := range w.scores {
		for _, baseline := range []string{generic, control} {
			base := w.find(key{s.language, s.set, baseline, s.class, s.metric})
			if base.model != "" && s.model != generic && s.model != baseline {
				g := s.Minus(base.Estimate)
				t.Add(s.language, s.set, s.model, s.class, s.metric, baseline, g.Value, g.Low, g.High, g.P())
			}
		}
	}
	w.AddDerived("gains.csv", t, results.Columns{Keys: results.Keyed("metric", "baseline"), Value: "gain", Interval: results.LowHigh, P: "p",
		Phrases: w.phrases()})
}

// addComparisons adds the paper's Table 4.
func (w *writer) addComparisons() {
	models := append(w.allTargets(), generic, control)
	t := table.New(slices.Concat([]string{"language", "test set", "training pairs"}, models, []string{"gain", "p", "gain over control", "p over control"})...)
	var cells []results.Cell
	for _, o := range w.outcomes {
		var found []string
		for _, target := range o.targets() {
			row, own := []any{o.Code, target, o.Data.Pairs}, key{o.Code, heldOut, target, target, bleu}
			for _, model := range models {
				value := w.find(key{o.Code, heldOut, model, target, bleu}).Value
				if row = append(row, table.Fixed(value, 2)); !math.IsNaN(value) {
					cells = append(cells, results.Cell{Corpus: o.Code, Row: target, Column: model, Value: value})
				}
			}
			over, overControl := w.gain(own, generic), w.gain(own, control)
			found = append(found, w.finding(own, over))
			t.Add(append(row, table.Fixed(over.Value, 2), table.Fixed(over.P(), 3), table.Fixed(overControl.Value, 2), table.Fixed(overControl.P(), 3))...)
			cells = append(cells, results.Cell{Corpus: o.Code, Row: target, Column: "gain", Value: over.Value})
		}
		w.Find(fmt.Sprintf("In %s, %s.", o.title(), strings.Join(found, "; ")))
	}
	w.AddTable("bleu", "BLEU of each model on each held-out test set. The gain is that of the test set's own model over the generic one; "+
		"the control is fine-tuned on as many unfiltered pairs. p is from a paired jackknife over the segments.", t, cells...)
}

// finding words a model's gain over the generic one, and its M-Acc where that was measured.
func (w *writer) finding(own key, over stats.Estimate) string {
	verdict := "does not clearly differ from"
	if over.Low > 0 {
		verdict = "beats"
	} else if over.High < 0 {
		verdict = "falls behind"
	}
	text := fmt.Sprintf("the %s model %s the generic one on its held-out pairs (%+.1f BLEU, 95%% interval %+.1f to %+.1f)",
		own.model, verdict, over.Value, over.Low, over.High)
	if accuracy := w.find(key{own.language, matched, own.model, own.class, string(mtscore.MetricMAcc)}).Value; !math.IsNaN(accuracy) {
		coverage := w.find(key{own.language, matched, own.model, own.class, string(mtscore.MetricCoverage)}).Value
		text += fmt.Sprintf(" and has an M-Acc of %.3f at a coverage of %.2f", accuracy, coverage)
	}
	return text
}

// addOutside adds the tables of the test sets from other domains.
func (w *writer) addOutside() {
	accuracy := table.New("language", "register", "model", "M-Acc", "low", "high", "coverage", "BLEU", "segments")
	price := table.New("language", "model", "BLEU", "low", "high", "change", "chrF", "segments")
	for _, s := range w.scores {
		beside := func(model, metric string) float64 {
			return w.find(key{s.language, s.set, model, s.class, metric}).Value
		}
		if s.metric == string(mtscore.MetricMAcc) && slices.Contains([]string{generic, control, s.class}, s.model) {
			accuracy.Add(s.language, s.class, s.model, table.Fixed(s.Value, 3), table.Fixed(s.Low, 3), table.Fixed(s.High, 3),
				table.Fixed(beside(s.model, string(mtscore.MetricCoverage)), 3), table.Fixed(beside(s.model, matched+"-"+bleu), 2), len(s.Counts.Rows))
		} else if s.set == general && s.metric == bleu {
			price.Add(s.language, s.model, table.Fixed(s.Value, 2), table.Fixed(s.Low, 2), table.Fixed(s.High, 2),
				table.Fixed(s.Value-beside(generic, bleu), 2), table.Fixed(beside(s.model, chrF), 2), len(s.Counts.Rows))
		}
	}
	w.addFilled("m-acc", "Matched accuracy (M-Acc) on the outside test set with marked references: of the translations that match one register's "+
		"phrases only, the share in the wanted one. Low and high bound its 95% interval over segments. Coverage is the share that it can judge, "+
		"and BLEU is against the wanted register's references.", accuracy)
	w.addFilled("general", "The price of adaptation: BLEU and chrF on general text, and BLEU's change from the generic model's. "+
		"Low and high bound BLEU's 95% interval over segments.", price)
}

func (w *writer) addFilled(name, caption string, t *table.Table) {
	if len(t.Rows) > 0 {
		w.AddTable(name, caption, t)
	}
}

// addExamples adds the paper's Tables 2 and 3, on the spec's own sentences.
func (w *writer) addExamples() {
	targets := w.allTargets()
	references := table.New(append([]string{"language", "source"}, targets...)...)
	outputs := table.New(append([]string{"language", "source", generic}, targets...)...)
	for _, o := range w.outcomes {
		for i, example := range o.Examples {
			given, made := []any{o.Code, example["source"]}, []any{o.Code, example["source"], o.Systems[0].Translations[examples][i]}
			for _, target := range targets {
				given, made = append(given, example[target]), append(made, "")
				if at := slices.IndexFunc(o.Systems, func(s system) bool { return s.Name == target }); at >= 0 {
					made[len(made)-1] = o.Systems[at].Translations[examples][i]
				}
			}
			if outputs.Add(made...); len(example) > 1 {
				references.Add(given...)
			}
		}
	}
	w.addFilled("references", "The spec's example sentences with the translations that it gives for them.", references)
	w.addFilled("examples", "The spec's example sentences before and after adaptation. No model was trained on them.", outputs)
}
