package feature

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"

	"github.com/isogloss/isogloss/internal/corpus/concordance"
	"github.com/isogloss/isogloss/pkg/design"
	"github.com/isogloss/isogloss/pkg/results"
)

// Bound is a feature set of the spec that an experiment counts in a corpus.
type Bound struct {
	Set *Set
	*Extractor
}

func (c *Catalog) noteBound(set *Set, x *Extractor) {
	same := func(b Bound) bool {
		return b.Set.Name == set.Name && b.Corpus.Name == x.Corpus.Name && b.Reading == x.Reading && b.Quotes() == x.Quotes()
	}
	if set.Node != nil && !slices.ContainsFunc(*c.bound, same) {
		*c.bound = append(*c.bound, Bound{set, x})
	}
}

// Quotes reports whether the features may be long enough to be quotations.
func (x *Extractor) Quotes() bool {
	wordy := !x.Dense() && x.Lexicon == nil && (x.Of == "words" || x.Of == "lemmas")
	return wordy && slices.ContainsFunc(x.Ngrams, func(length int) bool { return length > results.LongestPhrase })
}

// TakeBound returns what has been bound since it was last called. It has each set once for a
// corpus, or twice if it Quotes at only some points of a sweep.
func (c *Catalog) TakeBound() []Bound {
	bound := *c.bound
	*c.bound = nil
	return bound
}

// Notation says how the extractor's symbols are written. Extractors of a corpus with
// equal notations read the same symbols.
func (x *Extractor) Notation() concordance.Notation {
	a, symbols := x.alphabet(), x.Recipe
	symbols.Ngrams, symbols.Top, symbols.Cull = nil, 0, 0
	key, _ := json.Marshal(symbols) // a recipe is plain data
	if x.cutsByList() {
		key = append(key, x.Lexicon.Digest...)
	}
	unaccented := x.Unaccented && a.code == "" && (!a.tagged || x.Of == "words")
	_, padded := x.padding()
	return concordance.Notation{
		Key: string(key), Noun: cmp.Or(map[string]string{"chars": "characters", "pos": "tags", "punctuation": "marks", "morphology": "symbols"}[x.Of], x.Of),
		Spacer: a.spacer, Literal: a.literal, Unaccented: unaccented, KeepCase: x.Corpus.Words.KeepCase,
		Continuous: unaccented && !padded, Padded: padded,
	}
}

// ClassCounts is how often each class uses some features, the most frequent first.
type ClassCounts struct {
	Features []string
	// Counts has a row for each class and a column for each feature. Sizes has the classes' symbols.
	Counts [][]int
	Sizes  []int
	// Range is the share of the corpus's parts that have each feature, in thousandths.
	// A part is a text or, where those are very many, some texts of a class.
	Range []int
}

// CountByClass counts at most so many features, given the class of each compared text. The
// leading, known texts choose them.
func (x Extractor) CountByClass(ctx context.Context, class []int, known, most int) (out ClassCounts, err error) {
	x.Top = Top(min(x.limit(), most))
	parts, classOf, choosing, err := x.parts(ctx, class, known)
	if err != nil || len(parts) == 0 {
		return out, err
	}
	ranked, err := x.rank(ctx, parts, choosing)
	if err != nil {
		return out, err
	}
	out.Features, out.Sizes, out.Range = ranked.names, make([]int, slices.Max(class)+1), make([]int, len(ranked.names))
	for range out.Sizes {
		out.Counts = append(out.Counts, make([]int, len(ranked.names)))
	}
	for i, row := range ranked.counts.Rows {
		for k, column := range row.Columns {
			out.Counts[classOf[i]][column] += int(row.Values[k])
			out.Range[column] += min(1, int(row.Values[k]))
		}
		out.Sizes[classOf[i]] += int(ranked.sizes[i])
	}
	for column := range out.Range {
		out.Range[column] = 1000 * out.Range[column] / len(parts)
	}
	return out, nil
}

// parts joins the texts of a class into few documents, of which so many lead that hold the known ones.
func (x *Extractor) parts(ctx context.Context, class []int, known int) (parts []design.Document, classOf []int, leading int, err error) {
	const mostStretches = 2000
	texts, err := x.Corpus.Load(ctx)
	if err != nil {
		return nil, nil, 0, err
	}
	at, sentence := map[[2]int]int{}, int32(0)
	for i, text := range texts.Compared() {
		key := [2]int{class[i], i / (1 + len(class)/mostStretches)}
		if _, met := at[key]; !met {
			at[key], parts, classOf = len(parts), append(parts, design.Document{}), append(classOf, class[i])
		}
		for part := &parts[at[key]]; len(text.Sentences) > 0; text.Sentences = text.Sentences[1:] {
			part.Sentences = append(part.Sentences, sentence)
			sentence++
		}
		if i < known {
			leading = len(parts)
		}
	}
	return parts, classOf, leading, nil
}
