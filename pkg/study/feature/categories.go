package feature

import (
	"cmp"
	"context"
	"iter"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/internal/corpus/concordance"
	"github.com/isogloss/isogloss/internal/file/textfile"
	"github.com/isogloss/isogloss/internal/learn/ngram"
	"github.com/isogloss/isogloss/pkg/corpus"
	"github.com/isogloss/isogloss/pkg/learn/matrix"
	"github.com/isogloss/isogloss/pkg/text/token"
)

// dictionary is a word list in LIWC's format, whose categories are the features. A word counts
// once, for the entry that fits it best.
type dictionary struct {
	// names holds the sorted categories.
	names []string
	// byStem holds the entries by what their first word starts with, before any wildcard.
	byStem map[string][]*dictionaryEntry
	// fitting remembers the entries whose first word fits a word, the best first.
	fitting map[string][]*dictionaryEntry
}

type dictionaryEntry struct {
	words      []string
	categories []int32
}

// hasCategories reports whether the word list starts with LIWC's legend.
func (x *Extractor) hasCategories() bool {
	if x.Lexicon == nil || x.alphabet().literal {
		return false
	}
	lines, _ := x.lexiconLines() // counting reports the error
	lines = lines[max(0, slices.IndexFunc(lines, func(line string) bool { return strings.TrimSpace(line) != "" })):]
	return len(lines) > 0 && isFence(lines[0]) && slices.ContainsFunc(lines[1:], isFence)
}

func isFence(line string) bool { return strings.TrimSpace(line) == "%" }

var (
	legendLine = regexp.MustCompile(`^(\d+)\s+([^\t]+?)(?:\s+\(.*\))?(?:\t.*)?$`)
	condition  = regexp.MustCompile(`[(<][\pL\d ]+[)>]`)
	// An entry's words end at its first tab or, where it has none, before its last numbers.
	entryLine = regexp.MustCompile(`^(?:([^\t]+)\t|([^\t]+?) )([\d\s]+)$`)
)

// readDictionary keeps the categories of some names, or all for nil.
func (x *Extractor) readDictionary(only []string) (*dictionary, error) {
	lines, err := x.lexiconLines()
	if err != nil {
		return nil, err
	}
	d := &dictionary{byStem: map[string][]*dictionaryEntry{}, fitting: map[string][]*dictionaryEntry{}}
	legend, fences := map[string]string{}, 0
	for i, line := range lines {
		line = strings.TrimSpace(line)
		named, listed := legendLine.FindStringSubmatch(line), entryLine.FindStringSubmatch(line)
		switch {
		case isFence(line):
			fences, d.names = fences+1, slices.Compact(slices.Sorted(maps.Values(legend)))
			d.names = slices.DeleteFunc(d.names, func(name string) bool { return only != nil && !slices.Contains(only, name) })
		case line == "":
		case fences == 1 && named != nil:
			legend[strings.TrimLeft(named[1], "0")] = named[2]
		case fences == 1:
			return nil, textfile.Errorf(x.Lexicon.Name, i+1, "between the two lines with %%, write a category's number and then its name")
		case listed == nil || condition.MatchString(listed[1]+listed[2]):
			return nil, textfile.Errorf(x.Lexicon.Name, i+1, "write a word or a phrase and then the numbers of its categories; "+
				"a condition on the words around it, such as (02 134)125/464, is not read, so spell out the phrases")
		default:
			entry := &dictionaryEntry{words: x.spellEntry(listed[1] + listed[2])}
			for number := range strings.FieldsSeq(listed[3]) {
				name, known := legend[strings.TrimLeft(number, "0")]
				if !known {
					return nil, textfile.Errorf(x.Lexicon.Name, i+1, "the category %s is not among those at the top; add it there", number)
				}
				if at := slices.Index(d.names, name); at >= 0 {
					entry.categories = append(entry.categories, int32(at))
				}
			}
			d.add(entry)
		}
	}
	return d, nil
}

// add joins the categories of an entry that is listed twice.
func (d *dictionary) add(entry *dictionaryEntry) {
	if len(entry.words) == 0 {
		return
	}
	stem, _, _ := strings.Cut(entry.words[0], token.Wildcard)
	at := slices.IndexFunc(d.byStem[stem], func(other *dictionaryEntry) bool { return slices.Equal(other.words, entry.words) })
	if at < 0 {
		at, d.byStem[stem] = len(d.byStem[stem]), append(d.byStem[stem], entry)
	}
	kept := d.byStem[stem][at]
	kept.categories = slices.Compact(slices.Sorted(slices.Values(slices.Concat(kept.categories, entry.categories))))
}

func (d *dictionary) entries() (entries [][]string) {
	for _, stem := range slices.Sorted(maps.Keys(d.byStem)) {
		for _, entry := range d.byStem[stem] {
			entries = append(entries, entry.words)
		}
	}
	return entries
}

// startingWith ranks phrases before words, words before stems, and long stems before short ones.
func (d *dictionary) startingWith(word string) []*dictionaryEntry {
	entries, known := d.fitting[word]
	if known {
		return entries
	}
	for end := len(word); end >= 0; end-- {
		for _, entry := range d.byStem[word[:end]] {
			if token.Fits(entry.words[0], word) {
				entries = append(entries, entry)
			}
		}
	}
	stars := func(e *dictionaryEntry) int { return min(1, strings.Count(strings.Join(e.words, ""), token.Wildcard)) }
	slices.SortStableFunc(entries, func(a, b *dictionaryEntry) int { return cmp.Or(len(b.words)-len(a.words), stars(a)-stars(b)) })
	d.fitting[word] = entries
	return entries
}

// matches yields where each entry that counts starts among some words. The word "" ends a sentence.
func (d *dictionary) matches(words []string) iter.Seq2[int, *dictionaryEntry] {
	fits := func(pattern, word string) bool { return word != "" && token.Fits(pattern, word) }
	return func(yield func(int, *dictionaryEntry) bool) {
		for at := 0; at < len(words); at++ {
			for _, entry := range d.startingWith(words[at]) {
				if !slices.EqualFunc(entry.words, words[at:min(len(words), at+len(entry.words))], fits) {
					continue
				}
				if !yield(at, entry) {
					return
				}
				at += len(entry.words) - 1
				break
			}
		}
	}
}

func (x *Extractor) countCategories(text ngram.Text, only []string) (*ngram.Counts, error) {
	d, err := x.readDictionary(only)
	if err != nil {
		return nil, err
	}
	counts := &ngram.Counts{Matrix: &matrix.Matrix{Columns: len(d.names)}, Names: d.names}
	var words []string
	for _, document := range text.Documents {
		words = words[:0]
		for _, symbol := range document {
			if words = append(words, ""); symbol != ngram.Break {
				words[len(words)-1] = text.Symbols[symbol]
			}
		}
		var row matrix.Row
		for _, entry := range d.matches(words) {
			for _, category := range entry.categories {
				at := slices.Index(row.Columns, category)
				if at < 0 {
					at, row.Columns, row.Values = len(row.Columns), append(row.Columns, category), append(row.Values, 0)
				}
				row.Values[at]++
			}
		}
		counts.Rows = append(counts.Rows, row)
	}
	return counts, nil
}

// quoteCategories gives each word that counts an item for each of its categories.
func (x *Extractor) quoteCategories(ctx context.Context) (concordance.Reader, error) {
	d, err := x.readDictionary(nil)
	if err != nil {
		return nil, err
	}
	read, err := x.alphabet().quote(ctx, x)
	return func(text corpus.Text, first int) iter.Seq[concordance.Passage] {
		return func(yield func(concordance.Passage) bool) {
			for words := range read(text, first) {
				found := concordance.Passage{Text: words.Text}
				for at, entry := range d.matches(words.Items) {
					for _, category := range entry.categories {
						found.Add(d.names[category], words.Spans[at][0], words.Spans[at+len(entry.words)-1][1])
					}
				}
				if !yield(found) {
					return
				}
			}
		}
	}, err
}
