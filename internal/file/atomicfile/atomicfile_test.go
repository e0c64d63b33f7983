package atomicfile

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestADiscardedFileLeavesTheOldOneAlone(t *testing.T) {
	path := filepath.Join(t.TempDir(), "kept.txt")
	if err := Write(path, []byte("old"), 0o666); err != nil {
		t.Fatal(err)
	}
	pending, err := Create(path, 0o666)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := pending.WriteString("half"); err != nil {
		t.Fatal(err)
	}
	pending.Discard()
	content, _ := os.ReadFile(path)
	if entries, _ := os.ReadDir(filepath.Dir(path)); string(content) != "old" || len(entries) != 1 {
		t.Errorf("the file holds %q, and its folder %v", content, entries)
	}
}

func TestAnErrorNamesTheWantedFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "missing", "wanted.txt")
	if _, err := Create(path, 0o666); err == nil || !strings.Contains(err.Error(), path) {
		t.Error(err)
	}
}

func TestTheNextWriterRemovesWhatAKilledOneLeft(t *testing.T) {
	dir := t.TempDir()
	start := func(name string) *Pending {
		pending, err := Create(filepath.Join(dir, name), 0o666)
		if err == nil {
			_, err = pending.WriteString("half")
		}
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(pending.Discard)
		return pending
	}
	killed, alive, unrelated := start("out.txt"), start("out.txt"), start("other.txt")
	// The end of a process closes its files.
	err := errors.Join(killed.Close(), unrelated.Close(), Write(filepath.Join(dir, "out.txt"), []byte("whole"), 0o666), alive.Commit())
	if err != nil {
		t.Fatal(err)
	}
	entries, _ := os.ReadDir(dir)
	if len(entries) != 2 || entries[0].Name() != filepath.Base(unrelated.Name()) {
		t.Errorf("the folder holds %v", entries)
	}
}
