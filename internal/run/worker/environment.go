package worker

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/internal/run/subprocess"
)

// ErrDeclined means that the worker's packages are missing and may not be installed.
var ErrDeclined = errors.New("needs Python packages that are not installed")

// readyFile is written last into an environment, and lists what it holds.
const readyFile = "ready"

// interpreter returns the Python of a virtual environment.
func interpreter(dir string) string {
	if runtime.GOOS == "windows" {
		return filepath.Join(dir, "Scripts", "python.exe")
	}
	return filepath.Join(dir, "bin", "python")
}

// installed finds any environment that will do, so that a cluster's nodes use the one
// that its login node made, whatever hardware each has.
func (s Settings) installed(job Job) string {
	parent := filepath.Join(s.Cache.Dir, "python")
	entries, _ := os.ReadDir(parent) // no folder is no environment
	for _, wanted := range []Job{job.on(true), job.on(s.GPU)} {
		for _, entry := range entries {
			dir := filepath.Join(parent, entry.Name())
			held, _ := os.ReadFile(filepath.Join(dir, readyFile))
			lacks := func(item string) bool { return !slices.Contains(strings.Fields(string(held)), item) }
			// The interpreter's link dangles once the system's Python is replaced.
			_, err := os.Stat(interpreter(dir))
			if err == nil && !slices.ContainsFunc(wanted.contents(), lacks) {
				return interpreter(dir)
			}
		}
	}
	return ""
}

// managedPython returns the interpreter of a pinned environment, which it sets up once.
func (s Settings) managedPython(ctx context.Context, job Job) (string, error) {
	unlock, err := s.Cache.Lock(ctx, Digest("python environments"))
	if err != nil {
		return "", err
	}
	defer unlock()
	if python := s.installed(job); python != "" {
		return python, nil
	}
	system, err := systemPython(ctx, job)
	if err != nil {
		return "", err
	}
	if reason := job.unavailable(runtime.GOOS + "/" + runtime.GOARCH); reason != "" {
		return "", fmt.Errorf("%s, so nothing was installed: use another machine, %s", reason, job.orOwnPython())
	}
	_, noDriver := exec.LookPath("nvidia-smi")
	job = job.on(s.GPU || noDriver == nil)
	dir := filepath.Join(s.Cache.Dir, "python", "environment-"+Digest(job.contents())[:16])
	if s.Consent == nil || !s.Consent(job.question(system, dir)) {
		return "", fmt.Errorf("%s %w: pass --yes to install them in the cache, %s", job.name, ErrDeclined, job.orOwnPython())
	}
	fmt.Fprintln(s.Progress, "installing Python packages; this takes some minutes, once")
	if err := job.install(ctx, system, dir); err != nil {
		return "", errors.Join(err, os.RemoveAll(dir))
	}
	return interpreter(dir), os.WriteFile(filepath.Join(dir, readyFile), []byte(strings.Join(job.contents(), "\n")), 0o666)
}

func (j Job) question(system []string, dir string) string {
	listed := strings.Join(j.pipArguments(), "\n  ")
	if j.pipeline != "" {
		listed += "\n  " + j.pipeline + ", by `spacy download`"
	}
	return fmt.Sprintf("For %s, isogloss needs these Python packages and their dependencies (%s):\n  %s\n"+
		"Install them with pip and %s in %s?", j.name, j.size, listed, strings.Join(system, " "), dir)
}

// systemPython returns the command of a Python for which all pinned packages have wheels.
func systemPython(ctx context.Context, job Job) ([]string, error) {
	const check = "import sys; sys.exit(not (3, 11) <= sys.version_info < (3, 15))"
	candidates := [][]string{{"python3"}, {"python"}}
	for _, version := range []string{"3.14", "3.13", "3.12", "3.11"} {
		candidates = append(candidates, []string{"python" + version}, []string{"py", "-" + version})
	}
	for _, candidate := range candidates {
		cmd := subprocess.Command(ctx, candidate[0], append(candidate[1:], "-c", check)...)
		if cmd.Run() == nil {
			return append([]string{cmd.Path}, candidate[1:]...), nil
		}
	}
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	return nil, fmt.Errorf("%s needs Python 3.11 to 3.14, and the PATH has none: install one, %s", job.name, job.orOwnPython())
}

// install takes wheels only. pip finds them all before it installs one, and compiles nothing.
func (j Job) install(ctx context.Context, system []string, dir string) error {
	type step struct {
		python    []string
		module    string
		arguments []string
	}
	own := []string{interpreter(dir)}
	steps := []step{
		{system, "venv", []string{"--clear", dir}},
		{own, "pip", append([]string{"install", "--quiet", "--no-input", "--no-compile", "--only-binary=:all:"}, j.pipArguments()...)},
	}
	if j.pipeline != "" {
		steps = append(steps, step{own, "spacy", []string{"download", j.pipeline}})
	}
	for _, s := range steps {
		var output tail
		cmd := subprocess.Command(ctx, s.python[0], slices.Concat(s.python[1:], []string{"-m", s.module}, s.arguments)...)
		cmd.Stdout, cmd.Stderr = &output, &output
		err := cmd.Run()
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if err != nil {
			return fmt.Errorf("setting up Python failed in %s (%w). %s, %s%s",
				s.module, err, remedy(s.module, output.String()), j.orOwnPython(), &output)
		}
	}
	return nil
}

func remedy(module, output string) string {
	if module == "spacy" {
		return "Check the pipeline's name at https://spacy.io/models and the connection, name a folder that holds it"
	}
	_, missing, found := strings.Cut(output, "No matching distribution found for ")
	if !found {
		return "Run again"
	}
	missing, _, _ = strings.Cut(missing, "\n")
	text := "Nothing was installed, since pip found no wheel of " + missing + " for this machine and this Python. Check the connection"
	if strings.Contains(missing, "+cpu") {
		text += " to " + cpuIndex + ", or set ISOGLOSS_GPU=1 to take PyPI's build with its GPU libraries"
	}
	return text
}
