// Package testenv finds what some tests need beyond Go. Where it is missing the
// test skips, or fails if ISOGLOSS_TEST_ALL is set.
package testenv

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// Skip skips the test for want of something, or fails it where all tests must run.
func Skip(t testing.TB, reason string) {
	t.Helper()
	if os.Getenv("ISOGLOSS_TEST_ALL") != "" {
		t.Fatal(reason)
	}
	t.Skip(reason)
}

// Variable returns an environment variable that names the thing described.
func Variable(t testing.TB, name, description string) string {
	t.Helper()
	value := os.Getenv(name)
	if value == "" {
		Skip(t, "needs "+description+": set "+name)
	}
	return value
}

// Data returns a path under the folder of real data sets.
func Data(t testing.TB, path ...string) string {
	t.Helper()
	return filepath.Join(Variable(t, "ISOGLOSS_DATA", "the real data sets"), filepath.Join(path...))
}

// Tagged returns the path of one of the model-labelled CoNLL-U files.
func Tagged(t testing.TB, name string) string {
	t.Helper()
	return filepath.Join(Variable(t, "ISOGLOSS_TAGGED", "the model-labelled CoNLL-U files"), name)
}

// Python returns an interpreter that has PyTorch, Jupyter and the peer libraries.
func Python(t testing.TB) string {
	t.Helper()
	return Variable(t, "ISOGLOSS_PYTHON", "a Python with PyTorch, Jupyter and the peer libraries")
}

// Program returns the path of an installed program.
func Program(t testing.TB, name string) string {
	t.Helper()
	path, err := exec.LookPath(name)
	if err != nil {
		Skip(t, "needs "+name+" on the PATH")
	}
	return path
}
