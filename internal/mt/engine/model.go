package engine

import (
	"context"
	"fmt"

	"github.com/isogloss/isogloss/internal/run/worker"
)

// Base names a pre-trained model and the languages to use it for.
type Base struct {
	// Name is a name on Hugging Face, or a folder.
	Name string `json:"name"`
	// Revision is a branch, tag or commit. The default is the latest.
	Revision string `json:"revision"`
	Source   string `json:"source"`
	Target   string `json:"target"`
	// Prefix goes before every source sentence. The default is the one that a T5 model lists,
	// or the target's token for a Marian model with several.
	Prefix string `json:"prefix"`
	// Variety is the target's whole tag, such as zh-TW, which may choose among a model's targets.
	Variety string `json:"-"`
	// Folder, if set, is where the model of that name lies on this machine.
	Folder string `json:"-"`
}

// Model is a base model at a fixed revision, perhaps adapted. As JSON it holds all that
// its translations depend on and no path, so it can be a task's parameter.
type Model struct {
	Base
	// Engine identifies the program and the libraries that run the model.
	Engine string `json:"engine"`
	// Adapted is the digest of the weights, and empty for the base model.
	Adapted string `json:"adapted"`

	// Register is the one that the weights were trained for, if any.
	Register string `json:"-"`

	weights Weights
	// hardware is what besides the model's identity can change a floating-point result.
	hardware string
}

// With returns the base model under the given weights. Without any, it is the base model.
func (m Model) With(weights Weights) Model {
	m.weights, m.Adapted = weights, ""
	if len(weights) > 0 {
		m.Adapted = worker.Digest(weights)
	}
	return m
}

// Open makes sure that the engine has a model, and fixes its revision.
func (e *Engine) Open(ctx context.Context, base Base) (Model, error) {
	var answer struct {
		Protocol                   int
		Engine, Hardware, Revision string
		Targets                    []string
	}
	if err := e.ask(ctx, "describe", Model{Base: base}, map[string]any{}, &answer); err != nil {
		return Model{}, err
	}
	if answer.Protocol != Protocol || answer.Engine == "" || answer.Revision == "" {
		return Model{}, fmt.Errorf("the engine must answer describe with protocol %d, engine and revision; it gave %+v", Protocol, answer)
	}
	var err error
	if base.Prefix, err = targetPrefix(base, answer.Targets); err != nil {
		return Model{}, err
	}
	base.Revision = answer.Revision
	return Model{Base: base, Engine: answer.Engine, hardware: answer.Hardware}, nil
}

// ask completes a request with the operation and the model, whose weights go by folder.
func (e *Engine) ask(ctx context.Context, op string, model Model, request map[string]any, answer any) error {
	named := struct {
		Base
		Adapted string `json:"adapted"`
	}{Base: model.Base}
	if model.Folder != "" {
		named.Name = model.Folder
	}
	if model.Adapted != "" {
		var err error
		if named.Adapted, err = e.Cache.Folder(model.Adapted); err != nil {
			return err
		}
		if err := worker.WriteFiles(named.Adapted, model.weights); err != nil {
			return err
		}
	}
	request["op"], request["model"] = op, named
	return e.Call(ctx, request, answer)
}
