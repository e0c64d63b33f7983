package command

import (
	"context"
	"errors"
	"os"
	"runtime"
	"strings"

	"github.com/isogloss/isogloss/notebooks/kernel/cell"
	"github.com/isogloss/isogloss/notebooks/kernel/display"
	"github.com/isogloss/isogloss/notebooks/kernel/jupyter"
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
	l.Session = cell.NewSession(cell.Options{
		Stdout: os.Stdout, Stderr: os.Stderr,
		Display: func(data display.Data) { kernel.Display(jupyter.Output(data), l.flush) },
	})
	return l, nil
}

func (l *language) flush() {
	l.stdout.flush()
	l.stderr.flush()
}

func (*language) Info() map[string]any {
	return map[string]any{
		"implementation": kernelName, "implementation_version": "1",
		"banner": "Go with isogloss compiled in, interpreted by ixgo",
		"language_info": map[string]any{
			"name": "go", "version": strings.TrimPrefix(runtime.Version(), "go"),
			"mimetype": "text/x-go", "file_extension": ".go",
		},
	}
}

func (l *language) Execute(ctx context.Context, count int, code string) (jupyter.Output, *jupyter.Failure) {
	defer l.flush()
	value, err := l.Run(ctx, count, code)
	if failure, ok := errors.AsType[*cell.Error](err); ok {
		return jupyter.Output{}, &jupyter.Failure{Name: failure.Kind, Value: failure.Message, Traceback: strings.Split(failure.Error(), "\n")}
	}
	return jupyter.Output(value), nil
}

func (*language) Unfinished(code string) bool { return cell.Unfinished(code) }
