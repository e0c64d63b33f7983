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

	"github.com/isogloss/isogloss/pkg/table"
)

// A shape fills a table of label, group and text from the novels. Its size is 1 or 10.
type shape func(t *table.Table, novels []novel, size int)

func shapes() map[string]shape {
	return map[string]shape{
		"short":    func(t *table.Table, novels []novel, size int) { bySex(t, novels, 20_000*size, 18) },
		"features": func(t *table.Table, novels []novel, size int) { bySex(t, novels, 200*size, 1000) },
		"long":     fewLong,
		"classes":  manyClasses,
	}
}

type novel struct {
	name, author string
	words        []string
}

func readNovels(data string) (novels []novel, err error) {
	files, _ := filepath.Glob(filepath.Join(data, "british-fiction", "corpus", "*.txt")) // the pattern is well formed
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			return nil, err
		}
		name := strings.TrimSuffix(filepath.Base(file), ".txt")
		author, _, _ := strings.Cut(name, "_")
		novels = append(novels, novel{name, author, strings.Fields(strings.ToValidUTF8(string(text), ""))})
	}
	return novels, nil
}

// bySex takes evenly spaced passages, half by women and half by men.
func bySex(t *table.Table, novels []novel, texts, length int) {
	words := map[string][]string{}
	for _, n := range novels {
		label := "man"
		if strings.HasSuffix(n.author, "Bronte") || n.author == "Austen" || n.author == "Eliot" {
			label = "woman"
		}
		words[label] = append(words[label], n.words...)
	}
	for _, label := range slices.Sorted(maps.Keys(words)) {
		for i := range texts / 2 {
			t.Add(label, nil, strings.Join(words[label][len(words[label])/(texts/2)*i:][:length], " "))
		}
	}
}

// fewLong takes the first tenth of each novel, or all of it.
func fewLong(t *table.Table, novels []novel, size int) {
	for _, n := range novels {
		t.Add(n.author, n.name, strings.Join(n.words[:len(n.words)*size/10], " "))
	}
}

// manyClasses makes each of 20 or 200 classes a stretch of one novel, in 20 texts of 200 words.
// They have only letters, since with so few texts the score follows how a tokenizer cuts the rest.
func manyClasses(t *table.Table, novels []novel, size int) {
	const texts, length = 20, 200
	for class := range 20 * size {
		n, stretch := novels[class%len(novels)], class/len(novels)
		words := strings.FieldsFunc(strings.Join(n.words[stretch*texts*length:][:(texts+1)*length], " "), func(r rune) bool { return !unicode.IsLetter(r) })
		for text := range slices.Chunk(words[:texts*length], length) {
			t.Add(fmt.Sprint(n.name, " ", stretch+1), nil, strings.Join(text, " "))
		}
	}
}

// writeShape takes the data folder, the file to write, a shape's name and its size. Beside
// the file it puts a disputed text.
func writeShape(args []string) error {
	novels, readErr := readNovels(args[0])
	size, err := strconv.Atoi(args[3])
	if err := cmp.Or(readErr, err); err != nil {
		return err
	}
	t := table.New("label", "book", "text")
	shapes()[args[2]](t, novels, size)
	last := novels[0].words[len(novels[0].words)-5000:]
	return cmp.Or(os.WriteFile(args[1], t.CSV(), 0o666),
		os.WriteFile(filepath.Join(filepath.Dir(args[1]), "disputed.txt"), []byte(strings.Join(last, " ")), 0o666), answer{}.print())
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
