// Package engine translates text and fine-tunes translation models through a subprocess
// that speaks JSON lines: the embedded Python worker, or a program of the user's own.
//
//	e := engine.New(ctx, engine.FromEnvironment(store))
//	defer e.Close()
//	base, err := e.Open(ctx, engine.Base{Name: "google-t5/t5-small", Source: "en", Target: "fr"})
//	round, err := e.FineTune(ctx, base, pairs, engine.DefaultTraining())
//	translations, err := e.Translate(ctx, base.With(round.Weights), segments, 1)
//
// Every answer is cached under the content of its request and the identity of the engine,
// so an interrupted job keeps its finished rounds and batches. docs/guides/translation.md
// describes the protocol.
package engine

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"sync"

	"github.com/isogloss/isogloss/internal/run/cache"
)

// Protocol is the version of the messages that an engine must speak.
const Protocol = 1

// Settings say how to start an engine on this machine.
type Settings struct {
	Cache cache.Cache
	// Program is an engine to run in place of the embedded worker.
	Program string
	// Python runs the worker. The default is a pinned environment in the cache.
	Python string
	// GPU asks for an environment with NVIDIA's libraries even if this machine has no driver.
	GPU bool
	// Consent is asked before anything is installed. Nil refuses.
	Consent func(question string) bool
	// Progress receives a line now and then during long work. It may be nil.
	Progress io.Writer

	training bool
}

// FromEnvironment returns the settings that ISOGLOSS_ENGINE, ISOGLOSS_PYTHON and ISOGLOSS_GPU give.
// A spec cannot name a program, so running somebody's spec never runs their program.
func FromEnvironment(store cache.Cache) Settings {
	return Settings{Cache: store, Program: os.Getenv("ISOGLOSS_ENGINE"), Python: os.Getenv("ISOGLOSS_PYTHON"),
		GPU: os.Getenv("ISOGLOSS_GPU") == "1"}
}

// Engine is a subprocess that starts on first use and answers one request at a time.
// It is safe for concurrent use.
type Engine struct {
	settings Settings
	life     context.Context

	mutex    sync.Mutex
	running  *process
	hardware string // what besides the model's identity can change a floating-point result
}

// New returns an engine whose subprocess ends with the context, at the latest.
func New(ctx context.Context, settings Settings) *Engine {
	if settings.Progress == nil {
		settings.Progress = io.Discard
	}
	return &Engine{settings: settings, life: ctx}
}

// Close ends the subprocess, which frees its memory. A later request starts another.
func (e *Engine) Close() {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	if e.running != nil {
		e.running.stop()
		e.running = nil
	}
}

// ForTraining makes later requests go to an environment that can fine-tune. Call it before
// Open to be asked about installing once, and at the start.
func (e *Engine) ForTraining() {
	e.mutex.Lock()
	restart := !e.settings.training && e.settings.Program+e.settings.Python == ""
	e.settings.training = true
	e.mutex.Unlock()
	if restart {
		e.Close()
	}
}

// call sends a request and decodes the answer. After a crash the next call starts afresh.
func (e *Engine) call(ctx context.Context, request, answer any) error {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	if e.running == nil {
		command, err := e.settings.command(ctx)
		if err != nil {
			return err
		}
		if e.running, err = start(e.life, command); err != nil {
			return err
		}
	}
	err := e.running.exchange(ctx, request, answer, e.settings.Progress)
	if err != nil && !errors.As(err, new(refusal)) {
		e.running.stop()
		e.running = nil
	}
	return err
}

// remember returns the cached answer to a question about a model, or computes and stores it.
// The key needs no hash of Go source: the answer is the engine's, which the model identifies.
func remember[T any](e *Engine, model Model, question any, compute func() (T, error)) (T, error) {
	e.mutex.Lock()
	key := digest([]any{Protocol, e.hardware, model, question})
	e.mutex.Unlock()
	var answer T
	if stored, err := e.settings.Cache.Get(key); err == nil {
		err = json.Unmarshal(stored, &answer)
		return answer, err
	}
	answer, err := compute()
	if err != nil {
		return answer, err
	}
	encoded, err := json.Marshal(answer)
	if err != nil {
		return answer, err
	}
	return answer, e.settings.Cache.Put(key, encoded)
}

func digest(value any) string {
	hash := sha256.New()
	if err := json.NewEncoder(hash).Encode(value); err != nil {
		panic(err) // settings are checked to be finite, and the rest is text and bytes
	}
	return fmt.Sprintf("%x", hash.Sum(nil))
}
