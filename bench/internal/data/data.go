// Package data finds the real text that the benches run on.
package data

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"strings"

	"github.com/isogloss/isogloss/configs"
	"github.com/isogloss/isogloss/internal/run/cache"
	"github.com/isogloss/isogloss/pkg/spec/input"
)

// Fetcher returns a function that downloads data sets of configs/datasets if need be, and returns the
// folder that holds them. It keeps to the user's cache as it is now, wherever a trial moves that.
func Fetcher(ctx context.Context) func(names ...string) (string, error) {
	user, missing := cache.Default()
	store := input.Store{Given: os.Getenv("ISOGLOSS_DATA"), Downloads: filepath.Join(user.Dir, "data")}
	return func(names ...string) (string, error) {
		for _, name := range names {
			manifest, err := input.ReadManifest(configs.Files, name)
			if err = cmp.Or(missing, err); err == nil {
				err = store.Fetch(ctx, manifest.Files)
			}
			if err != nil {
				return "", err
			}
		}
		return cmp.Or(store.Given, store.Downloads), nil
	}
}

// Novel is a file of a data set of novels.
type Novel struct{ Path, Name, Author string }

// Novels lists those in the folder of the data set british-fiction or eltec-eng.
func Novels(folder string) (novels []Novel) {
	pattern, authorAt := "corpus/*.txt", 0
	if filepath.Base(folder) == "eltec-eng" {
		pattern, authorAt = "level1/*.xml", 1
	}
	paths, _ := filepath.Glob(filepath.Join(folder, pattern)) // the pattern is well formed
	for _, path := range paths {
		name := strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
		novels = append(novels, Novel{path, name, strings.Split(name, "_")[authorAt]})
	}
	return novels
}
