package command

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"

	"github.com/isogloss/isogloss/internal/file/atomicfile"
	"github.com/isogloss/isogloss/internal/file/lockfile"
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

func installForUser(ctx context.Context) (string, error) {
	dataDir, err := jupyterDataDir()
	if err != nil {
		return "", err
	}
	return install(ctx, dataDir)
}

func kernelFolder(dataDir string) string { return filepath.Join(dataDir, "kernels", kernelName) }

// install copies the running program, which may be one that "go run" is about to delete, into a
// Jupyter data folder, and returns the kernel's folder there.
func install(ctx context.Context, dataDir string) (string, error) {
	self, err := os.Executable()
	if err != nil {
		return "", err
	}
	dir := kernelFolder(dataDir)
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return "", err
	}
	unlock, err := lockfile.Lock(ctx, filepath.Join(dir, ".lock"))
	if err != nil {
		return "", err
	}
	defer unlock()
	removeLeftovers(dir)
	path := filepath.Join(dir, "isogloss-kernel")
	if runtime.GOOS == "windows" {
		path += ".exe"
	}
	if err := replaceProgram(path, self); err != nil {
		return "", err
	}
	removeLeftovers(dir)
	return dir, register(dir, path)
}

// removeLeftovers removes what a killed install left, and replaced kernels that have ended since.
func removeLeftovers(dir string) {
	names, _ := fs.Glob(os.DirFS(dir), ".*.tmp") // the pattern is sound
	for _, name := range names {
		_ = os.Remove(filepath.Join(dir, name)) // or else the next install will
	}
}

// replaceProgram leaves kernels that are running undisturbed.
func replaceProgram(path, with string) error {
	program, err := os.ReadFile(with)
	if err != nil {
		return err
	}
	pending, err := atomicfile.Create(path, 0o755)
	if err != nil {
		return err
	}
	defer pending.Discard()
	if _, err := pending.Write(program); err != nil {
		return err
	}
	if runtime.GOOS != "windows" {
		return pending.Commit()
	}
	// Windows does not replace a running program, but it does rename one.
	aside := filepath.Join(filepath.Dir(path), "."+rand.Text()+".tmp")
	_ = atomicfile.Retry(func() error { return os.Rename(path, aside) }) // there may be none; if it stays, Commit says why
	if err := pending.Commit(); err != nil {
		_ = os.Rename(aside, path)
		return err
	}
	return nil
}

// register tells Jupyter of a program, in a kernel's folder.
func register(dir, program string) error {
	interrupt := "signal" // which also reaches lab.Run and the programs that a cell started
	if runtime.GOOS == "windows" {
		interrupt = "message"
	}
	spec, err := json.MarshalIndent(map[string]any{
		"argv":         []string{program, "kernel", "serve", "{connection_file}"},
		"display_name": displayName, "language": "go",
		"interrupt_mode": interrupt,
	}, "", " ")
	if err := cmp.Or(err, os.MkdirAll(dir, 0o755)); err != nil {
		return err
	}
	return atomicfile.Write(filepath.Join(dir, "kernel.json"), spec, 0o644)
}

// executeNotebooks has nbconvert run notebooks in place, with this program as
// their kernel whichever is installed. They change only where an output does.
func executeNotebooks(paths []string) error {
	dataDir, err := os.MkdirTemp("", "isogloss-kernel")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dataDir)
	self, err := os.Executable()
	if err != nil {
		return err
	}
	if err := register(kernelFolder(dataDir), self); err != nil {
		return err
	}
	python := cmp.Or(os.Getenv("ISOGLOSS_PYTHON"), map[string]string{"windows": "python"}[runtime.GOOS], "python3")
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
