package engine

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

// cpuIndex has PyTorch without NVIDIA's libraries, which PyPI's build for Linux brings along.
const cpuIndex = "https://download.pytorch.org/whl/cpu"

// ErrDeclined means that the worker's packages are missing and may not be installed.
var ErrDeclined = errors.New("translation needs Python packages that are not installed: " +
	"pass --yes to install them in the cache, or " + nameAPython)

// environment is one of the pinned sets of packages.
type environment struct{ training, gpu bool }

func pinsIn(file string) []string {
	text, _ := worker.ReadFile("worker/" + file) // it is embedded
	return slices.DeleteFunc(strings.Split(string(text), "\n"), func(line string) bool { return line == "" || line[0] == '#' })
}

func (v environment) usesCPUIndex() bool { return v.training && !v.gpu && runtime.GOOS == "linux" }

// pins returns pip's arguments.
func (v environment) pins() []string {
	pins := pinsIn("requirements.txt")
	if v.training {
		pins = append(pins, pinsIn("requirements-training.txt")...)
	}
	if v.gpu {
		pins = append(pins, pinsIn("requirements-gpu.txt")...)
	}
	if v.usesCPUIndex() {
		pins[slices.IndexFunc(pins, func(pin string) bool { return strings.HasPrefix(pin, "torch==") })] += "+cpu"
		pins = append(pins, "--extra-index-url="+cpuIndex)
	}
	return pins
}

func (v environment) size() string {
	return map[environment]string{{}: "about 220 MB", {gpu: true}: "about 1 GB", {training: true}: "1 to 2 GB", {training: true, gpu: true}: "up to 7 GB"}[v]
}

func (s Settings) folder(v environment) string {
	return filepath.Join(s.Cache.Dir, "python", "environment-"+digest(v.pins())[:16])
}

// interpreter returns the Python of a virtual environment.
func interpreter(dir string) string {
	if runtime.GOOS == "windows" {
		return filepath.Join(dir, "Scripts", "python.exe")
	}
	return filepath.Join(dir, "bin", "python")
}

// installed finds any environment that will do, so that a cluster's nodes use the one
// that its login node made, whatever hardware each has.
func (s Settings) installed() string {
	for _, v := range []environment{{gpu: true}, {training: true, gpu: true}, {}, {training: true}} {
		dir := s.folder(v)
		// The interpreter's link dangles once the system's Python is replaced.
		if (v.training || !s.training) && (v.gpu || !s.GPU) && exists(filepath.Join(dir, "ready")) && exists(interpreter(dir)) {
			return interpreter(dir)
		}
	}
	return ""
}

// managedPython returns the interpreter of a pinned environment, which it sets up once.
func (s Settings) managedPython(ctx context.Context) (string, error) {
	unlock, err := s.Cache.Lock(ctx, digest("python environments"))
	if err != nil {
		return "", err
	}
	defer unlock()
	if python := s.installed(); python != "" {
		return python, nil
	}
	system, err := systemPython(ctx)
	if err != nil {
		return "", err
	}
	_, noDriver := exec.LookPath("nvidia-smi")
	v := environment{s.training, s.GPU || noDriver == nil}
	if reason := v.unavailable(runtime.GOOS + "/" + runtime.GOARCH); reason != "" {
		return "", fmt.Errorf("%s, so nothing was installed: use another machine, or %s", reason, nameAPython)
	}
	dir := s.folder(v)
	if s.Consent == nil || !s.Consent(fmt.Sprintf("Translation needs these Python packages and their dependencies (%s):\n  %s\n"+
		"Install them with pip and %s in %s?", v.size(), strings.Join(v.pins(), "\n  "), system, dir)) {
		return "", ErrDeclined
	}
	fmt.Fprintln(s.Progress, "installing Python packages; this takes some minutes, once")
	if err := v.install(ctx, system, dir); err != nil {
		return "", errors.Join(err, os.RemoveAll(dir))
	}
	return interpreter(dir), os.WriteFile(filepath.Join(dir, "ready"), nil, 0o666)
}

// unavailable says why a platform is known to lack a wheel. pip finds the other cases.
func (v environment) unavailable(platform string) string {
	if v.training && platform == "darwin/amd64" {
		return "PyTorch, which fine-tuning needs, has no wheel for Macs with Intel processors"
	}
	if !slices.Contains([]string{"linux/amd64", "linux/arm64", "darwin/amd64", "darwin/arm64", "windows/amd64"}, platform) {
		return "CTranslate2, which translating needs, has no wheel for " + platform
	}
	return ""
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

// install takes wheels only. pip finds them all before it installs one, and compiles nothing.
func (v environment) install(ctx context.Context, python, dir string) error {
	steps := [][]string{
		{python, "-m", "venv", "--clear", dir},
		append([]string{interpreter(dir), "-m", "pip", "install", "--quiet", "--no-input", "--no-compile", "--only-binary=:all:"}, v.pins()...),
	}
	for _, step := range steps {
		var output tail
		cmd := subprocess.Command(ctx, step[0], step[1:]...)
		cmd.Stdout, cmd.Stderr = &output, &output
		if err := cmd.Run(); ctx.Err() != nil {
			return ctx.Err()
		} else if err != nil {
			return fmt.Errorf("setting up Python failed in %s (%w). %s, or %s%s", step[2], err, remedy(output.String()), nameAPython, &output)
		}
	}
	return nil
}

func remedy(output string) string {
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
