package packed

import (
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"strings"
	"testing"
)

func gzipped(text string) string {
	var out strings.Builder
	w := gzip.NewWriter(&out)
	_, _ = io.WriteString(w, text)
	w.Close()
	return out.String()
}

func TestEveryPackingGivesTheContent(t *testing.T) {
	// From Python's bz2.compress.
	const bzipped = "\x42\x5a\x68\x39\x31\x41\x59\x26\x53\x59\x63\x3e\xd6\xe2\x00\x00\x00\xc1\x00\x00\x10\x20\x00\x20\x00\x21\x00\x82\xb1\x77\x24\x53\x85\x09\x06\x33\xed\x6e\x20"
	for _, stored := range []string{"a\n", gzipped("a\n"), gzipped("a") + gzipped("\n"), bzipped} {
		if got, err := Text.ReadAll(strings.NewReader(stored)); string(got) != "a\n" || err != nil {
			t.Errorf("%q: got %q, %v", stored, got, err)
		}
	}
}

func TestABombIsRefusedBeforeItIsRead(t *testing.T) {
	rows := strings.Repeat("A,b\n", 1000)
	if _, err := (Limit{Free: 3900, Most: 1 << 20, Ratio: 50}).Unpack(strings.NewReader(gzipped(rows))); !errors.Is(err, ErrTooLarge) {
		t.Errorf("got %v", err)
	}
	if got, err := (Limit{Free: 1000, Most: 4000, Ratio: 500}).ReadAll(strings.NewReader(gzipped(rows))); string(got) != rows {
		t.Errorf("content within its limit: %v", err)
	}
}

func FuzzUnpack(f *testing.F) {
	f.Add([]byte(gzipped("a")))
	f.Add([]byte("BZh91AY&SY"))
	f.Fuzz(func(t *testing.T, data []byte) {
		got, err := Limit{Free: 10, Most: 1000, Ratio: 5}.ReadAll(bytes.NewReader(data))
		if err == nil && len(got) > 1000 && !bytes.Equal(got, data) {
			t.Fatalf("%d bytes", len(got))
		}
	})
}
