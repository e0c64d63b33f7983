// Package pretrained runs the encoders and spaCy pipelines that a spec names, in the Python worker.
//
// A [Library] finds a model while a study is planned, and fixes its revision. Tasks then hand the
// [Model] a corpus, each for one of its [Parts]. Every batch is cached under its content, so a
// killed run resumes, and an edited or extended corpus redoes only the batches that changed.
package pretrained

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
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
	// failure says why the model cannot be run. It fails the tasks that need it, and no others.
	failure error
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
	if err := l.inputs.ConfineModel(node, node.Text()); err != nil {
		return nil, err
	}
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
	found, err := l.describe(m, op)
	if l.planning.Err() != nil {
		return nil, l.planning.Err()
	}
	if err != nil {
		m.failure = node.Errorf("%w", err)
		fmt.Fprintf(l.settings.Progress, "warning: %s cannot be run, so only what is cached or does without it can be done: %v\n", m.Name, err)
	}
	if !serves(found.Language, language) {
		return nil, node.Errorf("%s tags %s, but the corpus is in %s", m.Name, lang.Name(found.Language), lang.Name(language))
	}
	m.Engine, l.opened[key] = found.Engine, m
	if !filepath.IsAbs(m.location) && found.Revision != "" {
		m.Revision = found.Revision
		l.inputs.Record(input.File{Name: "model:" + m.Name, Digest: m.Revision})
	}
	return m, nil
}

// namesFolder tells a path from a name, which has at most one slash and starts with a letter or digit.
func (l *Library) namesFolder(name string) bool {
	_, err := os.Stat(filepath.Join(l.inputs.Base, name))
	return err == nil || strings.IndexAny(name, "./~-") == 0 || strings.ContainsAny(name, `\:`) || strings.Count(name, "/") > 1
}

type description struct{ Engine, Revision, Language string }

// describe asks the worker what exactly a name stands for. Beside an error it returns the last
// answer, if there was one, so that finished results stay in reach without Python.
func (l *Library) describe(m *Model, op string) (found description, err error) {
	w := worker.New(l.planning, m.settings, m.job)
	defer w.Close()
	key := worker.Digest([]any{op, m})
	if err := w.Call(l.planning, m.request(op, "fetch", !l.dryRun), &found); err != nil {
		last, _ := w.Cache.Get(key)
		_ = json.Unmarshal(last, &found) // without one, found stays empty
		return found, err
	}
	answer, _ := json.Marshal(found) // it holds only text
	return found, w.Cache.Put(key, answer)
}

// serves reports whether a pipeline for one language tags another. It knows the codes that spaCy spells otherwise.
func serves(pipeline, corpus string) bool {
	spelled := map[string]string{"no": "nb", "cmn": "zh", "yue": "zh", "gsw": "de"}[corpus]
	return slices.Contains([]string{"", "xx", corpus, spelled}, pipeline) || corpus == "und"
}

func (m *Model) request(op, key string, value any) map[string]any {
	return map[string]any{"op": op, "model": map[string]string{"name": m.location, "revision": m.Revision}, key: value}
}
