package textfile

import (
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf8"
)

func linesOf(stream io.Reader, encoding string) ([]string, error) {
	r, err := NewReader(stream, "in.txt", encoding)
	if err != nil {
		return nil, err
	}
	return r.Lines()
}

func gzipped(text string) string {
	var out bytes.Buffer
	w, _ := gzip.NewWriterLevel(&out, gzip.BestSpeed)
	_, _ = io.WriteString(w, text)
	w.Close()
	return out.String()
}

func TestSavedFormsGiveTheSameLines(t *testing.T) {
	want := []string{"thé", "", "€"}
	for name, form := range map[string]struct{ data, encoding string }{
		"plain":            {"thé\n\n€\n", ""},
		"no final newline": {"thé\n\n€", "UTF-8"},
		"windows":          {"\ufeffthé\r\n\r\n€\r\n", ""},
		"old mac":          {"thé\r\r€\r", ""},
		"gzip":             {gzipped("\ufeffthé\n\n€\n"), ""},
		"utf-16le":         {"\xff\xfet\x00h\x00\xe9\x00\n\x00\n\x00\xac\x20", ""},
		"utf-16be":         {"\xfe\xff\x00t\x00h\x00\xe9\x00\n\x00\n\x20\xac", ""},
		"windows-1252":     {"th\xe9\n\n\x80\n", "windows-1252"},
		"mark over key":    {"\ufeffthé\n\n€\n", "windows-1252"},
	} {
		got, err := linesOf(iotest.OneByteReader(strings.NewReader(form.data)), form.encoding)
		if err != nil || !slices.Equal(got, want) {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
	}
}

func TestOnlyLineFeedEndsALine(t *testing.T) {
	got, err := linesOf(strings.NewReader("a\rb\u2028c\u0085d\ne\rf"), "")
	if want := []string{"a\rb\u2028c\u0085d", "e\rf"}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestBadInputNamesThePlaceAndTheRemedy(t *testing.T) {
	many := strings.Repeat("déjà vu\n", 30000)
	for _, c := range []struct{ data, encoding, want string }{
		{many + "th\xe9 vert\n", "", "in.txt:30001: byte 0xE9 is not UTF-8; save the file as UTF-8, or give its encoding with the `encoding` key"},
		{"a\nb\xc3", "", "in.txt:2: byte 0xC3"},
		{"\ufeffa\nb\xff\n", "", "in.txt:2: byte 0xFF"},
		{"a\x00b\x00", "", "in.txt:1: a NUL byte"},
		{"a\n\x81\x20\n", "shift_jis", "in.txt:2: these bytes are not shift_jis"},
		{"a", "klingon", `in.txt: unknown encoding "klingon"`},
		{gzipped(many)[:200], "", "in.txt: the packed data is damaged"},
		{"a\nthé\n", "windows-1252", "in.txt: this file is UTF-8, not windows-1252"},
		{many + "th\xe9", "latin1", "in.txt: this file is UTF-8, not latin1"},
		{`{\rtf1\ansi Dear}`, "", "in.txt: this is RTF"},
		{"PK\x03\x04\x00", "", "in.txt: this is a zip archive, a workbook"},
	} {
		_, err := linesOf(strings.NewReader(c.data), c.encoding)
		if err == nil || !strings.HasPrefix(err.Error(), c.want) {
			t.Errorf("got %v, want %s", err, c.want)
		}
	}
}

func TestLimits(t *testing.T) {
	book := strings.Repeat("word ", 1<<20)
	if got, err := linesOf(strings.NewReader("a\n"+book+"\r\nb"), ""); err != nil || !slices.Equal(got, []string{"a", book, "b"}) {
		t.Errorf("a book on one line: %d lines, %v", len(got), err)
	}
	_, err := linesOf(strings.NewReader("a\n"+strings.Repeat(book, 13)), "")
	if err == nil || !strings.Contains(err.Error(), "in.txt:2: the line is longer") {
		t.Errorf("long line: %v", err)
	}
	if _, err := NewReader(strings.NewReader(strings.Repeat(gzipped(book), 1000)), "in.gz", ""); err == nil || !strings.Contains(err.Error(), "in.gz: it unpacks to more") {
		t.Errorf("a bomb is not refused before its first line: %v", err)
	}
}

func TestAnXMLDeclarationNamesTheEncoding(t *testing.T) {
	for _, data := range []string{"<?xml version='1.0' encoding='ISO-8859-1'?>\nth\xe9", `<?xml version="1.0" encoding="UTF-16"?>` + "\nthé"} {
		if got, err := linesOf(strings.NewReader(data), ""); err != nil || got[1] != "thé" {
			t.Errorf("got %q, %v", got, err)
		}
	}
}

func TestFiles(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.TXT.gz")
	if _, err := ReadLines(path, ""); !errors.Is(err, os.ErrNotExist) {
		t.Errorf("missing file: %v", err)
	}
	if err := os.WriteFile(path, []byte(gzipped("a\r\nb")), 0o600); err != nil {
		t.Fatal(err)
	}
	if got, err := ReadAll(path, ""); got != "a\nb\n" || err != nil || Ext(path) != ".txt" {
		t.Errorf("got %q, %v, extension %q", got, err, Ext(path))
	}
}

func FuzzLines(f *testing.F) {
	for _, seed := range []string{"", "a\r\nb", "\xff\xfea\x00", "a\rb\r", gzipped("a\n")} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, data string) {
		lines, err := linesOf(strings.NewReader(data), "")
		joined := strings.Join(lines, "\n")
		if !utf8.ValidString(joined) {
			t.Fatalf("invalid text %q", joined)
		}
		plain := utf8.ValidString(data) && !strings.ContainsAny(data, "\x00\r\ufeff") && checkKind([]byte(data), "") == nil && DeclaredEncoding([]byte(data)) == "" && !strings.HasPrefix(data, "BZh")
		if plain && (err != nil || joined != strings.TrimSuffix(data, "\n")) {
			t.Fatalf("got %q, %v", joined, err)
		}
	})
}

func BenchmarkScan(b *testing.B) {
	text := strings.Repeat("A line of about the usual length, déjà vu and all, in a corpus.\n", 100000)
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		r, _ := NewReader(strings.NewReader(text), "in.txt", "")
		for r.Scan() {
		}
	}
}
