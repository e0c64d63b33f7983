package study

import (
	"context"

	"github.com/isogloss/isogloss/internal/results/report"
	"github.com/isogloss/isogloss/internal/study/claim"
	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/run/schedule"
	"github.com/isogloss/isogloss/pkg/run/task"
)

// Run runs the tasks that the cache lacks, builds the tree and hands it to deliver. Until that
// returns, the cache keeps the files that the tree names.
func (s *Study) Run(ctx context.Context, runner Runner, deliver func(*results.Tree) error) error {
	return s.execute(ctx, runner, func(ctx context.Context) error {
		tree, err := s.build(ctx)
		if err != nil {
			return err
		}
		return deliver(tree)
	})
}

func (s *Study) build(ctx context.Context) (*results.Tree, error) {
	tree := results.New(s.Top.Name)
	tree.Manifest.Title, tree.Manifest.Inputs, tree.Manifest.Credits = s.Top.Title, s.Inputs.Digests(), s.Inputs.Credits()
	tree.Manifest.About, tree.Manifest.Caveats = s.Top.About, s.Top.Caveats
	tree.Titles, tree.Quotations = s.Experiments[0].Titles(), s.Quotations
	if err := s.addCorpora(ctx, tree); err != nil {
		return nil, err
	}
	for _, e := range s.Experiments {
		if err := e.addOutput(ctx, tree); err != nil {
			return nil, err
		}
	}
	return tree, s.addSummaries(ctx, tree)
}

func (s *Study) addCorpora(ctx context.Context, tree *results.Tree) error {
	for _, c := range s.Corpora {
		if err := c.Finish(ctx); err != nil {
			return err
		}
		section, err := tree.AddOutput(c.Section(), c.Output, func(own string) string { return results.Slug("corpus", c.Name, own) })
		if err != nil {
			return err
		}
		tree.Manifest.Corpora = append(tree.Manifest.Corpora, section)
	}
	return nil
}

func (e *Experiment) addOutput(ctx context.Context, tree *results.Tree) error {
	output, err := e.output.Value(ctx)
	if err != nil {
		return err
	}
	e.publish(&output)
	section, err := tree.AddOutput(results.Section{Name: e.Name, Kind: e.common.Kind, Title: e.Node.At("title").Text(), Folder: e.Name}, output, e.exhibitName)
	tree.Manifest.Experiments = append(tree.Manifest.Experiments, section)
	return err
}

// addSummaries adds the files that speak of the whole study.
func (s *Study) addSummaries(ctx context.Context, tree *results.Tree) error {
	resolved, err := s.root.Resolved()
	if err != nil {
		return err
	}
	files := []results.File{{Name: "spec.yaml", Data: resolved}}
	if s.paper != nil {
		files = append(files, results.File{Name: results.PublishedFile, Data: s.paper.table().CSV()})
	}
	if err := tree.Add(files...); err != nil {
		return err
	}
	if err := s.addClaims(ctx, tree); err != nil {
		return err
	}
	if err := s.addLocal(tree); err != nil {
		return err
	}
	page, err := report.Render(tree)
	if err != nil {
		return err
	}
	return tree.Add(results.File{Name: report.File, Data: page})
}

// addClaims caches the verdicts under the manifest, which has the digests of all the tree's
// files. The claims themselves stand in one of them, spec.yaml.
func (s *Study) addClaims(ctx context.Context, tree *results.Tree) error {
	if s.claims == nil {
		return nil
	}
	judge := task.New(task.Definition{Name: "claims", Params: []any{tree.Manifest, tree.Titles}},
		func(context.Context) ([]results.ClaimRow, error) { return claim.Judge(s.claims, tree), nil })
	verdicts, err := schedule.Afterwards(ctx, s.Graph, judge)
	if err != nil {
		return err
	}
	var judged results.Output
	results.Claims.Add(&judged, verdicts)
	return tree.Add(judged.Files...)
}
