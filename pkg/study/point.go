package study

import (
	"context"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/pkg/spec"
)

// Setting gives a key of the spec another value. Its path is one that --set takes, or
// starts at one of the experiment's own keys.
type Setting struct {
	Path  string
	Value *spec.Node
}

// At returns the experiment, not yet decoded, as the spec would have it under some settings.
// Corpora and counts are shared as far as the settings leave them alone.
func (e *Experiment) At(ctx context.Context, settings ...Setting) (*Experiment, error) {
	written := e.written.Clone()
	for _, setting := range settings {
		if err := written.Put(e.fullPath(setting.Path), setting.Value); err != nil {
			return nil, err
		}
	}
	top := e.study.Top
	if err := written.Clone().Decode(&top); err != nil {
		return nil, err
	}
	at := *e
	at.Node, at.written, at.Steps, at.common = top.Experiments.At(e.Name), written, nil, common{}
	at.features = top.Features
	var err error
	if at.Documents, err = ReadDocuments(top.Documents); err != nil {
		return nil, err
	}
	if at.Features, err = e.Features.Reread(top.Features); err != nil {
		return nil, err
	}
	at.corpora, err = e.study.openCorpora(ctx, top.Corpora)
	if err != nil {
		return nil, err
	}
	at.Environment = at.corpora.Environment
	return &at, nil
}

func (e *Experiment) fullPath(path string) string {
	first, _, nested := strings.Cut(path, ".")
	if first == "documents" && !e.written.At("experiments").At(e.Name).At(first).Given() ||
		nested && slices.Contains([]string{"corpora", "features", "experiments"}, first) {
		return path
	}
	return "experiments." + e.Name + "." + path
}
