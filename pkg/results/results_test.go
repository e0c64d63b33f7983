package results

import (
	"bytes"
	"compress/gzip"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/isogloss/isogloss/internal/file/checksum"
)

func write(t *testing.T, dir string, files map[string]string) {
	t.Helper()
	tree := New("test")
	for name, text := range files {
		if err := tree.Add(File{Name: name, Data: []byte(text)}); err != nil {
			t.Fatal(err)
		}
	}
	if _, err := tree.Write(t.Context(), dir); err != nil {
		t.Fatal(err)
	}
}

func put(t *testing.T, dir, name, text string) {
	t.Helper()
	path := filepath.Join(dir, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

func content(t *testing.T, dir string) map[string]string {
	t.Helper()
	found := map[string]string{}
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, _ fs.DirEntry, err error) error {
		if data, _ := os.ReadFile(filepath.Join(dir, name)); name != "." && name != manifestName {
			found[name] = string(data)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return found
}

func TestWriteReplacesOnlyItsOwnFiles(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, map[string]string{"old/stale": "1", "old-edited": "1", "sheet.csv": "blank", "changed": "1"})
	put(t, dir, "old-edited", "mine")
	put(t, dir, "sheet.csv", "filled")
	put(t, dir, "notes", "mine")
	write(t, dir, map[string]string{"sheet.csv": "blank", "changed": "2"})
	want := map[string]string{"old-edited": "mine", "notes": "mine", "changed": "2", "sheet.csv": "blank",
		"sheet.yours-" + checksum.Bytes([]byte("filled"))[:8] + ".csv": "filled"}
	if diff := cmp.Diff(want, content(t, dir)); diff != "" {
		t.Error(diff)
	}
}

func TestHalfWrittenTreeIsFinishedByTheNextRun(t *testing.T) {
	dir := t.TempDir()
	put(t, dir, journalName, `{"a": ["`+checksum.Bytes([]byte("1"))+`"]}`)
	put(t, dir, "a", "1")
	if _, err := Open(dir); err == nil || !strings.Contains(err.Error(), "half written") {
		t.Errorf("Open gave %v", err)
	}
	write(t, dir, map[string]string{"b": "2"})
	if diff := cmp.Diff(map[string]string{"b": "2"}, content(t, dir)); diff != "" {
		t.Error(diff)
	}
}

func TestOtherFoldersAreRefused(t *testing.T) {
	for _, c := range [][3]string{
		{"thesis.tex", "", "no results tree"},
		{manifestName, `{"name": "a web app"}`, "no results tree"},
		{manifestName, `{"program": "isogloss", "format": 99}`, "upgrade"},
	} {
		dir := t.TempDir()
		put(t, dir, c[0], c[1])
		if err := CheckFolder(dir); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%v gave %v", c, err)
		}
	}
}

func TestSlugsAreSafeAndDistinct(t *testing.T) {
	seen := map[string]bool{}
	for _, text := range []string{"a/b", "a-b", "a b", "..", "", "-rf", "<b>=1+1 & 50%_a/b", strings.Repeat("é", 300)} {
		slug := Slug(text)
		if seen[slug] || !filepath.IsLocal(slug) || strings.ContainsAny(slug, "/.<> %&") || slug[0] == '-' || len(slug) > 60 {
			t.Errorf("%q gave %q", text, slug)
		}
		seen[slug] = true
	}
}

func TestStoredFilesAreCopiedOnlyIfSound(t *testing.T) {
	dir, cache := t.TempDir(), t.TempDir()
	write(t, dir, map[string]string{"old": "1"})
	tree := New("test")
	if err := tree.Add(File{Name: "big", Stored: filepath.Join(cache, "big"), SHA256: checksum.Bytes([]byte("sound"))}); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		stored string
		want   map[string]string
	}{{"soun", map[string]string{"old": "1"}}, {"sound", map[string]string{"big": "sound"}}} {
		put(t, cache, "big", c.stored)
		_, err := tree.Write(t.Context(), dir)
		if diff := cmp.Diff(c.want, content(t, dir)); diff != "" || (err == nil) != (c.stored == "sound") {
			t.Errorf("%q gave %v\n%s", c.stored, err, diff)
		}
	}
}

// FuzzManifest checks that no manifest makes a run touch a file outside its folder.
func FuzzManifest(f *testing.F) {
	f.Add(`{"program": "isogloss", "format": 1, "outputs": {"../outside": "` + checksum.Bytes([]byte("mine")) + `", "a/": "", ".": ""}}`)
	f.Fuzz(func(t *testing.T, manifest string) {
		parent := t.TempDir()
		put(t, parent, "outside", "mine")
		put(t, parent, "tree/"+manifestName, manifest)
		if tree, err := Open(filepath.Join(parent, "tree")); err == nil {
			for _, name := range tree.Names() {
				if data, _ := tree.Read(name); string(data) == "mine" {
					t.Errorf("read %s", name)
				}
			}
		}
		_, _ = New("test").Write(t.Context(), filepath.Join(parent, "tree"))
		if content(t, parent)["outside"] != "mine" {
			t.Error("the file outside is lost")
		}
	})
}

func TestATableThatUnpacksTooFarIsRefused(t *testing.T) {
	var member bytes.Buffer
	packer := gzip.NewWriter(&member)
	_, _ = packer.Write(make([]byte, 1<<20))
	_ = packer.Close()
	if _, err := (&Tree{built: map[string]File{"t.gz": {Data: bytes.Repeat(member.Bytes(), 70)}}}).Table("t.gz"); err == nil || !strings.Contains(err.Error(), "limit") {
		t.Errorf("got %v", err)
	}
}

// Windows' own limit on a path is 260 characters.
func TestALongPathIsWrittenAndOpened(t *testing.T) {
	t.Chdir(t.TempDir())
	long := strings.Repeat("ŵ", 60)
	dir, name := filepath.Join(long, long, long, long, long), long+"/"+long+".csv"
	write(t, dir, map[string]string{name: "old"})
	write(t, dir, map[string]string{name: "new"})
	tree, err := Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	if got, err := tree.Read(name); string(got) != "new" {
		t.Errorf("got %q, %v", got, err)
	}
}
