package files

import (
	"fmt"
	"strings"
	"testing"
)

func BenchmarkReadManyShortRows(b *testing.B) {
	var table strings.Builder
	table.WriteString("id\tlabel\tsex\tscore\ttext\n")
	for i := range 300_000 {
		fmt.Fprintf(&table, "%d\t%c\t%c\t0.%04d\tThe ferry left the quay at dawn, with %d people and no dog on board.\n", i, 'A'+i%2, "FM"[i/7%2], i*i%9973, i)
	}
	root := Root{Path: files{"a.tsv": table.String()}.root(b)}
	for b.Loop() {
		if _, err := Read(Options{Language: "en"}, root); err != nil {
			b.Fatal(err)
		}
	}
}
