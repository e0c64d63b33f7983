package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/isogloss/isogloss/bench/internal/data"
	"github.com/isogloss/isogloss/internal/corpus/files"
	"github.com/isogloss/isogloss/pkg/stats/seed"
)

// text is a row of a corpus.
type text struct{ words, label, group string }

// book is a novel, or a stretch of one.
type book struct {
	name, author string
	words        []string
}

// stretches cuts a book into so many of equal length.
func (b book) stretches(parts int) (cut []book) {
	for part := range parts {
		cut = append(cut, book{fmt.Sprint(b.name, " ", part+1), b.author, b.words[part*len(b.words)/parts : (part+1)*len(b.words)/parts]})
	}
	return cut
}

// texts reads the real text once, when it is first wanted. A method is chosen on the practice
// texts (ELTeC's 12 novels, DSL-ML's dev part) and reported on the others (26 novels of the
// British fiction collection, DSL-ML's training part).
type texts struct {
	practice bool
	// data returns the folder of a data set in configs/datasets, which it fetches if need be.
	data  func(name string) string
	books func() []book
	// news holds British and American sentences, labelled EN-GB and EN-US.
	news func() []text
}

func newTexts(ctx context.Context, practice bool) *texts {
	fetch := data.Fetcher(ctx)
	var fetched sync.Map
	x := &texts{practice: practice, data: func(name string) string {
		folder, _ := fetched.LoadOrStore(name, sync.OnceValue(func() string { return must(fetch(name)) }))
		return filepath.Join(folder.(func() string)(), name)
	}}
	x.books, x.news = sync.OnceValue(x.readBooks), sync.OnceValue(x.readNews)
	return x
}

func (x *texts) readBooks() (books []book) {
	for _, n := range data.Novels(x.data(map[bool]string{true: "eltec-eng", false: "british-fiction"}[x.practice])) {
		content := must(files.ReadUnlabelled(files.Options{}, n.Path))[0]
		books = append(books, book{n.Name, n.Author, strings.Fields(strings.Join(content.Sentences, " "))})
	}
	return books
}

func (x *texts) readNews() (news []text) {
	part := map[bool]string{true: "EN/EN_dev.tsv", false: "EN/EN_train.tsv"}[x.practice]
	for line := range strings.Lines(string(must(os.ReadFile(filepath.Join(x.data("dsl-ml-2024"), part))))) {
		if label, words, _ := strings.Cut(strings.TrimSpace(line), "\t"); !strings.Contains(label, ",") {
			news = append(news, text{words: words, label: label})
		}
	}
	return news
}

// books draws n different books. Where there are fewer, each is cut into equal stretches first.
func (t *trial) books(n int) (drawn []book) {
	all := t.texts.books()
	parts := (n + len(all) - 1) / len(all)
	for _, b := range all {
		drawn = append(drawn, b.stretches(parts)...)
	}
	return seed.Shuffled(t.random, drawn)[:n]
}

// passages draws up to n passages of a book that do not overlap. The book is their group.
func (t *trial) passages(b book, label string, n, words int) (drawn []text) {
	order := t.random.Perm(len(b.words) / words)
	for _, at := range order[:min(n, len(order))] {
		drawn = append(drawn, text{strings.Join(b.words[at*words:(at+1)*words], " "), label, b.name})
	}
	return drawn
}

// novels draws passages of 200 words from some books, which are labelled A and B in turn.
// The labels thus mean nothing.
func (t *trial) novels(books, passages int) (drawn []text) {
	for i, b := range t.books(books) {
		drawn = append(drawn, t.passages(b, either(i), passages, 200)...)
	}
	return drawn
}

// news draws up to n sentences with their true labels.
func (t *trial) news(n int) []text {
	all := seed.Shuffled(t.random, t.texts.news())
	return all[:min(n, len(all))]
}

func either(i int) string { return "AB"[i%2 : i%2+1] }

// meaningless labels some texts A and B in turn, whatever their groups, and drops the groups.
func meaningless(texts []text) []text {
	for i := range texts {
		texts[i].label, texts[i].group = either(i), ""
	}
	return texts
}

// plant respells four function words in the books of class A, each with a probability.
func (t *trial) plant(texts []text, probability float64) []text {
	dialect, speaks := strings.NewReplacer(" of ", " o ", " to ", " tae ", " with ", " wi ", " not ", " nae "), map[string]bool{}
	for i, each := range texts {
		if _, drawn := speaks[each.group]; !drawn {
			speaks[each.group] = t.random.Float64() < probability
		}
		if each.label == "A" && speaks[each.group] {
			texts[i].words = dialect.Replace(each.words)
		}
	}
	return texts
}
