// Package worker runs pretrained models in a subprocess that speaks JSON lines: the embedded
// Python program, which translates, encodes and tags, or a translation engine of the user's own.
//
// A [Job] says what Python packages are needed, and only those are installed, with consent.
package worker

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"sync"

	"github.com/isogloss/isogloss/internal/run/cache"
)

// Settings say how to start a worker on this machine.
type Settings struct {
	Cache cache.Cache
	// Program is a translation engine to run in place of the embedded one.
	Program string
	// Python runs the embedded worker. The default is a pinned environment in the cache.
	Python string
	// GPU asks for an environment with NVIDIA's libraries even if this machine has no driver.
	GPU bool
	// Consent is asked before anything is installed. Nil refuses.
	Consent func(question string) bool
	// Progress receives a line now and then during long work. It may be nil.
	Progress io.Writer
}

// FromEnvironment returns the settings that ISOGLOSS_ENGINE, ISOGLOSS_PYTHON and ISOGLOSS_GPU give.
// A spec cannot name a program, so running somebody's spec never runs their program.
func FromEnvironment(store cache.Cache) Settings {
	return Settings{Cache: store, Program: os.Getenv("ISOGLOSS_ENGINE"), Python: os.Getenv("ISOGLOSS_PYTHON"),
		GPU: os.Getenv("ISOGLOSS_GPU") == "1"}
}

// Worker is a subprocess that starts on first use and answers one request at a time.
// It is safe for concurrent use.
type Worker struct {
	Settings
	life context.Context

	mutex   sync.Mutex
	job     Job
	running *process
}

// New returns a worker whose subprocess ends with the context, at the latest.
func New(ctx context.Context, settings Settings, job Job) *Worker {
	if settings.Progress == nil {
		settings.Progress = io.Discard
	}
	return &Worker{Settings: settings, life: ctx, job: job}
}

// Close ends the subprocess, which frees its memory. A later request starts another.
func (w *Worker) Close() {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.stop()
}

func (w *Worker) stop() {
	if w.running != nil {
		w.running.stop()
		w.running = nil
	}
}

// Assign makes later requests go to an environment that can do another job.
func (w *Worker) Assign(job Job) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if job.name != w.job.name && w.Program+w.Python == "" {
		w.stop()
	}
	w.job = job
}

// Call sends a request and decodes the answer. After a crash the next call starts afresh.
func (w *Worker) Call(ctx context.Context, request, answer any) error {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if w.running == nil {
		command, err := w.command(ctx, w.job)
		if err != nil {
			return err
		}
		w.running, err = start(w.life, command, w.job.name)
		if err != nil {
			return err
		}
	}
	err := w.running.exchange(ctx, request, answer, w.Progress)
	if lacking, ok := errors.AsType[missingPackage](err); ok {
		return fmt.Errorf("%w: install what %s needs there with `pip install %s`, or unset ISOGLOSS_PYTHON to have it installed",
			lacking, w.job.name, strings.Join(w.job.pins, " "))
	}
	if err != nil && !errors.As(err, new(refusal)) {
		w.stop()
	}
	return err
}

// Remember returns the cached answer to a question, or computes and stores it, so that an
// interrupted job keeps its finished batches. The question must identify the model and what runs it.
func Remember[T any](store cache.Cache, question any, compute func() (T, error)) (T, error) {
	key := Digest(question)
	var answer T
	if stored, err := store.Get(key); err == nil {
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
	return answer, store.Put(key, encoded)
}

// Digest returns the SHA-256 of a value's JSON.
func Digest(value any) string {
	hash := sha256.New()
	if err := json.NewEncoder(hash).Encode(value); err != nil {
		panic(err) // settings are checked to be finite, and the rest is text and bytes
	}
	return fmt.Sprintf("%x", hash.Sum(nil))
}
