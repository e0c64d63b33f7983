package delta_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/isogloss/isogloss/internal/learn/delta"
	"github.com/isogloss/isogloss/internal/testenv"
	"github.com/isogloss/isogloss/pkg/stats/seed"
)

// shelf returns the first 60,000 words of each British novel, by author.
func shelf(t *testing.T) (authors [][][]int32, words int) {
	paths, _ := filepath.Glob(testenv.Data(t, "british-fiction", "corpus", "*.txt"))
	numbers, last := map[string]int32{}, ""
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		var book []int32
		for word := range strings.FieldsFuncSeq(string(text), func(r rune) bool { return !unicode.IsLetter(r) }) {
			if word = strings.ToLower(word); numbers[word] == 0 {
				numbers[word] = int32(len(numbers) + 1)
			}
			if book = append(book, numbers[word]); len(book) == 60_000 {
				break
			}
		}
		if author, _, _ := strings.Cut(filepath.Base(path), "_"); author != last {
			authors, last = append(authors, nil), author
		}
		authors[len(authors)-1] = append(authors[len(authors)-1], book)
	}
	return authors, len(numbers) + 1
}

// verifierOf leaves out the first book of the first author.
func verifierOf(authors [][][]int32, words int) *delta.Verifier {
	var known []delta.Known
	for class, books := range authors {
		for _, book := range books {
			known = append(known, delta.Known{Class: class, Words: book})
		}
	}
	return delta.NewVerifier(known[1:], len(authors), words)
}

// A threshold aims to keep nine in ten of an author's own books and to refuse at least half of the others'.
func TestFourAuthorsKeepTheirOwnAndRefuseStrangers(t *testing.T) {
	const size = 4
	all, words := shelf(t)
	all = slices.DeleteFunc(all, func(books [][]int32) bool { return len(books) < 2 })
	random := seed.Stream(1, "shelves")
	var set, kept, refused float64
	for range 30 {
		authors := seed.Shuffled(random, all)
		authors[0] = seed.Shuffled(random, authors[0])
		v := verifierOf(authors[:size], words)
		fits := func(book []int32, class int) bool {
			likeness, threshold := v.Verify(book, class)
			return likeness >= threshold.Value
		}
		if _, threshold := v.Verify(authors[0][0], 0); threshold.Unset != "" {
			continue
		}
		if set++; fits(authors[0][0], 0) {
			kept++
		}
		if !slices.ContainsFunc([]int{0, 1, 2, 3}, func(class int) bool { return fits(authors[size][0], class) }) {
			refused++
		}
	}
	if set < 20 || kept < 0.8*set || refused < 0.5*set {
		t.Errorf("of %v thresholds, %v keep their own book and %v refuse a stranger's", set, kept, refused)
	}
}

func TestAnUnsetThresholdSaysWhy(t *testing.T) {
	random := seed.Stream(1, "alike")
	text := func(length int) (words []int32) {
		for range length {
			words = append(words, random.Int32N(50))
		}
		return words
	}
	var known []delta.Known
	for i := range 24 {
		known = append(known, delta.Known{Class: i % 4, Words: text(1000)})
	}
	for _, c := range []struct {
		known, length int
		want          string
	}{{24, 200, delta.TooShort}, {4, 1000, delta.TooFew}, {0, 1000, delta.TooFew}, {24, 1000, delta.TooAlike}} {
		if _, got := delta.NewVerifier(known[:c.known], 4, 50).Verify(text(c.length), 0); got.Unset != c.want {
			t.Errorf("%v gave %+v", c, got)
		}
	}
}
