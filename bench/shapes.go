package main

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/isogloss/isogloss/bench/internal/data"
	"github.com/isogloss/isogloss/pkg/corpus"
	"github.com/isogloss/isogloss/pkg/table"
)

// The texts that corpora are made of. Profile on the proceedings, and report the novels.
const novels, proceedings = "novels", "proceedings"

// book is a novel, or a stretch of the proceedings. Its side is one of two classes.
type book struct {
	name, author, side string
	words              []string
}

func readNovels(folder string) (books []book, err error) {
	for _, n := range data.Novels(filepath.Join(folder, "british-fiction")) {
		text, err := os.ReadFile(n.Path)
		if err != nil {
			return nil, err
		}
		woman := strings.HasSuffix(n.Author, "Bronte") || n.Author == "Austen" || n.Author == "Eliot"
		books = append(books, book{n.Name, n.Author, map[bool]string{true: "woman", false: "man"}[woman], strings.Fields(strings.ToValidUTF8(string(text), ""))})
	}
	return books, nil
}

// readProceedings cuts the English dialect corpus into as many books and authors as the novels have.
func readProceedings(folder string) (books []book, err error) {
	const count, authors = 26, 11
	texts, err := readEnglish(folder)
	slices.SortStableFunc(texts, func(a, b corpus.Text) int { return cmp.Compare(a.Label, b.Label) })
	for i := 0; err == nil && i < count; i++ {
		stretch := corpus.Corpus{Texts: texts[i*len(texts)/count : (i+1)*len(texts)/count]}
		books = append(books, book{fmt.Sprint("stretch ", i), fmt.Sprint("author ", i*authors/count), fmt.Sprint("half ", 2*i/count),
			strings.Fields(strings.Join(stretch.Sentences(), " "))})
	}
	return books, err
}

// bySide takes size × n evenly spaced passages, half from each side. They are shorter where they would overlap.
func bySide(t *table.Table, books []book, size, n, length int) {
	words := map[string][]string{}
	for _, b := range books {
		words[b.side] = append(words[b.side], b.words...)
	}
	for _, side := range words {
		length = min(length, len(side)/(10*n/2))
	}
	for _, label := range slices.Sorted(maps.Keys(words)) {
		for i := range size * n / 2 {
			t.Add(label, nil, strings.Join(words[label][len(words[label])/(size*n/2)*i:][:length], " "))
		}
	}
}

// fewLong takes the first tenth of each book, or all of it.
func fewLong(t *table.Table, books []book, size int) {
	for _, b := range books {
		t.Add(b.author, b.name, strings.Join(b.words[:len(b.words)*size/10], " "))
	}
}

// manyClasses makes each of 20 or 200 classes a stretch of one book, in 20 texts of 200 words.
// They have only letters, since with so few texts the score follows how a tokenizer cuts the rest.
func manyClasses(t *table.Table, books []book, size int) {
	const texts, length = 20, 200
	for class := range 20 * size {
		b, stretch := books[class%len(books)], class/len(books)
		words := strings.FieldsFunc(strings.Join(b.words[stretch*texts*length:][:2*texts*length], " "), func(r rune) bool { return !unicode.IsLetter(r) })
		for text := range slices.Chunk(words[:texts*length], length) {
			t.Add(fmt.Sprint(b.name, " ", stretch+1), nil, strings.Join(text, " "))
		}
	}
}

// writeShape takes the data folder, the table to write, a shape's name, its size (1 or 10) and the
// texts to make it of. Beside the table it puts its texts as a plain file, and a disputed text.
func writeShape(args []string) error {
	folder, shape := filepath.Dir(args[1]), args[2]
	size, err := strconv.Atoi(args[3])
	if joined, parallel := map[string]int{"segments": 1, "pages": 100}[shape]; parallel && err == nil {
		return cmp.Or(writeParallel(args[0], folder, size, joined), answer{}.print())
	}
	books, readErr := map[string]func(string) ([]book, error){novels: readNovels, proceedings: readProceedings}[args[4]](args[0])
	if err := cmp.Or(readErr, err); err != nil {
		return err
	}
	t := table.New("label", "book", "text")
	switch shape {
	case "short":
		bySide(t, books, size, 20_000, 18)
	case "features":
		bySide(t, books, size, 200, 1000)
	case "long":
		fewLong(t, books, size)
	case "classes":
		manyClasses(t, books, size)
	}
	var plain []byte
	for _, row := range t.Rows {
		plain = append(append(plain, row[2].Text...), "\n\n"...)
	}
	disputed := strings.Join(books[0].words[len(books[0].words)-5000:], " ")
	return cmp.Or(os.WriteFile(args[1], t.CSV(), 0o666), os.WriteFile(filepath.Join(folder, "texts.txt"), plain, 0o666),
		os.WriteFile(filepath.Join(folder, "disputed.txt"), []byte(disputed), 0o666), answer{}.print())
}

// writeSwissGerman takes the data folder and the file to write.
func writeSwissGerman(args []string) error {
	data, err := os.ReadFile(filepath.Join(args[0], "gdi-2018", "train.txt"))
	t := table.New("label", "text")
	for line := range strings.Lines(string(data)) {
		text, label, _ := strings.Cut(strings.TrimSpace(line), "\t")
		t.Add(label, text)
	}
	return cmp.Or(err, os.WriteFile(args[1], t.CSV(), 0o666), answer{}.print())
}
