package cli

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
)

func TestAFileFilledInPlaceKeepsItsLinkAndPermissions(t *testing.T) {
	dir := t.TempDir()
	target, link := filepath.Join(dir, "fr.po"), filepath.Join(dir, "link.po")
	if err := errors.Join(os.WriteFile(target, []byte("old"), 0o600), os.Symlink(target, link)); err != nil {
		t.Skip(err)
	}
	before, _ := os.Stat(target)
	file, err := replacement(link)
	if err != nil {
		t.Fatal(err)
	}
	if err := file.Commit(); err != nil {
		t.Fatal(err)
	}
	if after, err := os.Stat(target); err != nil || after.Size() != 0 || after.Mode() != before.Mode() {
		t.Errorf("got %v, %v", after, err)
	}
	for _, path := range []string{dir, target + ".gz"} {
		if _, err := replacement(path); err == nil {
			t.Errorf("%s was accepted", path)
		}
	}
}
