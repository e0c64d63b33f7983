package engine

import (
	"context"
	"embed"
	"fmt"
	"io/fs"
	"os/exec"
	"path"
	"path/filepath"
)

//go:embed worker/*.py worker/*.txt
var worker embed.FS

const nameAPython = "set ISOGLOSS_PYTHON to a Python 3.11 or later that has CTranslate2 and, to fine-tune, PyTorch"

func workerFiles() (Weights, error) {
	names, err := fs.Glob(worker, "worker/*")
	files := Weights{}
	for _, name := range names {
		if err == nil {
			files[path.Base(name)], err = worker.ReadFile(name)
		}
	}
	return files, err
}

// command returns the engine's command line, and installs what it needs.
func (s Settings) command(ctx context.Context) ([]string, error) {
	if s.Program != "" {
		if _, err := exec.LookPath(s.Program); err != nil {
			return nil, fmt.Errorf("ISOGLOSS_ENGINE must name a program, without arguments: %w", err)
		}
		return []string{s.Program}, nil
	}
	files, err := workerFiles()
	if err != nil {
		return nil, err
	}
	dir := filepath.Join(s.Cache.Dir, "python", "worker-"+digest(files)[:16])
	if err := files.write(dir); err != nil {
		return nil, err
	}
	python := s.Python
	if python == "" {
		python, err = s.managedPython(ctx)
	} else if _, err = exec.LookPath(python); err != nil {
		err = fmt.Errorf("there is no Python to run (%w): %s, or unset it to have them installed", err, nameAPython)
	}
	return []string{python, filepath.Join(dir, "main.py")}, err
}
