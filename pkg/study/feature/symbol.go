package feature

import (
	"context"
	"iter"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/internal/corpus/concordance"
	"github.com/isogloss/isogloss/internal/learn/ngram"
	"github.com/isogloss/isogloss/internal/lists"
	"github.com/isogloss/isogloss/pkg/corpus"
	"github.com/isogloss/isogloss/pkg/design"
	"github.com/isogloss/isogloss/pkg/run/task"
	"github.com/isogloss/isogloss/pkg/text/token"
)

// Symbol is a kind of symbol that a program adds, such as syllables. A feature set
// names it under `of`. Its n-grams stop at the end of a sentence.
type Symbol struct {
	Name string
	// Split returns the symbols of a sentence. None may hold white space, which stands
	// between the symbols of an n-gram in results and in word lists.
	Split func(sentence, language string) []string
	// Measure, in place of Split, gives dense features: a number for each of the Columns, from a document's whole text.
	Measure func(text, language string) []float64
	Columns []string
}

func alphabetsWith(added []Symbol) map[string]alphabet {
	all := alphabets()
	for _, symbol := range added {
		if symbol.Measure != nil {
			all[symbol.Name] = alphabet{measure: symbol.measure, code: task.OutsideCode(symbol.Measure)}
			continue
		}
		all[symbol.Name] = alphabet{read: symbol.read, spell: spellFields, quote: symbol.quote, spacer: " ", code: task.OutsideCode(symbol.Split)}
	}
	return all
}

// quote shows symbols among symbols, since they need not be stretches of the text.
func (kind Symbol) quote(_ context.Context, x *Extractor) (concordance.Reader, error) {
	return func(text corpus.Text, _ int) iter.Seq[concordance.Passage] {
		var passages []concordance.Passage
		for _, sentence := range text.Sentences {
			symbols := kind.Split(token.Unmarked(sentence), x.Corpus.Language)
			p, start := concordance.Passage{Text: strings.Join(symbols, " ")}, 0
			for _, symbol := range symbols {
				p.Add(symbol, start, start+len(symbol))
				start += len(symbol) + 1
			}
			passages = append(passages, p)
		}
		return slices.Values(passages)
	}, nil
}

func (kind Symbol) read(ctx context.Context, x *Extractor, s *stream) error {
	s.joint = []int32{ngram.Break}
	return eachSentence(ctx, x, s, sentencesOf, func(sentence string) {
		for _, symbol := range kind.Split(token.Unmarked(sentence), x.Corpus.Language) {
			s.add(s.ID(symbol))
		}
	})
}

func (kind Symbol) measure(ctx context.Context, x *Extractor, documents []design.Document) (names []string, rows [][]float64, err error) {
	texts, err := x.Prose(ctx, documents)
	rows = lists.Map(texts, func(text string) []float64 { return kind.Measure(text, x.Corpus.Language) })
	return kind.Columns, rows, err
}
