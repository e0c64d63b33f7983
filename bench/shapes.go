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
	"github.com/isogloss/isogloss/pkg/stats/seed"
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

// manyClasses makes each class a stretch of the books, in so many texts of so many words. They have
// only letters, since with so few texts the score follows how a tokenizer cuts the rest.
func manyClasses(t *table.Table, books []book, classes, texts, length int) {
	var words []string
	for _, b := range books {
		words = append(words, strings.FieldsFunc(strings.Join(b.words, " "), func(r rune) bool { return !unicode.IsLetter(r) })...)
	}
	for class := range classes {
		for text := range slices.Chunk(words[len(words)/classes*class:][:texts*length], length) {
			t.Add(fmt.Sprint("stretch ", class+1), nil, strings.Join(text, " "))
		}
	}
}

// national makes size × 2,000 synthetic texts of 5,000 words, in groups of 50. A group splices runs of
// twelve words from one book, since mere copies would be caught as repeats and would add no n-gram.
func national(t *table.Table, books []book, size int) {
	const length, run, inGroup = 5000, 12, 50
	random := seed.Stream(1, "national")
	for text := range 2000 * size {
		b, words := books[text/inGroup%len(books)], make([]string, 0, length+run)
		for len(words) < length {
			words = append(words, b.words[random.IntN(len(b.words)-run):][:run]...)
		}
		t.Add(b.side, fmt.Sprint("group ", text/inGroup+1), strings.Join(words[:length], " "))
	}
}

// placed gives texts a synthetic speaker, number and place, which all follow their position. The places are 200 on a grid.
func placed(texts *table.Table) *table.Table {
	t := table.New("label", "book", "speaker", "number", "latitude", "longitude", "text")
	for i, row := range texts.Rows {
		at := 200 * i / len(texts.Rows)
		t.Add(row[0], row[1], speaker(i/20), 1800+at, 47+float64(at/20)/2, 6+float64(at%20)/2, row[2])
	}
	return t
}

func speaker(number int) string { return fmt.Sprint("s", number) }

// writeShape takes the data folder, the table to write, a shape's name, its size (1 or 10) and the texts to
// make it of. Beside the table it puts its texts with numbers and places, and as a plain file, and a disputed text.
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
	case "leaves":
		bySide(t, books, size, 100, 1000)
		t.Rows = t.Rows[1:] // the disputed text is a leaf too
	case "long":
		fewLong(t, books, size)
	case "classes":
		manyClasses(t, books, 20*size, 20, 200)
	case "thousand":
		manyClasses(t, books, 100*size, 10, 100)
	case "thousands":
		manyClasses(t, books, 300*size, 5, 100)
	case "national":
		national(t, books, size)
		return cmp.Or(os.WriteFile(args[1], t.CSV(), 0o666), answer{}.print())
	}
	var plain []byte
	for _, row := range t.Rows {
		plain = append(append(plain, row[2].Text...), "\n\n"...)
	}
	disputed := strings.Join(books[0].words[len(books[0].words)-5000:], " ")
	write := func(name string, content []byte) error {
		return os.WriteFile(filepath.Join(folder, name), content, 0o666)
	}
	return cmp.Or(os.WriteFile(args[1], t.CSV(), 0o666), write("placed.csv", placed(t).CSV()), write("texts.txt", plain),
		write("disputed.txt", []byte(disputed)), answer{}.print())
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
