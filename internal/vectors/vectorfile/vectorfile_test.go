package vectorfile

import (
	"archive/zip"
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/isogloss/isogloss/internal/testenv"
	"github.com/isogloss/isogloss/internal/vectors/embedding"
)

func sample() *embedding.Space {
	return &embedding.Space{Words: []string{"lorry", "été", "2"}, Dimensions: 3, Values: []float32{0.5, -1, 2e-5, 1, 2, 3, 0, 0, 0.1}}
}

func TestTextAsItIsFound(t *testing.T) {
	const body = "lorry 0.5 -1 2e-05\nété 1 2 3\n2 0 0 0.1\n"
	for name, content := range map[string]string{
		"word2vec":         "3 3\n" + body,
		"GloVe":            body,
		"fastText":         "3 3\n" + strings.ReplaceAll(body, "\n", " \n"),
		"Windows":          "\ufeff" + strings.ReplaceAll("3 3\n"+body, "\n", "\r\n"),
		"tabs":             strings.ReplaceAll("3 3\n"+body, " ", "\t"),
		"blank lines":      strings.ReplaceAll("\n3 3\n"+body, "\n", "\n\n"),
		"no final newline": strings.TrimSpace(body),
		"a repeated word":  body + "lorry 9 9 9\n",
	} {
		got, err := Read(strings.NewReader(content), name, nil)
		if err != nil || !cmp.Equal(got, sample()) {
			t.Errorf("%s: got %v, %v", name, got, err)
		}
	}
}

func TestKeepFoldsAndChooses(t *testing.T) {
	keep := func(word string) (string, bool) { return strings.ToLower(word), word != "b" }
	got, err := Read(strings.NewReader("The 1 2\nb 3 4\nthe 5 6\n. . . 7 8\n"), "f", keep)
	want := &embedding.Space{Words: []string{"the", ". . ."}, Dimensions: 2, Values: []float32{1, 2, 7, 8}}
	if err != nil || !cmp.Equal(got, want) {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestBadFilesNameTheCause(t *testing.T) {
	for content, want := range map[string]string{
		"":                             "f:1: no word vectors",
		"3 2\na 1 2\n":                 "promises 3 words and the file has 1",
		"a 1 2\nb 1\n":                 "f:2: 1 numbers after the word, where 2",
		"a 1 2\nb 0.1 0.2 0.3\n":       "f:2: 3 numbers",
		"1 2\na 0,5 0,25\n":            `f:2: "0,5" is not a number`,
		"a 1 NaN\n":                    "holds NaN",
		"a,1,2\n":                      "with spaces between them",
		"1 99999\n":                    "2 to 4096 numbers",
		"99999999999 2\n":              "at most 20000000",
		"1 2\na \x00\x00\x80\x3f\x00":  "breaks off at word 1 of 1",
		fastTextModel + "\x0c\x00\x00": "give its .vec file",
		strings.Repeat("x", 1<<20):     "over 256 KiB",
	} {
		if _, err := Read(strings.NewReader(content), "f", nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20q: got %v, want %q", content, err, want)
		}
	}
}

var formats = []string{"a.vec", "a.bin", "a.glove"}

func encodedSample(t testing.TB, name string) []byte {
	file, err := Encode(name, sample())
	must(t, err)
	return file
}

func TestEveryFormatReadsBackExactly(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		space := &embedding.Space{
			Words:      rapid.SliceOfNDistinct(rapid.StringMatching(`[a-zé0-9.\x{a0}]{1,5}`), 1, 5, rapid.ID).Draw(t, "words"),
			Dimensions: rapid.IntRange(4, 20).Draw(t, "dimensions"),
		}
		size := len(space.Words) * space.Dimensions
		space.Values = rapid.SliceOfN(rapid.Float32Range(-9, 9), size, size).Draw(t, "values")
		file, err := Encode(rapid.SampledFrom(formats).Draw(t, "format"), space)
		if err != nil {
			t.Fatal(err)
		}
		if got, err := Read(bytes.NewReader(file), "f", nil); err != nil || !cmp.Equal(got, space) {
			t.Fatalf("got %v, %v", got, err)
		}
	})
}

func TestZipNeedsOneFile(t *testing.T) {
	archive := func(members ...string) string {
		var content bytes.Buffer
		w := zip.NewWriter(&content)
		for _, member := range members {
			file, err := w.Create(member)
			must(t, err)
			_, err = file.Write(encodedSample(t, member))
			must(t, err)
		}
		must(t, w.Close())
		name := filepath.Join(t.TempDir(), "vectors.ZIP")
		must(t, os.WriteFile(name, content.Bytes(), 0o644))
		return name
	}
	if got, err := Load(archive("wiki.vec", "__MACOSX/._wiki.vec"), "", nil); err != nil || !cmp.Equal(got, sample()) {
		t.Errorf("got %v, %v", got, err)
	}
	if _, err := Load(archive("50d.txt", "100d.txt"), "", nil); err == nil || !strings.Contains(err.Error(), "100d.txt") {
		t.Errorf("got %v, want the members' names", err)
	}
}

// gensim reads each of our files and writes it again in its own way, also with bzip2.
const throughGensim = `
import sys
from gensim.models import KeyedVectors
for name in sys.argv[1:]:
    binary, glove = ".bin" in name, ".glove" in name
    vectors = KeyedVectors.load_word2vec_format(name, binary=binary, no_header=glove)
    for out in ("gensim-" + name, "gensim-" + name + ".bz2"):
        vectors.save_word2vec_format(out, binary=binary, write_header=not glove)
`

func TestGensimReadsAndWritesTheSameFiles(t *testing.T) {
	names := []string{"a.vec", "a.bin", "a.glove", "a.txt.gz", "a.bin.gz"}
	gensim := exec.Command(testenv.Python(t), append([]string{"-c", throughGensim}, names...)...)
	gensim.Dir = t.TempDir()
	for _, name := range names {
		must(t, os.WriteFile(filepath.Join(gensim.Dir, name), encodedSample(t, name), 0o600))
	}
	if output, err := gensim.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	for _, name := range names {
		for _, written := range []string{"gensim-" + name, "gensim-" + name + ".bz2"} {
			if got, err := Load(filepath.Join(gensim.Dir, written), "", nil); err != nil || !cmp.Equal(got, sample()) {
				t.Errorf("%s: got %v, %v", written, got, err)
			}
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, name := range formats {
		f.Add(encodedSample(f, name))
	}
	f.Fuzz(func(t *testing.T, content []byte) {
		space, err := Read(bytes.NewReader(content), "f", nil)
		if err == nil && (len(space.Words) == 0 || len(space.Values) != len(space.Words)*space.Dimensions) {
			t.Errorf("%d words of %d dimensions have %d values", len(space.Words), space.Dimensions, len(space.Values))
		}
	})
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestASpaceIsNoWordAndWordsMayBeInAnyEncoding(t *testing.T) {
	name := filepath.Join(t.TempDir(), "a.vec")
	if err := os.WriteFile(name, []byte("3 2\nth\xe9 1 2\n  3 4\nb 5 6\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	if space, err := Load(name, "latin1", nil); err != nil || !slices.Equal(space.Words, []string{"thé", "b"}) {
		t.Errorf("got %v, %v", space, err)
	}
}
