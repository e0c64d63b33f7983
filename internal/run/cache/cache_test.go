package cache

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func key(digit string) string { return strings.Repeat(digit, keyLength) }

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestEveryCutAndEveryAlteredByteIsDamage(t *testing.T) {
	c := Cache{t.TempDir()}
	must(t, c.Put(key("a"), []byte("value")))
	if value, err := c.Get(key("a")); string(value) != "value" || err != nil || !c.Has(key("a")) {
		t.Fatalf("got %q, %v", value, err)
	}
	entry, err := os.ReadFile(c.path(key("a")))
	must(t, err)
	for i := range entry {
		altered := []byte(string(entry))
		altered[i] ^= 1
		for _, damaged := range [][]byte{entry[:i], altered} {
			must(t, os.WriteFile(c.path(key("a")), damaged, 0o600))
			if _, err := c.Get(key("a")); !errors.Is(err, ErrDamaged) || c.Has(key("a")) {
				t.Fatalf("%q gave %v", damaged, err)
			}
		}
	}
}

func TestAnEntryUnderAnotherKeyIsDamage(t *testing.T) {
	c := Cache{t.TempDir()}
	must(t, errors.Join(c.Put(key("a"), nil), c.Put(key("b"), nil), os.Rename(c.path(key("a")), c.path(key("b")))))
	if c.Has(key("b")) {
		t.Error("the entry of a passes for b")
	}
}

func TestLockExcludesUntilUnlocked(t *testing.T) {
	c := Cache{t.TempDir()}
	unlock, err := c.Lock(t.Context(), key("a"))
	must(t, err)
	brief, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
	defer cancel()
	if _, err := c.Lock(brief, key("a")); !errors.Is(err, context.DeadlineExceeded) {
		t.Fatalf("a second lock gave %v", err)
	}
	unlock()
	unlock, err = c.Lock(t.Context(), key("a"))
	must(t, errors.Join(err, c.Put(key("a"), nil)))
	unlock()
	if left := c.Match("tasks/*/*"); len(left) != 1 {
		t.Errorf("left %q", left)
	}
}

func TestSealNoticesEveryChange(t *testing.T) {
	for name, change := range map[string]func(file string) error{
		"altered": func(file string) error { return os.WriteFile(file, []byte("b"), 0o600) },
		"removed": os.Remove,
		"renamed": func(file string) error { return os.Rename(file, file+"2") },
	} {
		c := Cache{t.TempDir()}
		dir, err := c.Folder(key("a"))
		file := filepath.Join(dir, "file")
		must(t, errors.Join(err, os.WriteFile(file, []byte("a"), 0o600), c.Seal(key("a"))))
		before := c.Sealed(key("a"))
		if must(t, change(file)); !before || c.Sealed(key("a")) {
			t.Errorf("%s: sealed before: %v, after: %v", name, before, c.Sealed(key("a")))
		}
	}
}

func TestTrimTakesTheLeastRecentlyUsedAndOnlyItsOwn(t *testing.T) {
	c := Cache{filepath.Join(t.TempDir(), "a[1]")}
	for age, digit := range []string{"a", "b", "c", "d"} {
		then := time.Now().AddDate(0, 0, -10*(age+1))
		must(t, errors.Join(c.Put(key(digit), make([]byte, 68)), os.Chtimes(c.path(key(digit)), then, then)))
	}
	foreign, torn := filepath.Join(c.Dir, "tasks", "aa", "todo.txt"), c.path(key("a"))+".x"+unfinished
	must(t, errors.Join(os.WriteFile(foreign, nil, 0o600), os.WriteFile(torn, nil, 0o600)))
	c.Has(key("d"))
	for _, step := range []struct {
		days int
		size int64
		left string
	}{{100, 400, "abcd"}, {25, 400, "abd"}, {100, 199, "d"}, {100, 0, ""}} {
		must(t, c.Trim(Surplus(c.Entries(), time.Now().AddDate(0, 0, -step.days), step.size)))
		left := ""
		for _, path := range c.Match("tasks/*/####*") {
			left += filepath.Base(path)[:1]
		}
		if left != step.left {
			t.Fatalf("%+v left %q", step, left)
		}
	}
	_, err := os.Stat(foreign)
	must(t, err)
}

func TestTrimRefusesWhileRunsHoldTheCache(t *testing.T) {
	c := Cache{t.TempDir()}
	first, err := c.Hold(t.Context())
	must(t, errors.Join(err, c.Put(key("a"), nil)))
	second, err := c.Hold(t.Context())
	must(t, err)
	for _, release := range []func(){first, second} {
		if err := c.Trim(c.Entries()); !errors.Is(err, ErrInUse) || !c.Has(key("a")) {
			t.Fatalf("got %v", err)
		}
		release()
	}
	if must(t, c.Trim(c.Entries())); c.Has(key("a")) {
		t.Error("the entry is still there")
	}
}
