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
	"github.com/isogloss/isogloss/pkg/study/feature"
)

// keepPhrasesLocal sees to an experiment whose features are long enough to be quotations, since tables and figures name them.
func (e *Experiment) keepPhrasesLocal(output *results.Output) {
	at := slices.IndexFunc(e.bound, feature.Bound.Quotes)
	if at < 0 || e.Quotations {
		return
	}
	output.KeepPhrasesLocal()
	output.Warn(fmt.Sprintf("N-grams of over %d words, as in %s, quote the corpus. So the figures, and the tables that could name them, "+
		"are under %s/%s/. To have them here, write `quotations: true`.",
		results.LongestPhrase, e.bound[at].Set.Name, results.Local, e.Name))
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
