package worker

import (
	"bytes"
	"context"
	"embed"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/isogloss/isogloss/internal/file/atomicfile"
)

//go:embed python/*.py python/*.txt
var embedded embed.FS

// WriteFiles makes a folder hold some files, by their names. It leaves those alone that it has already.
func WriteFiles(dir string, files map[string][]byte) error {
	for name, data := range files {
		path := filepath.Join(dir, name)
		present, err := os.ReadFile(path)
		if err == nil && bytes.Equal(present, data) {
			continue
		}
		if err := atomicfile.Write(path, data, 0o666); err != nil {
			return err
		}
	}
	return nil
}

func source() map[string][]byte {
	files := map[string][]byte{}
	entries, _ := embedded.ReadDir("python") // all is embedded
	for _, entry := range entries {
		files[entry.Name()], _ = embedded.ReadFile("python/" + entry.Name())
	}
	return files
}

// command returns the worker's command line, and installs what a job needs.
func (s Settings) command(ctx context.Context, job Job) ([]string, error) {
	if s.Program != "" {
		if _, err := exec.LookPath(s.Program); err != nil {
			return nil, fmt.Errorf("ISOGLOSS_ENGINE must name a program, without arguments: %w", err)
		}
		return []string{s.Program}, nil
	}
	files := source()
	dir := filepath.Join(s.Cache.Dir, "python", "worker-"+Digest(files)[:16])
	if err := WriteFiles(dir, files); err != nil {
		return nil, err
	}
	script := filepath.Join(dir, "main.py")
	if s.Python == "" {
		python, err := s.managedPython(ctx, job)
		return []string{python, script}, err
	}
	if _, err := exec.LookPath(s.Python); err != nil {
		return nil, fmt.Errorf("there is no Python to run (%w): unset ISOGLOSS_PYTHON to have what %s needs installed, %s",
			err, job.name, job.orOwnPython())
	}
	return []string{s.Python, script}, nil
}
