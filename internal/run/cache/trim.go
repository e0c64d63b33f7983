package cache

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// Item is something in the cache that can be removed as a whole.
type Item struct {
	Paths []string
	Bytes int64
	// Used is when the item was last read or written, to within an hour.
	Used time.Time
}

// Measure returns the item that consists of some files and folders.
func Measure(paths ...string) Item {
	item := Item{Paths: paths}
	for _, path := range paths {
		_ = filepath.WalkDir(path, func(_ string, entry fs.DirEntry, _ error) error {
			if entry != nil { // what vanishes meanwhile takes no room
				item.count(entry)
			}
			return nil
		})
	}
	return item
}

func (item *Item) count(entry fs.DirEntry) {
	if info, err := entry.Info(); err == nil && !info.IsDir() {
		if item.Bytes += info.Size(); info.ModTime().After(item.Used) {
			item.Used = info.ModTime()
		}
	}
}

// Match returns the paths in the cache that match a pattern, in which # stands for
// a hexadecimal digit.
func (c Cache) Match(pattern string) []string {
	paths, _ := fs.Glob(os.DirFS(c.Dir), strings.ReplaceAll(pattern, "#", "[0-9a-f]")) // a bad pattern matches nothing
	for i, path := range paths {
		paths[i] = filepath.Join(c.Dir, path)
	}
	return paths
}

const keyLength = 64

// Entries lists what belongs to each key, the least recently used first. What a killed
// run left unfinished counts as never used. Other files are not the cache's.
func (c Cache) Entries() []Item {
	var items []Item
	byKey := map[string][]string{}
	for _, path := range c.Match("tasks/##/" + strings.Repeat("#", keyLength) + "*") {
		if key := filepath.Base(path)[:keyLength]; strings.HasSuffix(path, unfinished) {
			items = append(items, Item{Paths: []string{path}, Bytes: Measure(path).Bytes})
		} else {
			byKey[key] = append(byKey[key], path)
		}
	}
	for _, key := range slices.Sorted(maps.Keys(byKey)) {
		items = append(items, Measure(byKey[key]...))
	}
	slices.SortStableFunc(items, func(a, b Item) int { return a.Used.Compare(b.Used) })
	return items
}

// Total returns the bytes of some items.
func Total(items []Item) (bytes int64) {
	for _, item := range items {
		bytes += item.Bytes
	}
	return bytes
}

// Surplus returns the items last used before a time, and as many more as it takes for
// the rest to fit in a size. The items are in the order of Entries.
func Surplus(items []Item, before time.Time, size int64) []Item {
	count, left := 0, Total(items)
	for ; count < len(items) && (left > size || items[count].Used.Before(before)); count++ {
		left -= items[count].Bytes
	}
	return items[:count]
}

// ErrInUse means that a run holds the cache.
var ErrInUse = errors.New("a run is using the cache; trim it when the run has ended")

// Trim removes items, unless a run holds the cache.
func (c Cache) Trim(items []Item) error {
	lock, err := c.useLock()
	if err != nil {
		return err
	}
	if free, err := lock.TryLock(); !free {
		return fmt.Errorf("%s: %w", c.Dir, cmp.Or(err, ErrInUse))
	}
	defer func() { _ = lock.Unlock() }()
	for _, item := range items {
		for _, path := range item.Paths {
			if err := os.RemoveAll(path); err != nil {
				return err
			}
		}
	}
	return nil
}
