package study

import (
	"cmp"
	"context"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/isogloss/isogloss/internal/lists"
	"github.com/isogloss/isogloss/internal/run/cache"
	"github.com/isogloss/isogloss/internal/run/memo"
	"github.com/isogloss/isogloss/internal/study/claim"
	"github.com/isogloss/isogloss/pkg/design"
	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/run/schedule"
	"github.com/isogloss/isogloss/pkg/run/task"
	"github.com/isogloss/isogloss/pkg/spec"
	"github.com/isogloss/isogloss/pkg/spec/input"
	"github.com/isogloss/isogloss/pkg/study/feature"
	"github.com/isogloss/isogloss/pkg/study/model"
	"github.com/isogloss/isogloss/pkg/study/source"
)

// Request says what to run.
type Request struct {
	// Spec is a path, or the name of a shipped spec.
	Spec string
	// Set holds overrides of the form key.path=value.
	Set []string
	// Only names the experiments to run; none means all.
	Only []string
	// Base is where relative paths start. The default is the spec's folder.
	Base string
	// Within, if set, is a folder that no path of the spec may lead out of.
	Within string
	// Yes is consent to install what the run needs.
	Yes    bool
	DryRun bool
	// Log takes progress messages. The default drops them.
	Log io.Writer
	// Downloading, if set, returns a writer that sees a download's bytes.
	Downloading func(name string, bytes int64) io.WriteCloser
}

// Top holds a spec's top-level keys.
type Top struct {
	Name  string `yaml:"name"`
	Title string `yaml:"title,omitempty"`
	// About is a paragraph for the top of the report.
	About string `yaml:"about,omitempty"`
	// Published names a CSV of a paper's figures, to set beside ours.
	Published *spec.Node `yaml:"published"`
	// Caveats maps published tables to a sentence on where they are not comparable with ours.
	Caveats map[string]string `yaml:"caveats,omitempty"`
	// Quotations allows the corpora's sentences into the report and the other files outside local/.
	Quotations bool `yaml:"quotations"`
	// PDF adds each figure as a PDF.
	PDF         bool       `yaml:"pdf,omitempty"`
	Corpora     *spec.Node `yaml:"corpora"`
	Documents   *spec.Node `yaml:"documents"`
	Features    *spec.Node `yaml:"features"`
	Slurm       *spec.Node `yaml:"slurm"`
	Experiments *spec.Node `yaml:"experiments"`
	// Claims lists sentences about the results, each with its checks.
	Claims *spec.Node `yaml:"claims"`
	// Explorer, if it is false, leaves out local/explore.html.
	Explorer *bool `yaml:"explorer,omitempty"`
}

// Study is a spec that has been checked and expanded into tasks.
type Study struct {
	*source.Environment
	Top     Top
	Request Request
	// Documents says how texts are cut, unless an experiment says otherwise.
	Documents design.DocumentSettings
	Features  *feature.Catalog
	Models    model.Catalog
	// Experiments holds the experiments, as far as they have been planned.
	Experiments []*Experiment
	Graph       *schedule.Graph

	program Program
	root    *spec.Node
	// written is root before anything was decoded from it.
	written *spec.Node
	claims  []claim.Claim
	paper   *paper
	corpora *corpora
	opened  memo.Map[string, *corpora]
	// explored holds what the explorer shows of each corpus.
	explored []*exploration
}

// Plan reads and checks a spec, and defines its tasks.
func Plan(ctx context.Context, program Program, request Request) (*Study, error) {
	s, err := Open(ctx, program, request)
	if err != nil {
		return nil, err
	}
	entries, err := s.chosenExperiments()
	if err != nil {
		return nil, err
	}
	var outputs []*task.Task
	for _, node := range entries {
		e, err := s.planExperiment(ctx, node)
		if err != nil {
			return nil, err
		}
		e.bound = s.Features.TakeBound()
		s.Experiments, outputs = append(s.Experiments, e), append(outputs, e.output.Task)
	}
	for _, c := range s.Corpora {
		outputs = append(outputs, c.Needs...)
	}
	if err := s.schedule(append(outputs, s.planExplorer()...)); err != nil {
		return nil, err
	}
	for _, e := range s.Experiments {
		if err := e.checkSweep(); err != nil {
			return nil, err
		}
	}
	return s, nil
}

// Open reads a spec and opens its corpora, but plans no experiment.
func Open(ctx context.Context, program Program, request Request) (*Study, error) {
	s := &Study{program: program, Request: request}
	base, err := s.readSpec()
	if err != nil {
		return nil, err
	}
	return s, s.open(ctx, cmp.Or(request.Base, base))
}

func (s *Study) open(ctx context.Context, base string) error {
	program, request := s.program, s.Request
	s.written = s.root.Clone()
	store, err := cache.Default()
	if err = cmp.Or(s.root.Decode(&s.Top), err); err != nil {
		return err
	}
	data := input.Store{Given: os.Getenv("ISOGLOSS_DATA"), Downloads: filepath.Join(store.Dir, "data"), Progress: request.Downloading}
	s.Environment = &source.Environment{
		Inputs: &input.Resolver{Base: base, Within: request.Within, Configs: program.Configs, Store: data},
		Cache:  store, Log: cmp.Or(request.Log, io.Discard), Yes: request.Yes, DryRun: request.DryRun,
		Quotations: s.Top.Quotations,
	}
	if s.paper, err = readPaper(s.Inputs, s.Top.Published); err != nil {
		return err
	}
	if s.Documents, err = ReadDocuments(s.Top.Documents); err != nil {
		return err
	}
	s.Models = model.Catalog{Kinds: program.Models, Inputs: s.Inputs}
	if s.Features, err = feature.Read(s.Top.Features, s.Models, program.Symbols); err != nil {
		return err
	}
	if s.corpora, err = s.openCorpora(ctx, s.Top.Corpora); err != nil {
		return err
	}
	s.Environment = s.corpora.Environment
	return nil
}

func (s *Study) chosenExperiments() ([]*spec.Node, error) {
	entries, err := s.Top.Experiments.Entries()
	if err != nil {
		return nil, err
	}
	if len(entries) == 0 {
		return nil, s.Top.Experiments.Errorf("the spec has no experiments; add `experiments: {scores: {kind: classify}}`")
	}
	names := lists.Map(entries, func(entry *spec.Node) string { return entry.Key })
	for _, name := range s.Request.Only {
		if !slices.Contains(names, name) {
			return nil, &spec.Error{Where: "--only", Message: spec.Unknown("experiment", name, names)}
		}
	}
	if s.claims, err = claim.Read(s.Top.Claims, names); err != nil {
		return nil, err
	}
	if len(s.Request.Only) > 0 { // claims speak of the whole study
		s.Top.Experiments.Retain(s.Request.Only)
		s.claims, *s.Top.Claims = nil, spec.Node{Key: "claims"}
	}
	return s.Top.Experiments.Entries()
}

// Experiment returns the view of the study that the kind of an entry gets.
func (s *Study) Experiment(node *spec.Node) *Experiment {
	return &Experiment{Name: node.Key, Node: node, Environment: s.Environment, Documents: s.Documents,
		Features: s.Features, Models: s.Models, Earlier: s.Experiments, study: s, written: s.written, corpora: s.corpora}
}

// isPlain reports whether a name can serve in a file's name as it is.
func isPlain(name string) bool { return results.Slug(name) == name }

func (s *Study) planExperiment(ctx context.Context, node *spec.Node) (e *Experiment, err error) {
	if !isPlain(node.Key) || slices.Contains([]string{"tables", "figures", "corpora", results.Local}, node.Key) {
		return nil, node.Errorf("%q cannot name an experiment's folder; use up to 40 letters, digits, - and _, "+
			"and not tables, figures, corpora or local", node.Key)
	}
	names := s.program.kindNames()
	at := slices.Index(names, node.At("kind").Text())
	if !node.At("kind").Given() {
		return nil, node.Errorf("experiment %s needs the key kind, one of %q", node.Key, names)
	} else if at < 0 {
		return nil, node.At("kind").Unknown("kind", node.At("kind").Text(), names)
	}
	e = s.Experiment(node)
	if node.At("sweep").Given() {
		err = e.planSweep(ctx, s.program.Kinds[at])
	} else {
		e.output, err = e.plan(ctx, s.program.Kinds[at])
	}
	return e, cmp.Or(err, e.checkPublish())
}

func (p Program) kindNames() (names []string) {
	return lists.Map(p.Kinds, func(kind Kind) string { return kind.Name })
}

// firstOf returns the first of some experiments whose kind can do something, or nil.
func (s *Study) firstOf(entries []*spec.Node, can func(Kind) bool) (*spec.Node, Kind) {
	for _, node := range entries {
		for _, kind := range s.program.Kinds {
			if kind.Name == node.At("kind").Text() && can(kind) {
				return node, kind
			}
		}
	}
	return nil, Kind{}
}
