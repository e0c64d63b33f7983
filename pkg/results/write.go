package results

import (
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/google/renameio/v2"
)

// Write puts a built tree into a folder, in place of the one that is there. A file that
// isogloss did not write, or that was edited since, is kept: where its name is needed it
// gets another, and those names are returned.
func (t *Tree) Write(ctx context.Context, dir string) (kept []string, err error) {
	manifest, err := json.MarshalIndent(t.Manifest, "", "  ")
	if err != nil {
		return nil, err
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	unlock, err := lockFolder(ctx, dir)
	if err != nil {
		return nil, err
	}
	defer unlock()
	w := writer{dir: dir, files: maps.Clone(t.built)}
	w.files[manifestName] = append(manifest, '\n')
	if w.owned, err = readOwnership(dir); err != nil {
		return nil, err
	}
	if w.root, err = os.OpenRoot(dir); err != nil {
		return nil, err
	}
	defer w.root.Close()
	if err := w.stage(append(t.Names(), manifestName)); err != nil {
		return nil, errors.Join(err, w.unstage())
	}
	if err := w.commit(); err != nil {
		return w.kept, err
	}
	return w.kept, w.root.RemoveAll(stagingName)
}

type writer struct {
	dir    string
	root   *os.Root // keeps links and a doctored manifest from reaching outside dir
	files  map[string][]byte
	owned  ownership
	staged []string // the names whose content changes
	kept   []string
}

func stagedName(i int) string { return path.Join(stagingName, strconv.Itoa(i)) }

func (w *writer) stage(names []string) error {
	if err := w.root.MkdirAll(stagingName, 0o777); err != nil {
		return err
	}
	for _, name := range names {
		sum := digest(w.files[name])
		w.owned[name] = append(w.owned[name], sum)
		if present, err := w.root.ReadFile(name); err == nil && digest(present) == sum {
			continue
		}
		if err := w.writeSynced(stagedName(len(w.staged)), w.files[name]); err != nil {
			return err
		}
		w.staged = append(w.staged, name)
	}
	journal, err := json.Marshal(w.owned)
	if err != nil || w.staged == nil {
		return err
	}
	return w.writeSynced(journalName, journal)
}

func (w *writer) writeSynced(name string, data []byte) error {
	return renameio.WriteFile(filepath.Join(w.dir, name), data, 0o666, renameio.WithTempDir(filepath.Join(w.dir, stagingName)))
}

// unstage frees the space of a failed attempt, unless an earlier one left its journal.
func (w *writer) unstage() error {
	if _, err := w.root.Stat(journalName); errors.Is(err, fs.ErrNotExist) {
		return w.root.RemoveAll(stagingName)
	}
	return nil
}

func (w *writer) commit() error {
	for i, name := range w.staged {
		if err := w.makeWay(name); err != nil {
			return err
		}
		if err := w.root.Rename(stagedName(i), name); err != nil {
			return err
		}
	}
	for name, sums := range w.owned {
		if _, wanted := w.files[name]; wanted {
			continue
		}
		if present, err := w.root.ReadFile(name); err == nil && slices.Contains(sums, digest(present)) {
			if err := w.root.Remove(name); err != nil {
				return err
			}
		}
		for dir := path.Dir(name); dir != "." && w.isFolder(dir) && w.root.Remove(dir) == nil; {
			dir = path.Dir(dir) // only empty folders go
		}
	}
	return nil
}

func (w *writer) isFolder(name string) bool {
	info, err := w.root.Lstat(name)
	return err == nil && info.IsDir()
}

// makeWay creates a file's folder, and renames a file of the user's that has its name.
func (w *writer) makeWay(name string) error {
	present, err := w.root.ReadFile(name)
	if errors.Is(err, fs.ErrNotExist) {
		return w.root.MkdirAll(path.Dir(name), 0o777)
	}
	if err != nil || slices.Contains(w.owned[name], digest(present)) {
		return err
	}
	extension := path.Ext(name)
	aside := strings.TrimSuffix(name, extension) + ".yours-" + digest(present)[:8] + extension
	w.kept = append(w.kept, aside)
	return w.root.Rename(name, aside)
}
