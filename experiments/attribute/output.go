package attribute

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/internal/lists"
	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/table"
)

// mostShown limits the rows of a table for readers. The CSV files have all.
const mostShown = 200

// tables holds the experiment's CSV files.
type tables struct {
	verdicts, candidates, thresholds, windows, stretches, impostors *table.Table
	evidence                                                        []results.FeatureList
}

func gather(found []findings) (output results.Output, err error) {
	keyed := func(columns ...string) *table.Table {
		return table.New(append([]string{"corpus", "features", "model", "file"}, columns...)...)
	}
	s := tables{
		verdicts:   table.New("file", "features", "label", "probability", "note", "model", "evidence", "corpus"),
		candidates: keyed("candidate", "probability", "chosen"),
		thresholds: keyed("words", "likeliest", "likeness", "threshold", "own_kept", "others_refused"),
		windows:    keyed("from", "to", "candidate", "probability"),
		stretches:  keyed("from", "to", "label", "opening"),
		impostors:  table.New("corpus", "features", "file", "candidate", "score"),
	}
	for _, f := range found {
		output.Warn(f.Warnings...)
		s.addVerdicts(f)
		s.addRolls(f)
		s.addImpostors(f)
		output.Note(f.Notes...)
		if err := cmp.Or(f.drawRolls(&output), f.drawImpostors(&output)); err != nil {
			return output, err
		}
	}
	s.write(&output)
	output.Find(found[0].summary()...)
	return output, nil
}

// answer returns the label of a rank and its probability, or nothing if the label is withheld.
func (v verdict) answer(classes []string, rank int) (label string, probability table.Cell) {
	if v.Withheld {
		return "", table.Cell{}
	}
	return classes[v.Ranking[rank]], table.Fixed(v.Probabilities[v.Ranking[rank]], 4)
}

func (s *tables) addVerdicts(f findings) {
	for _, v := range f.Verdicts {
		label, probability := v.answer(f.Classes, 0)
		s.evidence = append(s.evidence,
			results.FeatureList{Row: len(s.verdicts.Rows), Column: "evidence", Corpus: f.Corpus, Set: f.Set, Features: featuresOf(v.Evidence)})
		s.verdicts.Add(v.Text, f.Set, label, probability, v.note(), f.Model, strings.Join(v.Evidence, ", "), f.Corpus)
		for class, name := range f.Classes {
			chosen := 0
			if name == label {
				chosen = 1
			}
			s.candidates.Add(f.Corpus, f.Set, f.Model, v.Text, name, table.Fixed(v.Probabilities[class], 4), chosen)
		}
		if t := v.Threshold; !math.IsNaN(v.Likeness) {
			s.thresholds.Add(f.Corpus, f.Set, f.Model, v.Text, v.Words, f.Classes[v.Ranking[0]],
				table.Fixed(v.Likeness, 3), table.Fixed(t.Value, 3), table.Fixed(t.Kept, 2), table.Fixed(t.Refused, 2))
		}
	}
}

func (s tables) addRolls(f findings) {
	for _, r := range f.Rolls {
		for i, shares := range r.Probabilities {
			for class, share := range shares {
				if r.Calibrated {
					s.windows.Add(f.Corpus, f.Set, f.Model, r.Text, i*r.Step+1, i*r.Step+r.Window, f.Classes[class], table.Fixed(share, 3))
				}
			}
		}
		for _, each := range r.Stretches {
			s.stretches.Add(f.Corpus, f.Set, f.Model, r.Text, each.From+1, each.To, each.Label, each.Opening)
		}
	}
}

func (s tables) addImpostors(f findings) {
	for i, scores := range f.Impostors.Scores {
		for class, score := range scores {
			s.impostors.Add(f.Corpus, f.Set, f.Impostors.Texts[i], f.Classes[class], table.Fixed(score, 4))
		}
	}
}

func (s tables) write(output *results.Output) {
	output.AddCSV("verdicts.csv", s.verdicts)
	output.AddNumbers("candidates.csv", s.candidates, "probability")
	output.AddCSV("thresholds.csv", s.thresholds)
	output.AddCSV("rolling.csv.gz", s.windows)
	output.AddCSV("stretches.csv", s.stretches)
	output.AddNumbers("impostors.csv", s.impostors, "score")
	show := func(name, caption string, t *table.Table) {
		if len(t.Rows) > mostShown {
			caption += fmt.Sprintf(" These are the first %d of the %d rows of %s.csv.", mostShown, len(t.Rows), name)
		}
		if t.Rows != nil {
			output.AddTable(name, caption, &table.Table{Columns: t.Columns, Rows: t.Rows[:min(len(t.Rows), mostShown)]})
		}
	}
	show("verdicts", "The class of each disputed text. The probability holds if the text belongs to one of the classes. "+
		"Where the label is empty, the note says why.", s.verdicts)
	if s.evidence != nil {
		output.ListFeatures(s.evidence)
	}
	show("stretches", "The stretches of each text, in words, that are by one author. An empty label means none of the classes.", s.stretches)
}

// summary tells the verdicts in a few sentences.
func (f findings) summary() (sentences []string) {
	const mostTold = 3
	by := fmt.Sprintf("By %s (%s), ", f.Model, f.Title)
	if len(f.Verdicts) > mostTold {
		labelled := lists.Count(f.Verdicts, func(v verdict) bool { return !v.Withheld })
		return []string{fmt.Sprintf("%s%d of %d disputed texts get a label; verdicts.csv has the reasons for any others.",
			by, labelled, len(f.Verdicts))}
	}
	for _, v := range f.Verdicts {
		sentence := by + v.Text + " gets no label"
		if label, probability := v.answer(f.Classes, 0); probability.Number {
			sentence = fmt.Sprintf("%s%s goes to %s with probability %.2f", by, v.Text, label, probability.Float())
		} else if label != "" {
			sentence = by + v.Text + " goes to " + label
		}
		if v.Notes != nil {
			sentence += " (" + v.note() + ")"
		}
		if at := slices.IndexFunc(f.Rolls, func(r roll) bool { return r.Text == v.Text }); at >= 0 && len(f.Rolls[at].Stretches) > 1 {
			sentence += fmt.Sprintf("; along the text, the rolling attribution finds %d stretches", len(f.Rolls[at].Stretches))
		}
		sentences = append(sentences, sentence+".")
	}
	return sentences
}
