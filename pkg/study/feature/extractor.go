package feature

import (
	"context"
	"fmt"
	"slices"

	"github.com/isogloss/isogloss/internal/learn/ngram"
	"github.com/isogloss/isogloss/internal/study/pretrained"
	"github.com/isogloss/isogloss/pkg/design"
	"github.com/isogloss/isogloss/pkg/learn/matrix"
	"github.com/isogloss/isogloss/pkg/run/task"
	"github.com/isogloss/isogloss/pkg/spec/input"
	"github.com/isogloss/isogloss/pkg/study/source"
	"github.com/isogloss/isogloss/pkg/text/token"
)

// Reading holds departures from the defaults, which are the zero value.
type Reading struct {
	// Unaccented strips accents, and lets n-grams run across sentence ends.
	Unaccented bool
	// AsWritten matches the entries of a word list without folding them.
	AsWritten bool
	// Isolated has an encoder read each sentence alone; see NeedsIsolation.
	Isolated bool `json:",omitempty"`
	// Padded is for tests of rates. It makes a document's counts the sum of its sentences', which they
	// are not where a symbol stands only between sentences: a text of two has one such, and a text of four three.
	Padded bool `json:",omitempty"`
}

// Extractor finds one feature set in one corpus. As a task's parameter it stands for
// both; the task must also list its Needs.
type Extractor struct {
	Recipe
	Reading
	Corpus    *source.Corpus
	Lexicon   *input.File
	TableFile *input.File `json:",omitempty"`
	// Code stands for the code of a Symbol that a program adds, in cache keys.
	Code  string       `json:",omitempty"`
	Needs []*task.Task `json:"-"`

	catalog   *Catalog
	tags      *sharedTags
	encodings []task.Of[pretrained.Encodings]
}

// Bind returns the extractor of a set for a corpus. Of a union, bind each of the Members.
func (c *Catalog) Bind(set *Set, corpus *source.Corpus, reading Reading) (*Extractor, error) {
	if set.Union != nil {
		return nil, set.Node.Errorf("%s is a union, which this experiment cannot count; list its members under `features`", set.Name)
	}
	x := &Extractor{Recipe: set.Recipe, Reading: reading, Corpus: corpus, Needs: corpus.Needs, catalog: c}
	if set.Table.Given() {
		file, err := c.inputs.Resolve(set.Table)
		if err != nil {
			return nil, err
		}
		x.TableFile = &file
	}
	x.Code = x.alphabet().code
	c.noteBound(set, x)
	if set.Lexicon.Given() {
		file, err := c.lexiconFile(set.Lexicon, corpus)
		if err != nil {
			return nil, err
		}
		x.Lexicon = &file
	}
	// What a kind counts for its own ends has no node, and can do with runs for words.
	if check := x.alphabet().check; check != nil && set.Node != nil {
		if err := check(x); err != nil {
			return nil, set.Node.Errorf("%s: %w", set.Name, err)
		}
	}
	if x.alphabet().tagged {
		if err := c.bindTags(x, set); err != nil {
			return nil, err
		}
	}
	if x.Encoder != "" {
		return x, x.planEncoding(set)
	}
	return x, nil
}

type tagsKey struct {
	corpus   *source.Corpus
	entities bool
}

func (c *Catalog) bindTags(x *Extractor, set *Set) (err error) {
	corpus := x.Corpus
	if !taggable(corpus) {
		return set.Node.Errorf("%s needs tags, but there is no built-in tagger for %q; give corpus %s `tagger: {spacy: PIPELINE}` "+
			"or `tagger: {train: TREEBANK.conllu}`, or bring it as CoNLL-U", set.Name, corpus.Language, corpus.Name)
	}
	// If any set masks entities, all share the tags that have them.
	key := tagsKey{corpus, set.Mask != "" || slices.ContainsFunc(c.Sets, func(s *Set) bool { return s.Mask != "" })}
	if c.tags[key] == nil {
		c.tags[key] = &sharedTags{}
		c.tags[key].parts, err = PlanTags(corpus, key.entities)
	}
	x.tags, x.Needs = c.tags[key], slices.Concat(x.Needs, task.All(c.tags[key].parts...))
	return err
}

// Tokenizer returns the tokenizer that finds and folds the corpus's words.
func (x *Extractor) Tokenizer() token.Tokenizer {
	if x.Unaccented {
		return token.Tokenizer{Unaccented: true, Settings: x.Corpus.Words}
	}
	return x.Corpus.Tokenizer()
}

type streamKey struct {
	corpus     *source.Corpus
	of, mask   string
	unaccented bool
}

func (x *Extractor) streamKey() streamKey {
	return streamKey{x.Corpus, fmt.Sprint(x.Of, x.Only), x.Mask, x.Unaccented}
}

// read returns the corpus's symbols, and a text without documents. It is read once for all that are made of it.
func (x *Extractor) read(ctx context.Context) (*stream, ngram.Text, error) {
	alphabet := x.alphabet()
	if x.Dense() {
		return nil, ngram.Text{}, fmt.Errorf("%s gives numbers for whole documents, and this experiment or model needs symbols to count; "+
			"leave it out of `features`", x.origin())
	}
	key := x.streamKey()
	if x.cutsByList() {
		key.of += x.Lexicon.Digest
	}
	s, err := x.catalog.streams.Get(key, func() (*stream, error) {
		s := newStream()
		return s, alphabet.read(ctx, x, s)
	})
	return s, ngram.Text{Symbols: s.Strings, Wildcards: x.wildcards(), Spacer: alphabet.spacer}, err
}

// Text returns documents as symbols, which the caller may change.
func (x *Extractor) Text(ctx context.Context, documents []design.Document) (ngram.Text, error) {
	return x.textOf(ctx, documents, matrix.Range(len(documents)))
}

func (x *Extractor) textOf(ctx context.Context, documents []design.Document, rows []int) (ngram.Text, error) {
	s, text, err := x.read(ctx)
	if err != nil {
		return ngram.Text{}, err
	}
	text.Documents = make([][]int32, len(rows))
	var written, block []int32 // short documents share blocks
	for i, row := range rows {
		symbols := x.symbols(&written, s, &documents[row])
		if len(block) < len(symbols) {
			block = make([]int32, len(symbols)*max(1, min(len(rows)-i, 2048/len(symbols))))
		}
		text.Documents[i], block = slices.Clip(block[:copy(block, symbols)]), block[len(symbols):]
	}
	return text, nil
}

// Lengths returns each document's number of symbols.
func (x *Extractor) Lengths(ctx context.Context, documents []design.Document) ([]int, error) {
	s, _, err := x.read(ctx)
	if err != nil {
		return nil, err
	}
	lengths := make([]int, len(documents))
	var written []int32
	for i := range documents {
		lengths[i] = ngram.Length(x.symbols(&written, s, &documents[i]))
	}
	return lengths, nil
}

// symbols returns a part of a buffer, which it overwrites.
func (x *Extractor) symbols(buffer *[]int32, s *stream, d *design.Document) []int32 {
	if x.Padded && !slices.Contains(s.joint, ngram.Break) {
		*buffer = s.padded((*buffer)[:0], d.Sentences)
	} else {
		*buffer = s.join((*buffer)[:0], d.Sentences)
	}
	symbols := *buffer
	if size := float64(len(symbols)); d.To > 0 {
		return symbols[int(d.From*size):int(d.To*size)]
	}
	return symbols
}

// Sentences is Text with a document for each of the corpus's sentences.
func (x *Extractor) Sentences(ctx context.Context) (ngram.Text, error) {
	s, text, err := x.read(ctx)
	if err != nil {
		return ngram.Text{}, err
	}
	text.Documents = make([][]int32, len(s.starts)-1)
	for i := range text.Documents {
		text.Documents[i] = s.appendSentence(make([]int32, 0, s.starts[i+1]-s.starts[i]), int32(i))
	}
	return text, nil
}
