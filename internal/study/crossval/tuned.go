package crossval

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/internal/lists"
	"github.com/isogloss/isogloss/internal/study/train"
	"github.com/isogloss/isogloss/pkg/design"
	"github.com/isogloss/isogloss/pkg/results"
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
	return fmt.Sprint(design.InnerFolds, " inner folds")
}

func optionsOf(c model.Candidate) string {
	options := lists.Map(c.Options, func(option model.Option) string { return option.Key + ": " + option.Value })
	return strings.Join(options, ", ")
}

// AddTuning lists every candidate's score in a file, and what was chosen in a table.
func (g *Gatherer) AddTuning() {
	metric := g.Outcomes[0].Scores[0].Metric
	file := Keyed("seed", "sample", "fold", "on", "options", metric, "chosen")
	shown := table.New("corpus", "features", "classes", "chosen on", "options", "fits")
	for _, o := range g.Outcomes {
		times, on := map[int]int{}, ""
		for _, value := range o.Runs {
			for _, fit := range value.Tuned {
				times[fit.Tuning.Chosen]++
				on = fit.on()
				for i, score := range fit.Tuning.Scores {
					file.Add(o.Row(value.Records[0].Seed, fit.Sample, fit.Fold, on, optionsOf(o.Model.Candidates[i]),
						table.Fixed(score, 4), fmt.Sprint(i == fit.Tuning.Chosen))...)
				}
			}
		}
		for _, i := range slices.Sorted(maps.Keys(times)) {
			shown.Add(o.CorpusName(), g.Method(o), o.Key.Classes, on, optionsOf(o.Model.Candidates[i]), times[i])
		}
	}
	if file.Rows != nil {
		g.AddCSV("tuned.csv", file)
		g.AddTable("tuned", "The options that were chosen, by the "+results.MetricTitle(metric)+" outside the test part, and in how many fits.", shown)
	}
}
