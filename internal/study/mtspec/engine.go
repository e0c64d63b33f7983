package mtspec

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/isogloss/isogloss/internal/mt/engine"
	"github.com/isogloss/isogloss/internal/run/cache"
	"github.com/isogloss/isogloss/internal/run/worker"
	"github.com/isogloss/isogloss/internal/text/lang"
	"github.com/isogloss/isogloss/pkg/spec"
	"github.com/isogloss/isogloss/pkg/spec/input"
)

// MaxBeams limits the width of a beam search.
const MaxBeams = 32

// Permission says whether packages may be installed.
type Permission = worker.Permission

// NewEngine returns the engine that the environment names, which asks before it installs anything.
func NewEngine(ctx context.Context, store cache.Cache, log io.Writer, permission Permission) *engine.Engine {
	return engine.New(ctx, worker.Asking(ctx, store, log, permission))
}

// Choice holds the keys that choose a model.
type Choice struct {
	// Model defaults to the OPUS-MT model of the two languages.
	Model    string `yaml:"model"`
	Revision string `yaml:"revision,omitempty"`
	Prefix   string `yaml:"prefix,omitempty"`
	// BaseModel says where an adapted model's base lies, if it has moved.
	BaseModel string `yaml:"base-model,omitempty"`
}

// Open returns the chosen model. Folders start at dir. The languages may be empty where
// the model's name or folder tells them.
func (c Choice) Open(ctx context.Context, e *engine.Engine, dir, source, target string) (engine.Model, error) {
	wanted := engine.Base{Revision: c.Revision, Prefix: c.Prefix, Source: lang.Base(source), Target: lang.Base(target), Variety: target}
	wanted.Name = cmp.Or(c.Model, engine.DefaultName(wanted.Source, wanted.Target))
	base, weights, err := c.unfold(wanted, dir)
	if err != nil {
		return engine.Model{}, err
	}
	if base.Folder, err = folder(dir, base.Name); err != nil {
		return engine.Model{}, err
	}
	if base, err = withLanguages(base, wanted); err != nil {
		return engine.Model{}, err
	}
	model, err := e.Open(ctx, base)
	if err == nil && weights != nil && model.Revision != base.Revision {
		err = fmt.Errorf("%s was trained on revision %s of its base model, and %s is revision %s", wanted.Name, base.Revision, base.Name, model.Revision)
	}
	return model.With(weights), err
}

// unfold returns the base and the weights of an adapted model, and any other model as it is.
func (c Choice) unfold(wanted engine.Base, dir string) (engine.Base, engine.Weights, error) {
	path, err := folder(dir, wanted.Name)
	if path == "" || !engine.IsAdapted(path) {
		if err == nil && c.BaseModel != "" {
			err = &spec.Error{Message: fmt.Sprintf("base-model is for adapted models, and %s has no %s", wanted.Name, engine.CardFile)}
		}
		return wanted, nil, err
	}
	base, weights, err := engine.ReadAdapted(path)
	if err != nil {
		return base, nil, err
	}
	base.Name = cmp.Or(c.BaseModel, base.Name)
	if found, _ := folder(dir, base.Name); found == "" && strings.HasPrefix(base.Revision, "sha256:") {
		err = &spec.Error{Message: fmt.Sprintf("%s was trained on the model in the folder %s: say where that is with base-model", wanted.Name, base.Name)}
	}
	return base, weights, err
}

// folder returns the absolute path of a model's folder, or "" for a name on the hub.
func folder(dir, name string) (string, error) {
	path := name
	if !filepath.IsAbs(name) {
		path = filepath.Join(dir, name)
	}
	info, err := os.Stat(path)
	if err == nil && info.IsDir() {
		return filepath.Abs(path)
	}
	if err == nil || filepath.IsAbs(name) || strings.HasPrefix(name, ".") || strings.Count(name, "/") > 1 {
		return "", &spec.Error{Message: fmt.Sprintf("there is no model folder %s", path)}
	}
	return "", nil
}

var opusName = regexp.MustCompile(`^Helsinki-NLP/opus-mt-(?:tc-big-)?([a-z]{2})-([a-z]{2})$`)

// withLanguages fills in the languages, and refuses a model that was made for others.
func withLanguages(base, wanted engine.Base) (engine.Base, error) {
	if match := opusName.FindStringSubmatch(base.Name); match != nil {
		base.Source, base.Target = match[1], match[2]
	}
	if cmp.Or(wanted.Source, base.Source) != base.Source || cmp.Or(wanted.Target, base.Target) != base.Target {
		return base, &spec.Error{Message: fmt.Sprintf("%s translates %s to %s, not %s to %s", wanted.Name,
			base.Source, base.Target, cmp.Or(wanted.Source, base.Source), cmp.Or(wanted.Target, base.Target))}
	}
	base.Source = cmp.Or(base.Source, "en")
	return base, nil
}

// Plan opens the model that a spec's node chose, and records its revision among the inputs.
// A dry run goes on without the Python packages, since then nothing can be cached.
func (c *Choice) Plan(ctx context.Context, e *engine.Engine, node *spec.Node, inputs *input.Resolver, source, target string, dryRun bool) (engine.Model, error) {
	c.Model = cmp.Or(c.Model, engine.DefaultName(lang.Base(source), lang.Base(target)))
	for key, name := range map[string]*string{"model": &c.Model, "base-model": &c.BaseModel} {
		if err := inputs.ConfineModel(node.At(key), *name); err != nil {
			return engine.Model{}, err
		}
		if filepath.IsAbs(*name) || strings.HasPrefix(*name, "~/") {
			file, err := inputs.Resolve(node.At(key))
			if err != nil {
				return engine.Model{}, err
			}
			*name = file.Name // results hold no absolute paths
		}
	}
	model, err := c.Open(ctx, e, inputs.Base, source, target)
	if wrong, ok := errors.AsType[*spec.Error](err); ok {
		return model, node.At("model").Errorf("%s", wrong.Message)
	} else if dryRun && errors.Is(err, worker.ErrDeclined) {
		return engine.Model{Base: engine.Base{Name: c.Model}}, nil
	} else if err != nil {
		return model, err
	}
	inputs.Record(input.File{Name: "model:" + model.Name, Digest: model.Revision})
	if model.Adapted != "" {
		inputs.Record(input.File{Name: "model:" + c.Model, Digest: model.Adapted})
	}
	return model, nil
}

// DescribeModel says which model and engine made a result.
func DescribeModel(model engine.Model) string {
	adapted := ""
	if model.Adapted != "" {
		adapted = fmt.Sprintf(" with the adapted weights %.12s", model.Adapted)
	}
	return fmt.Sprintf("%s at revision %s%s, run by %s", model.Name, model.Revision, adapted, model.Engine)
}
