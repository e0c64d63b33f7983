package atomicfile

import (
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
	if err := Write(path, nil, 0o666); err == nil || !strings.Contains(err.Error(), path) {
		t.Error(err)
	}
}
