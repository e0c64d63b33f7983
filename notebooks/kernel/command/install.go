package command

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"

	"github.com/isogloss/isogloss/internal/file/atomicfile"
)

const (
	kernelName  = "isogloss"
	displayName = "Go (isogloss)"
)

// jupyterDataDir returns the user's Jupyter folder, as "jupyter --data-dir" does.
func jupyterDataDir() (string, error) {
	if dir := os.Getenv("JUPYTER_DATA_DIR"); dir != "" {
		return filepath.Abs(dir)
	}
	home, err := os.UserHomeDir()
	switch runtime.GOOS {
	case "darwin":
		return filepath.Join(home, "Library", "Jupyter"), err
	case "windows":
		return filepath.Join(cmp.Or(os.Getenv("APPDATA"), filepath.Join(home, ".jupyter", "data")), "jupyter"), err
	}
	return filepath.Join(cmp.Or(os.Getenv("XDG_DATA_HOME"), filepath.Join(home, ".local", "share")), "jupyter"), err
}

func installForUser() (string, error) {
	dataDir, err := jupyterDataDir()
	if err != nil {
		return "", err
	}
	return install(dataDir)
}

// install copies the running program, which may be one that "go run" is about to delete, into a
// Jupyter data folder, and returns the kernel's folder there.
func install(dataDir string) (string, error) {
	self, err := os.Executable()
	if err != nil {
		return "", err
	}
	program, err := os.ReadFile(self)
	if err != nil {
		return "", err
	}
	dir := filepath.Join(dataDir, "kernels", kernelName)
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return "", err
	}
	// A signal also reaches lab.Run and the programs that a cell started.
	path, interrupt := filepath.Join(dir, "isogloss-kernel"), "signal"
	if runtime.GOOS == "windows" {
		path, interrupt = path+".exe", "message"
	}
	spec, err := json.MarshalIndent(map[string]any{
		"argv":         []string{path, "kernel", "serve", "{connection_file}"},
		"display_name": displayName, "language": "go",
		"interrupt_mode": interrupt,
	}, "", " ")
	if err != nil {
		return "", err
	}
	// Renaming leaves kernels that are running undisturbed.
	if err := atomicfile.Write(path, program, 0o755); err != nil {
		return "", err
	}
	return dir, atomicfile.Write(filepath.Join(dir, "kernel.json"), spec, 0o644)
}

// executeNotebooks has nbconvert run notebooks in place, with this program as
// their kernel whichever is installed. They change only where an output does.
func executeNotebooks(paths []string) error {
	dataDir, err := os.MkdirTemp("", "isogloss-kernel")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dataDir)
	if _, err := install(dataDir); err != nil {
		return err
	}
	python := cmp.Or(os.Getenv("ISOGLOSS_PYTHON"), "python3")
	nbconvert := exec.Command(python, append([]string{
		"-m", "nbconvert", "--to=notebook", "--execute", "--inplace",
		"--ExecutePreprocessor.record_timing=False", "--",
	}, paths...)...)
	nbconvert.Env = append(os.Environ(), "JUPYTER_PATH="+dataDir)
	nbconvert.Stdout, nbconvert.Stderr = os.Stdout, os.Stderr
	if err := nbconvert.Run(); err != nil {
		return fmt.Errorf("%s -m nbconvert: %w (ISOGLOSS_PYTHON chooses the Python, which needs Jupyter)", python, err)
	}
	return nil
}
