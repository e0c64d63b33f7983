package results

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/internal/file/atomicfile"
	"github.com/isogloss/isogloss/internal/file/checksum"
	"github.com/isogloss/isogloss/internal/file/lockfile"
)

// Save writes a built tree, tells the user of what it spared, and returns the tree's folder. That is dir,
// unless failures leave the tree without results that dir has: then it is DIR.partial, or DIR.partial-2 and so on.
func (t *Tree) Save(ctx context.Context, dir string, log io.Writer) (folder string, err error) {
	folder, stem := dir, filepath.Clean(dir)
	if base := filepath.Base(stem); base == "." || base == ".." {
		if stem, err = filepath.Abs(stem); err != nil {
			return "", err
		}
	}
	kept, err := t.Write(ctx, folder)
	for n := 1; errors.Is(err, errFuller) || n > 1 && errors.Is(err, errForeign); n++ {
		fmt.Fprintf(log, "%v\n", err)
		folder = strings.TrimSuffix(fmt.Sprint(stem, ".partial-", n), "-1")
		kept, err = t.Write(ctx, folder)
	}
	for _, name := range kept {
		fmt.Fprintf(log, "a file that you had edited or added is now %s\n", filepath.Join(folder, name))
	}
	return folder, err
}

// Write puts a built tree into a folder, in place of the one that is there. A file that
// isogloss did not write, or that was edited since, is kept: where its name is needed it
// gets another, and those names are returned. A tree with failures replaces none that has results which it lacks.
func (t *Tree) Write(ctx context.Context, dir string) (kept []string, err error) {
	manifest, err := json.MarshalIndent(t.Manifest, "", "  ")
	if err != nil {
		return nil, err
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	unlock, err := lockfile.Lock(ctx, filepath.Join(dir, lockName))
	if err != nil {
		return nil, err
	}
	defer unlock()
	w := writer{dir: dir, files: maps.Clone(t.built)}
	manifest = append(manifest, '\n')
	w.files[manifestName] = File{Name: manifestName, Data: manifest, SHA256: checksum.Bytes(manifest)}
	if w.owned, err = readOwnership(dir); err != nil {
		return nil, err
	}
	if err := t.checkFuller(dir); err != nil {
		return nil, err
	}
	if w.root, err = os.OpenRoot(dir); err != nil {
		return nil, err
	}
	defer w.root.Close()
	if err := w.stage(ctx, append(t.Names(), manifestName)); err != nil {
		return nil, errors.Join(fmt.Errorf("cannot write the results, so %s is as it was: %w", dir, err), w.unstage())
	}
	if err := w.commit(); err != nil {
		return w.kept, err
	}
	return w.kept, atomicfile.Retry(func() error { return w.root.RemoveAll(stagingName) })
}

type writer struct {
	dir    string
	root   *os.Root // keeps links and a doctored manifest from reaching outside dir
	files  map[string]File
	owned  ownership
	staged []string // the names whose content changes
	// stale holds the names that the tree no longer has, and unedited those of them that may be removed.
	stale, unedited []string
	kept            []string
}

// present returns the hash of what lies in the folder under a name.
func (w *writer) present(name string) (string, error) { return checksum.In(w.root.FS(), name) }

// commit removes before it renames: where letter case does not count, a stale name
// and a new one may be the same file.
func (w *writer) commit() error {
	for _, name := range w.unedited {
		if err := w.change(name, func() error { return w.root.Remove(name) }); err != nil {
			return err
		}
	}
	for i, name := range w.staged {
		if err := w.makeWay(name); err != nil {
			return err
		}
		if err := w.rename(stagedName(i), name); err != nil {
			return err
		}
	}
	for _, name := range w.stale {
		for dir := path.Dir(name); dir != "." && w.isFolder(dir) && w.root.Remove(dir) == nil; {
			dir = path.Dir(dir) // only empty folders go
		}
	}
	return nil
}

// change does something to a file that another program may have open.
func (w *writer) change(name string, step func() error) error {
	return atomicfile.Explain(filepath.Join(w.dir, name), atomicfile.Retry(step))
}

func (w *writer) rename(from, to string) error {
	return w.change(to, func() error { return w.root.Rename(from, to) })
}

func (w *writer) isFolder(name string) bool {
	info, err := w.root.Lstat(name)
	return err == nil && info.IsDir()
}

// makeWay renames a file of the user's that has a name which the tree needs.
func (w *writer) makeWay(name string) error {
	sum, err := w.present(name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil || slices.Contains(w.owned[name], sum) {
		return err
	}
	extension := path.Ext(name)
	aside := strings.TrimSuffix(name, extension) + ".yours-" + sum[:8] + extension
	w.kept = append(w.kept, aside)
	return w.change(name, func() error { return w.root.Rename(name, aside) })
}
