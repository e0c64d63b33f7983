package classify

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/internal/study/train"
	"github.com/isogloss/isogloss/pkg/corpus/split"
	"github.com/isogloss/isogloss/pkg/study/model"
	"github.com/isogloss/isogloss/pkg/table"
)

// tuned is how one fit chose its options.
type tuned struct {
	Sample string
	Fold   int
	Tuning train.Tuning
}

func (t tuned) on() string {
	if t.Tuning.OnDev {
		return "dev"
	}
	return fmt.Sprint(split.InnerFolds, " inner folds")
}

func optionsOf(c model.Candidate) string {
	var options []string
	for _, option := range c.Options {
		options = append(options, option.Key+": "+option.Value)
	}
	return strings.Join(options, ", ")
}

// addTuning lists every candidate's score in a file, and what was chosen in a table.
func (g *gatherer) addTuning() error {
	file := keyed("seed", "sample", "fold", "on", "options", "f1", "chosen")
	shown := table.New("corpus", "features", "classes", "chosen on", "options", "fits")
	for _, o := range g.all {
		times, on := map[int]int{}, ""
		for _, value := range o.values {
			for _, fit := range value.Tuned {
				times[fit.Tuning.Chosen]++
				on = fit.on()
				for i, score := range fit.Tuning.Scores {
					file.Add(o.row(value.Records[0].Seed, fit.Sample, fit.Fold, on, optionsOf(o.Model.Candidates[i]),
						table.Fixed(score, 4), fmt.Sprint(i == fit.Tuning.Chosen))...)
				}
			}
		}
		for _, i := range slices.Sorted(maps.Keys(times)) {
			shown.Add(o.corpus(), g.method(o), o.key.Classes, on, optionsOf(o.Model.Candidates[i]), times[i])
		}
	}
	if file.Rows != nil {
		g.AddCSV("tuned.csv", file)
		g.AddTable("tuned", "The options that were chosen, by macro F1 outside the test part, and in how many fits.", shown)
	}
	return nil
}
