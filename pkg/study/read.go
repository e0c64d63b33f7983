package study

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/internal/file/filename"
	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/spec"
)

// Shipped lists the names of the specs that come with the program.
func (p Program) Shipped() []string {
	names, _ := fs.Glob(p.Configs, "*.yaml") // the pattern is well formed
	for i, name := range names {
		names[i] = strings.TrimSuffix(name, ".yaml")
	}
	return names
}

// openSpec returns a spec's file, the name for its errors, and its folder.
func (p Program) openSpec(name string) (file fs.File, shown, base string, err error) {
	if info, err := os.Stat(name); err == nil && !info.IsDir() {
		file, err := os.Open(name)
		return file, name, filepath.Dir(name), err
	}
	if slices.Contains(p.Shipped(), name) {
		file, err := p.Configs.Open(name + ".yaml")
		return file, name + ".yaml", ".", err
	}
	nearby, _ := filepath.Glob(filepath.Join(filepath.Dir(name), "*.y*ml")) // a bad pattern only costs the hint
	return nil, "", "", &spec.Error{Message: spec.Unknown("spec", name, append(nearby, p.Shipped()...))}
}

// readSpec parses the spec, applies the overrides, and returns its folder.
func (s *Study) readSpec() (string, error) {
	file, shown, base, err := s.program.openSpec(s.Request.Spec)
	if err != nil {
		return "", err
	}
	defer file.Close()
	if s.root, err = spec.Parse(shown, file); err != nil {
		return "", err
	}
	for _, override := range s.Request.Set {
		if err := s.root.Set(override); err != nil {
			return "", err
		}
	}
	s.migrate()
	s.Top.Name = strings.TrimSuffix(filepath.Base(shown), filepath.Ext(shown))
	return base, nil
}

// DefaultFolder returns where the results go unless the user says. A run with overrides,
// or of some experiments only, gets a folder of its own beside the full run's.
func (s *Study) DefaultFolder() string {
	parts := []string{s.Top.Name}
	if len(s.Request.Only) > 0 {
		parts = append(parts, "only", strings.Join(slices.Sorted(slices.Values(s.Request.Only)), "+"))
	}
	if len(s.Request.Set) > 0 {
		parts = append(parts, "set", strings.Join(s.Request.Set, " "))
	}
	return filepath.Join("results", filename.Portable(results.Slug(parts...)))
}
