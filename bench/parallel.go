package main

import (
	"archive/zip"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/pkg/stats/seed"
)

// writeParallel writes size × 10,000 French pairs of ManyThings, so many to a segment. Beside them
// go two synthetic systems, which give each sentence the translation of the next or the previous one.
func writeParallel(data, folder string, size, joined int) error {
	archive, err := zip.OpenReader(filepath.Join(data, "manythings", "fra-eng.zip"))
	if err != nil {
		return err
	}
	defer archive.Close()
	content, err := fs.ReadFile(archive, "fra-eng/fra.txt")
	if err != nil {
		return err
	}
	lines := strings.Split(strings.TrimSpace(string(content)), "\n")
	chosen := seed.Stream(1, "pairs").Perm(len(lines) - 2)[:10_000*size]
	for name, from := range map[string]struct{ line, column int }{"source": {1, 0}, "reference": {1, 1}, "next": {2, 1}, "previous": {0, 1}} {
		var out strings.Builder
		for segment := range slices.Chunk(chosen, joined) {
			var sentences []string
			for _, at := range segment {
				sentences = append(sentences, strings.TrimSpace(strings.Split(lines[at+from.line], "\t")[from.column]))
			}
			out.WriteString(strings.Join(sentences, " ") + "\n")
		}
		err = errors.Join(err, os.WriteFile(filepath.Join(folder, name+".txt"), []byte(out.String()), 0o666))
	}
	return err
}
