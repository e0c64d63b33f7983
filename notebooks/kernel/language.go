package main

import (
	"context"
	"errors"
	"os"
	"runtime"
	"strings"

	"github.com/isogloss/isogloss/notebooks/kernel/cell"
	"github.com/isogloss/isogloss/notebooks/kernel/jupyter"
	"github.com/isogloss/isogloss/notebooks/kernel/symbols"
)

// language is Go as a jupyter.Language.
type language struct {
	*cell.Session
	stdout, stderr *stream
}

// newLanguage takes over the process's output, so that a notebook also shows
// what compiled code prints.
func newLanguage(ctx context.Context, kernel *jupyter.Kernel) (*language, error) {
	l := &language{}
	var err error
	if l.stdout, err = newStream(ctx, func(text string) { kernel.Stream("stdout", text) }); err != nil {
		return nil, err
	}
	if l.stderr, err = newStream(ctx, func(text string) { kernel.Stream("stderr", text) }); err != nil {
		return nil, err
	}
	os.Stdout, os.Stderr = l.stdout.writer, l.stderr.writer
	l.Session, err = cell.NewSession(cell.Options{
		Stdout: os.Stdout, Stderr: os.Stderr,
		Symbols: symbols.Symbols,
		Display: func(b cell.Bundle) {
			l.flush()
			kernel.Display(b)
		},
	})
	return l, err
}

func (l *language) flush() {
	l.stdout.flush()
	l.stderr.flush()
}

func (*language) Info() map[string]any {
	return map[string]any{
		"implementation": kernelName, "implementation_version": "1",
		"banner": "Go with isogloss compiled in, interpreted by yaegi",
		"language_info": map[string]any{
			"name": "go", "version": strings.TrimPrefix(runtime.Version(), "go"),
			"mimetype": "text/x-go", "file_extension": ".go",
		},
	}
}

func (l *language) Execute(ctx context.Context, count int, code string) (map[string]any, *jupyter.Failure) {
	defer l.flush()
	value, err := l.Run(ctx, count, code)
	if failure, ok := errors.AsType[*cell.Error](err); ok {
		return nil, &jupyter.Failure{Name: failure.Kind, Value: failure.Message, Traceback: strings.Split(failure.Error(), "\n")}
	}
	return value, nil
}

func (*language) Unfinished(code string) bool { return cell.Unfinished(code) }
