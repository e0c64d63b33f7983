package engine

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/isogloss/isogloss/pkg/run/subprocess"
)

//go:embed worker/*.py worker/requirements.txt
var worker embed.FS

const (
	requirementsFile = "requirements.txt"
	nameAPython      = "set ISOGLOSS_PYTHON to a Python 3.11 or later that has PyTorch and transformers"
)

// ErrDeclined means that the worker's packages are missing and may not be installed.
var ErrDeclined = errors.New("translation needs Python packages that are not installed: " +
	"pass --yes to install them in the cache, or " + nameAPython)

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
		python, err = s.environment(ctx, filepath.Join(dir, requirementsFile), string(files[requirementsFile]))
	} else if _, err = exec.LookPath(python); err != nil {
		err = fmt.Errorf("there is no Python to run (%w): %s, or unset it to have them installed", err, nameAPython)
	}
	return []string{python, filepath.Join(dir, "main.py")}, err
}

// environment returns the interpreter of the pinned environment, which it sets up once.
func (s Settings) environment(ctx context.Context, file, requirements string) (string, error) {
	key := digest(requirements)
	dir := filepath.Join(s.Cache.Dir, "python", "environment-"+key[:16])
	python, ready := interpreter(dir), filepath.Join(dir, "ready")
	unlock, err := s.Cache.Lock(ctx, key)
	if err != nil {
		return "", err
	}
	defer unlock()
	if exists(ready) && exists(python) { // the link dangles once the system's Python is replaced
		return python, nil
	}
	system, err := systemPython(ctx)
	if err != nil {
		return "", err
	}
	if s.Consent == nil || !s.Consent(question(system, dir, requirements)) {
		return "", ErrDeclined
	}
	fmt.Fprintln(s.Progress, "installing Python packages; this takes some minutes, once")
	if err := install(ctx, system, dir, file); err != nil {
		return "", errors.Join(err, os.RemoveAll(dir))
	}
	return python, os.WriteFile(ready, nil, 0o666)
}

// interpreter returns the Python of a virtual environment.
func interpreter(dir string) string {
	if runtime.GOOS == "windows" {
		return filepath.Join(dir, "Scripts", "python.exe")
	}
	return filepath.Join(dir, "bin", "python")
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func systemPython(ctx context.Context) (string, error) {
	for _, name := range []string{"python3", "python3.14", "python3.13", "python3.12", "python3.11", "python", "py"} {
		if check := subprocess.Command(ctx, name, "-c", "import sys; sys.exit(sys.version_info < (3, 11))"); check.Run() == nil {
			return check.Path, nil
		}
	}
	if ctx.Err() != nil {
		return "", ctx.Err()
	}
	return "", errors.New("translation needs Python 3.11 or later, and the PATH has none: install it, or " + nameAPython)
}

func question(python, dir, requirements string) string {
	var pins []string
	for line := range strings.Lines(requirements) {
		if line = strings.TrimSpace(line); line != "" && !strings.HasPrefix(line, "#") {
			pins = append(pins, line)
		}
	}
	return fmt.Sprintf("Translation needs these Python packages and their dependencies (up to 6 GB with GPU libraries):\n  %s\n"+
		"Install them with pip and %s in %s?", strings.Join(pins, "\n  "), python, dir)
}

func install(ctx context.Context, python, dir, requirements string) error {
	steps := [][]string{
		{python, "-m", "venv", "--clear", dir},
		{interpreter(dir), "-m", "pip", "install", "--quiet", "--no-input", "--no-compile", "--requirement", requirements},
	}
	for _, step := range steps {
		var output tail
		cmd := subprocess.Command(ctx, step[0], step[1:]...)
		cmd.Stdout, cmd.Stderr = &output, &output
		if err := cmd.Run(); ctx.Err() != nil {
			return ctx.Err()
		} else if err != nil {
			return fmt.Errorf("setting up Python failed in %s (%w). Run again, or %s%s", step[2], err, nameAPython, &output)
		}
	}
	return nil
}
