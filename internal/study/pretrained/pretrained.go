// Package pretrained runs the encoders and spaCy pipelines that a spec names, in the Python worker.
//
// A [Library] finds a model while a study is planned, and fixes its revision. Tasks then hand the
// [Model] a corpus, each for one of its [Parts]. Every batch is cached under its content, so a
// killed run resumes, and an edited or extended corpus redoes only the batches that changed.
package pretrained

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"

	"github.com/isogloss/isogloss/internal/run/worker"
	"github.com/isogloss/isogloss/internal/text/lang"
	"github.com/isogloss/isogloss/pkg/spec"
	"github.com/isogloss/isogloss/pkg/spec/input"
)

// Model is an encoder or a pipeline at a fixed revision. As a task's parameter it stands for its weights.
type Model struct {
	Name, Revision string
	// Engine identifies the program and the library that run the model.
	Engine string

	// location is the name on the hub or of a package, or else a folder's absolute path.
	location string
	settings worker.Settings
	job      worker.Job
}

// Library opens each model of a spec once.
type Library struct {
	// planning is the context in which the spec is planned, which is when models are opened.
	planning context.Context
	settings worker.Settings
	inputs   *input.Resolver
	dryRun   bool
	opened   map[[3]string]*Model
}

// NewLibrary returns a library that starts no Python until it is asked for a model.
func NewLibrary(ctx context.Context, settings worker.Settings, inputs *input.Resolver, dryRun bool) *Library {
	settings.Program = "" // a user's own engine only translates
	return &Library{planning: ctx, settings: settings, inputs: inputs, dryRun: dryRun, opened: map[[3]string]*Model{}}
}

// Encoder returns the model of the Hugging Face hub, or the folder, that a node names. The revision may be empty.
func (l *Library) Encoder(node *spec.Node, revision string) (*Model, error) {
	return l.open(node, revision, "", "describe-encoder", func(string) worker.Job { return worker.Encoding() })
}

// Pipeline returns the spaCy pipeline, or the folder, that a node names for texts in a language.
func (l *Library) Pipeline(node *spec.Node, language string) (*Model, error) {
	language = lang.Base(language)
	return l.open(node, "", language, "describe-pipeline", func(name string) worker.Job { return worker.Tagging(name, language) })
}

// open takes a function that gives the job for a model's name, which is empty for a folder.
func (l *Library) open(node *spec.Node, revision, language, op string, job func(name string) worker.Job) (*Model, error) {
	key := [3]string{node.Text(), revision, language}
	if l.opened[key] != nil {
		return l.opened[key], nil
	}
	m := &Model{Name: node.Text(), Revision: revision, location: node.Text(), settings: l.settings, job: job(node.Text())}
	if l.namesFolder(m.Name) {
		folder, err := l.inputs.Resolve(node)
		if err != nil {
			return nil, err
		}
		m.Name, m.Revision, m.job = folder.Name, folder.Digest, job("")
		m.location, _ = filepath.Abs(folder.Path) // Resolve has found the working directory
	}
	err := l.describe(m, op, language)
	switch {
	case l.dryRun && errors.Is(err, worker.ErrDeclined): // nothing can be cached then
	case l.planning.Err() != nil:
		return nil, l.planning.Err()
	case err != nil:
		return nil, node.Errorf("%w\nNothing was changed, and --only runs the experiments that do without %s", err, m.Name)
	}
	l.opened[key] = m
	return m, nil
}

// namesFolder tells a path from a name, which has at most one slash and starts with a letter or digit.
func (l *Library) namesFolder(name string) bool {
	_, err := os.Stat(filepath.Join(l.inputs.Base, name))
	return err == nil || strings.IndexAny(name, "./~-") == 0 || strings.ContainsAny(name, `\:`) || strings.Count(name, "/") > 1
}

// describe fixes a model's revision, and records it among the inputs.
func (l *Library) describe(m *Model, op, language string) error {
	w := worker.New(l.planning, m.settings, m.job)
	defer w.Close()
	var answer struct{ Engine, Revision, Language string }
	if err := w.Call(l.planning, m.request(op, "fetch", !l.dryRun), &answer); err != nil {
		return err
	}
	const multilingual = "xx"
	if tagged := cmp.Or(answer.Language, multilingual); tagged != multilingual && !sameLanguage(tagged, language) {
		return errors.New(m.Name + " tags " + lang.Name(tagged) + ", but the corpus is in " + lang.Name(language))
	}
	if m.Engine = answer.Engine; !filepath.IsAbs(m.location) {
		m.Revision = answer.Revision
		l.inputs.Record(input.File{Name: "model:" + m.Name, Digest: m.Revision})
	}
	return nil
}

// sameLanguage knows the codes that spaCy spells otherwise, and lets a corpus leave its language open.
func sameLanguage(pipeline, corpus string) bool {
	return pipeline == corpus || corpus == "und" || pipeline == map[string]string{"no": "nb", "cmn": "zh", "yue": "zh", "gsw": "de"}[corpus]
}

func (m *Model) request(op, key string, value any) map[string]any {
	return map[string]any{"op": op, "model": map[string]string{"name": m.location, "revision": m.Revision}, key: value}
}
