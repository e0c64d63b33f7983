package input

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/isogloss/isogloss/internal/testenv"
	"github.com/isogloss/isogloss/pkg/spec"
)

// abc is the SHA-256 of "abc", from FIPS 180.
const abc = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func put(t *testing.T, r *Resolver, name, text string) string {
	t.Helper()
	path := filepath.Join(r.Base, name)
	must(t, errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o600)))
	return path
}

func newResolver(t *testing.T) *Resolver {
	manifest := "credit: Somebody\nfiles: [{path: a/one, sha256: " + abc + "}, {path: ab, sha256: " + abc + "}]"
	r := &Resolver{Base: t.TempDir(), Configs: fstest.MapFS{"lists/one": {Data: []byte("abc")}, "datasets/set.yaml": {Data: []byte(manifest)}}}
	r.Store = Store{Given: r.Base, Downloads: t.TempDir()}
	put(t, r, "set/a/one", "abc")
	return r
}

func resolve(t *testing.T, r *Resolver, name string) (File, error) {
	root, err := spec.Parse("spec.yaml", strings.NewReader(fmt.Sprintf("file: %q", name)))
	must(t, err)
	return r.Resolve(root.At("file"))
}

func TestEveryFormOfNameGivesTheContentAndNoAbsolutePath(t *testing.T) {
	r := newResolver(t)
	t.Setenv("HOME", r.Base)
	for _, name := range []string{"set/a/one", `set\a\one`, "~/set/a/one", filepath.Join(r.Base, "set/a/one"), "builtin:lists/one", "dataset:set/a/one"} {
		file, err := resolve(t, r, name)
		must(t, errors.Join(err, r.Fetch(t.Context())))
		if text, _ := os.ReadFile(file.Path); string(text) != "abc" || r.Digests()[file.Name] != abc || strings.Contains(file.Name, r.Base) {
			t.Errorf("%s gave %+v", name, file)
		}
	}
	if folder, err := resolve(t, r, "dataset:set/a"); err != nil || folder.Path != filepath.Join(r.Base, "set/a") || r.Digests()["dataset:set/ab"] != "" {
		t.Errorf("the folder gave %+v, %v and %v", folder, err, r.Digests())
	}
}

func TestADataSetsFolderHoldsItsPinnedFilesAndNoOthers(t *testing.T) {
	r := newResolver(t)
	for _, step := range []struct{ added, want string }{{"set/.DS_Store", "but not dataset:set/ab"}, {"set/ab", "<nil>"}, {"set/a/mine", "mine is no part"}} {
		put(t, r, step.added, "abc")
		if _, err := resolve(t, r, "dataset:set"); !strings.Contains(fmt.Sprint(err), step.want) {
			t.Errorf("after %s: %v", step.added, err)
		}
	}
}

func TestMistakesGetTheLineAndARemedy(t *testing.T) {
	r := newResolver(t)
	must(t, errors.Join(exec.CommandContext(t.Context(), testenv.Program(t, "mkfifo"), filepath.Join(r.Base, "pipe")).Run(), os.Symlink(".", filepath.Join(r.Base, "set/a/loop"))))
	for name, want := range map[string]string{
		"sat/a/one": "did you mean " + filepath.Join(r.Base, "set"), "dataset:sat/a": "set", "dataset:set/a/uno": "set/a/one",
		"builtin:lists/on": "lists/one", "": "needs the name", "pipe": "save its content to a file", "set": "symbolic links",
	} {
		if _, err := resolve(t, r, name); err == nil || !strings.HasPrefix(err.Error(), "spec.yaml:1: ") || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v", name, err)
		}
	}
}

func TestAFoldersHashFollowsItsInputsOnly(t *testing.T) {
	r := newResolver(t)
	for _, c := range []struct {
		names   []string
		changes bool
	}{{[]string{".DS_Store", "results/x/manifest.json", "results/x/spec.yaml"}, false}, {[]string{"a/one"}, true}, {[]string{"a/two"}, true}} {
		before, _ := resolve(t, r, "set")
		for _, name := range c.names {
			put(t, r, "set/"+name, "")
		}
		if after, err := resolve(t, r, "set"); err != nil || (after.Digest != before.Digest) != c.changes {
			t.Errorf("writing %q gave %+v, %v", c.names, after, err)
		}
	}
}

func TestAnEditStopsOnlyTheTasksThatUseTheFile(t *testing.T) {
	r := newResolver(t)
	file, err := resolve(t, r, "set/a/one")
	must(t, err)
	for i, step := range []struct {
		text  string
		sound bool
	}{{"abc", true}, {"xyz", false}, {"abc", false}} {
		saved := time.Now().Add(time.Duration(i+1) * time.Minute)
		must(t, errors.Join(os.Chtimes(put(t, r, "set/a/one", step.text), saved, saved), r.Unchanged("other parameters")))
		if err := r.Unchanged([]any{1, file}); (err == nil) != step.sound {
			t.Errorf("step %d gave %v", i, err)
		}
	}
}
