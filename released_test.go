package main

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/isogloss/isogloss/experiments/studytest"
	"github.com/isogloss/isogloss/internal/mt/enginetest"
	"github.com/isogloss/isogloss/internal/testenv"
)

// The specs that each release shipped, and those that it wrote into their trees. Its trees, taggers
// and notebooks are tested beside their readers.
func TestReleasedSpecsStillWork(t *testing.T) {
	dir, _ := filepath.Abs("testdata/released")
	specs, _ := filepath.Glob(filepath.Join(dir, "*", "*.yaml"))
	if len(specs) == 0 {
		t.Fatal("there are no specs")
	}
	studytest.Folder(t, nil)
	enginetest.Use(t)
	for _, spec := range specs {
		t.Run(filepath.Base(filepath.Dir(spec))+"/"+filepath.Base(spec), func(t *testing.T) {
			args := []string{"run", spec}
			if !strings.HasPrefix(filepath.Base(spec), "demo") {
				testenv.Data(t)
				args = append(args, "--dry-run")
			}
			status, _, log := studytest.Command(t, args...)
			if status != 0 || spec == filepath.Join(dir, "0.1.0", "demo-resolved.yaml") && !strings.Contains(log, "yaml:130: dropped `resamples`") {
				t.Error(log)
			}
		})
	}
}
