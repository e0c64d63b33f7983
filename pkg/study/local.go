package study

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/internal/results/explorer"
	"github.com/isogloss/isogloss/internal/results/report"
	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/run/schedule"
	"github.com/isogloss/isogloss/pkg/run/task"
)

// warnOfPhrases names the sets whose features are long enough to be sentences, since tables list features.
func (e *Experiment) warnOfPhrases() (warnings []string) {
	const longestPhrase = 5
	for _, b := range e.bound {
		wordy := !b.Dense() && b.Lexicon == nil && (b.Of == "words" || b.Of == "lemmas")
		if wordy && !e.Quotations && slices.Max(b.Ngrams) > longestPhrase {
			warnings = append(warnings, fmt.Sprintf("%s: %s has n-grams of up to %d words. "+
				"Keep to %d if you mean to publish them without the texts.",
				results.QuotingFeatures, b.Set.Name, slices.Max(b.Ngrams), longestPhrase))
		}
	}
	return slices.Compact(warnings)
}

// addLocal adds the explorer, and has git ignore all that quotes the corpus.
func (s *Study) addLocal(ctx context.Context, tree *results.Tree) error {
	err := s.addExplorer(ctx, tree)
	if err != nil || !slices.ContainsFunc(tree.Names(), func(name string) bool { return strings.HasPrefix(name, results.Local+"/") }) {
		return err
	}
	return tree.Add(results.File{Name: results.Local + "/.gitignore", Data: []byte("*\n")})
}

func (s *Study) addExplorer(ctx context.Context, tree *results.Tree) error {
	var parts []string
	for _, x := range s.explored {
		if part, err := x.encoded.Value(ctx); err == nil { // the run reports a task that failed
			parts = append(parts, part)
		}
	}
	if parts == nil {
		return nil
	}
	gather := task.New(task.Definition{Name: "explorer: lists", Params: tree.Manifest},
		func(context.Context) (string, error) { return explorer.Findings(tree) })
	lists, err := schedule.Afterwards(ctx, s.Graph, gather)
	if err != nil {
		return err
	}
	page := explorer.Page(cmp.Or(s.Top.Title, s.Top.Name), report.Style, append(parts, lists)...)
	return tree.Add(results.File{Name: explorer.File, Data: page}, report.Links())
}
