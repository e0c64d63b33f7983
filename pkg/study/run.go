package study

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/internal/lists"
	"github.com/isogloss/isogloss/internal/study/claim"
	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/run/schedule"
	"github.com/isogloss/isogloss/pkg/run/task"
)

// Run runs the tasks that the cache lacks, builds the tree and hands it to deliver. Until that
// returns, the cache keeps the files that the tree names.
//
// If some experiments fail, the tree has the others and names the failures, which Run then returns.
// If all fail, there is no tree.
func (s *Study) Run(ctx context.Context, runner Runner, deliver func(*results.Tree) error) error {
	return s.attempt(ctx, runner, func(ctx context.Context, failed *schedule.Failed) error {
		b := &builder{Study: s, tree: s.newTree(), failed: failed}
		b.addSections(ctx)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if !slices.ContainsFunc(b.tree.Manifest.Experiments, func(e results.Section) bool { return e.Failure == "" }) {
			return b.errors()
		}
		err := s.addSummaries(ctx, b.tree)
		if err == nil {
			err = deliver(b.tree)
		}
		if err != nil || b.lost == nil {
			return errors.Join(b.errors(), err)
		}
		// The exit status is that of a failed run, whatever the errors are.
		return fmt.Errorf("%s\nThe results lack %s; the rest is complete", b.errors().Error(), strings.Join(b.lost, ", "))
	})
}

func (s *Study) newTree() *results.Tree {
	tree := results.New(s.Top.Name)
	tree.Manifest.Title, tree.Manifest.Inputs, tree.Manifest.Credits = s.Top.Title, s.Inputs.Digests(), s.Inputs.Credits()
	tree.Manifest.About, tree.Manifest.Caveats = s.Top.About, s.Top.Caveats
	tree.Manifest.Build = results.Build(schedule.Describe(s.program.Code))
	tree.Titles, tree.Quotations = s.Experiments[0].Titles(), s.Quotations
	return tree
}

// builder fills a tree with what the tasks gave, and notes what they did not.
type builder struct {
	*Study
	tree   *results.Tree
	failed *schedule.Failed
	// lost names the corpora and experiments that failed, and late holds the errors that are no task's.
	lost []string
	late []error
}

func (b *builder) errors() error {
	if b.failed == nil {
		return errors.Join(b.late...)
	}
	return errors.Join(append([]error{b.failed}, b.late...)...)
}

func (b *builder) addSections(ctx context.Context) {
	m := &b.tree.Manifest
	for _, c := range b.Corpora {
		m.Corpora = append(m.Corpora, b.section(c.Section(), c.Needs, func(section results.Section) (results.Section, error) {
			if err := c.Finish(ctx); err != nil {
				return section, err
			}
			return b.tree.AddOutput(section, c.Output, func(own string) string { return results.Slug("corpus", c.Name, own) })
		}))
	}
	for _, e := range b.Experiments {
		blank := results.Section{Name: e.Name, Kind: e.common.Kind, Title: e.Node.At("title").Text(), Folder: e.Name}
		m.Experiments = append(m.Experiments, b.section(blank, task.All(e.output), func(section results.Section) (results.Section, error) {
			output, err := e.output.Value(ctx)
			if err != nil {
				return section, err
			}
			e.publish(&output)
			e.keepPhrasesLocal(&output)
			e.told = e.methodSentences(output)
			return b.tree.AddOutput(section, output, e.exhibitName)
		}))
	}
}

// section returns a section as fill leaves it, or else with nothing but its failure.
func (b *builder) section(section results.Section, needs []*task.Task, fill func(results.Section) (results.Section, error)) results.Section {
	jobs := lists.Map(needs, b.Graph.JobOf)
	err := b.failed.Of(jobs...)
	if err == nil {
		var filled results.Section
		if filled, err = fill(section); err == nil {
			return filled
		}
		err = fmt.Errorf("%s: %w", section.Name, err)
		b.late = append(b.late, err)
	}
	b.lost = append(b.lost, section.Name)
	section.Failure = b.publishable(err)
	return section
}

// quoted matches a string as %q writes it.
var quoted = regexp.MustCompile(`"(?:[^"\\]|\\.)*"`)

// publishable returns an error's first line without this machine's folders, or a cell that may be a text.
// Further lines are a stack or another program's output, which may quote the corpus.
func (s *Study) publishable(err error) string {
	line, _, _ := strings.Cut(err.Error(), "\n")
	line = quoted.ReplaceAllStringFunc(line, func(cell string) string {
		if s.Quotations || len(cell) <= 30 && strings.Count(cell, " ") < 2 {
			return cell
		}
		return `"…"`
	})
	base, _ := filepath.Abs(s.Inputs.Base) // a folder that is unknown is not in the line
	home, _ := os.UserHomeDir()
	for _, folder := range [][2]string{{s.Cache.Dir, "CACHE"}, {s.Inputs.Store.Given, "DATA"}, {base, "."}, {home, "~"}} {
		if filepath.IsAbs(folder[0]) && filepath.Dir(folder[0]) != folder[0] {
			line = strings.ReplaceAll(line, folder[0], folder[1])
		}
	}
	return line
}

// addSummaries adds the files that speak of the whole study.
func (s *Study) addSummaries(ctx context.Context, tree *results.Tree) error {
	resolved, err := s.root.Resolved()
	if err != nil {
		return err
	}
	files := []results.File{{Name: results.SpecFile, Data: resolved}}
	if s.paper != nil {
		files = append(files, results.File{Name: results.PublishedFile, Data: s.paper.table().CSV()})
	}
	if err := tree.Add(files...); err != nil {
		return err
	}
	if err := s.addClaims(ctx, tree); err != nil {
		return err
	}
	if err := s.addLocal(ctx, tree); err != nil {
		return err
	}
	if s.Top.PDF {
		if err := tree.AddPDFs(); err != nil {
			return err
		}
	}
	return s.addReport(ctx, tree)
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
