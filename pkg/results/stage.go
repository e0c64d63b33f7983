package results

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/isogloss/isogloss/internal/file/atomicfile"
	"github.com/isogloss/isogloss/internal/file/checksum"
)

func stagedName(i int) string { return path.Join(stagingName, strconv.Itoa(i)) }

// stage does all that needs space on the disk, and touches no file of the old tree.
func (w *writer) stage(ctx context.Context, names []string) error {
	if err := w.root.MkdirAll(stagingName, 0o777); err != nil {
		return err
	}
	for _, name := range names {
		file, ours := w.files[name], w.owned[name] != nil
		w.owned[name] = append(w.owned[name], file.SHA256)
		if sum, err := w.present(name); ours && err == nil && sum == file.SHA256 {
			continue
		}
		if err := errors.Join(ctx.Err(), w.put(stagedName(len(w.staged)), file)); err != nil {
			return err
		}
		w.staged = append(w.staged, name)
	}
	w.findStale()
	if err := w.checkClosed(); err != nil {
		return err
	}
	for _, name := range w.staged {
		if err := w.root.MkdirAll(path.Dir(name), 0o777); err != nil {
			return err
		}
	}
	journal, err := json.Marshal(w.owned)
	if err != nil || w.staged == nil {
		return err
	}
	return w.put(journalName, File{Data: journal})
}

func (w *writer) findStale() {
	for name, sums := range w.owned {
		if _, wanted := w.files[name]; wanted {
			continue
		}
		w.stale = append(w.stale, name)
		sum, err := w.present(name)
		if err == nil && slices.Contains(sums, sum) {
			w.unedited = append(w.unedited, name)
		}
	}
}

// checkClosed finds a table that is open in Excel before anything is changed. To give a file its
// own name does nothing, but Windows refuses it as it would any other.
func (w *writer) checkClosed() error {
	for _, name := range slices.Concat(w.staged, w.unedited) {
		if err := w.rename(name, name); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}

// put writes a file whole or not at all, and waits for the disk.
func (w *writer) put(name string, file File) error {
	pending, err := atomicfile.CreateVia(filepath.Join(w.dir, stagingName), filepath.Join(w.dir, name), 0o666)
	if err != nil {
		return err
	}
	defer pending.Discard()
	if err := file.copyTo(pending); err != nil {
		return err
	}
	return pending.Commit()
}

func (f File) copyTo(out io.Writer) error {
	if f.Stored == "" {
		_, err := out.Write(f.Data)
		return err
	}
	stored, err := os.Open(f.Stored)
	if err != nil {
		return err
	}
	defer stored.Close()
	sum, err := checksum.Copy(out, stored)
	if err == nil && sum != f.SHA256 {
		return fmt.Errorf("the cache's copy of %s is damaged; run again to compute it anew", f.Name)
	}
	return err
}

// unstage frees the space of a failed attempt, unless an earlier one left its journal.
func (w *writer) unstage() error {
	if _, err := w.root.Stat(journalName); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if err := w.root.RemoveAll(stagingName); err != nil {
		return err
	}
	if _, err := readOwnership(w.dir); errors.Is(err, errForeign) {
		return w.root.Mkdir(stagingName, 0o777) // marks the folders made so far as ours
	}
	return nil
}
