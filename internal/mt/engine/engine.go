// Package engine translates text and fine-tunes translation models through a worker:
// the embedded Python program, or one of the user's own.
//
//	e := engine.New(ctx, worker.FromEnvironment(store))
//	defer e.Close()
//	base, err := e.Open(ctx, engine.Base{Name: "google-t5/t5-small", Source: "en", Target: "fr"})
//	round, err := e.FineTune(ctx, base, pairs, engine.DefaultTraining())
//	translations, err := e.Translate(ctx, base.With(round.Weights), segments, 1)
//
// Every answer is cached under the content of its request and the identity of the engine,
// so an interrupted job keeps its finished rounds and batches. docs/reference/translate.md
// describes the protocol.
package engine

import (
	"context"

	"github.com/isogloss/isogloss/internal/run/worker"
)

// Protocol is the version of the messages that an engine must speak.
const Protocol = 1

// Engine is a worker that translates. It is safe for concurrent use.
type Engine struct{ *worker.Worker }

// New returns an engine whose subprocess ends with the context, at the latest.
func New(ctx context.Context, settings worker.Settings) *Engine {
	return &Engine{worker.New(ctx, settings, worker.Translation())}
}

// ForTraining makes later requests go to an environment that can fine-tune. Call it before
// Open to be asked about installing once, and at the start.
func (e *Engine) ForTraining() { e.Assign(worker.FineTuning()) }

// remember returns the cached answer to a question about a model, or computes and stores it.
// The key needs no hash of Go source: the answer is the engine's, which the model identifies.
func remember[T any](e *Engine, model Model, question any, compute func() (T, error)) (T, error) {
	return worker.Remember(e.Cache, []any{Protocol, model.hardware, model, question}, compute)
}
