package results

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/gofrs/flock"
)

// A tree is written into the staging folder first, so that a full disk leaves the old
// tree whole. The journal appears once all is staged, and names every file that is ours
// until the new manifest does.
const (
	stagingName = ".isogloss-writing"
	journalName = stagingName + "/journal.json"
)

// ownership maps a file's name to the hashes that isogloss may have written there.
type ownership map[string][]string

// CheckFolder returns an error unless a tree may be written to the folder: it must be
// missing, empty or a results tree, finished or not.
func CheckFolder(ctx context.Context, dir string) error {
	if _, err := os.Stat(dir); errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	unlock, err := lockFolder(ctx, dir)
	if err != nil {
		return err
	}
	defer unlock()
	_, err = readOwnership(dir)
	return err
}

func lockFolder(ctx context.Context, dir string) (unlock func(), err error) {
	lock := flock.New(dir, flock.SetFlag(os.O_RDONLY))
	if _, err := lock.TryLockContext(ctx, 20*time.Millisecond); err != nil {
		return nil, err
	}
	return func() { _ = lock.Unlock() }, nil
}

func readOwnership(dir string) (ownership, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	owned := ownership{}
	if journal, err := os.ReadFile(filepath.Join(dir, journalName)); err == nil {
		return owned, json.Unmarshal(journal, &owned)
	}
	data, err := os.ReadFile(filepath.Join(dir, manifestName))
	if errors.Is(err, fs.ErrNotExist) {
		if len(entries) == 0 || slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() == stagingName }) {
			return owned, nil
		}
		err = fmt.Errorf("it is not empty, and %w", errForeign)
	}
	var manifest Manifest
	if err == nil {
		manifest, err = parseManifest(data)
	}
	if err != nil {
		return nil, fmt.Errorf("will not write to %s: %w; give --out a new or empty folder", dir, err)
	}
	for name, sum := range manifest.Outputs {
		owned[name] = []string{sum}
	}
	owned[manifestName] = []string{digest(data)}
	return owned, nil
}
