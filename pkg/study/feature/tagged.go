package feature

import (
	"context"
	"iter"
	"slices"
	"strings"
	"sync"
	"weak"

	"github.com/isogloss/isogloss/internal/corpus/concordance"
	"github.com/isogloss/isogloss/internal/learn/ngram"
	"github.com/isogloss/isogloss/pkg/corpus"
	"github.com/isogloss/isogloss/pkg/run/task"
)

// SentenceEnd is the symbol between two sentences of tags or of masked words.
const SentenceEnd = "SNTSEP"

// readTags fills a stream with what the set takes of each tagged token.
func readTags(ctx context.Context, x *Extractor, s *stream) error {
	s.joint = []int32{ngram.Break}
	if x.joinsSentences() {
		s.joint = []int32{s.ID(SentenceEnd)}
	}
	var parts []Tags
	for part, tagging := range x.tags.parts {
		tags, err := tagging.Value(ctx) // one at a time, for they are large
		if err != nil {
			return err
		}
		parts = append(parts, Tags{Types: tags.Types})
		spelled := make([][]int32, len(tags.Types))
		for i, t := range tags.Types {
			for _, symbol := range x.tokenSymbols(t) {
				spelled[i] = append(spelled[i], s.ID(symbol))
			}
		}
		room := 0
		for _, length := range tags.Lengths {
			room += int(length)
		}
		if cap(s.all)-len(s.all) < room {
			s.all = slices.Grow(s.all, room*(len(x.tags.parts)-part)*21/20)
		}
		for _, size := range tags.Sizes {
			for token := range indices(tags.Tokens[:size]) {
				for _, symbol := range spelled[token] {
					s.add(symbol)
				}
			}
			tags.Tokens = tags.Tokens[size:]
			s.endSentence()
		}
	}
	return x.checkAnnotations(parts)
}

// joinsSentences reports whether n-grams run over a SentenceEnd.
func (x *Extractor) joinsSentences() bool { return x.Only == nil && (x.Of == "pos" || x.Mask != "") }

func spellFields(_ *Extractor, entry string) []string { return strings.Fields(entry) }

func spellTags(_ *Extractor, entry string) []string { return strings.Fields(strings.ToUpper(entry)) }

// spellMaskedWords takes a word in capitals, such as ORG, as an entity type.
func spellMaskedWords(x *Extractor, entry string) (symbols []string) {
	for word := range strings.FieldsSeq(entry) {
		if len(word) > 2 && word == strings.ToUpper(word) {
			symbols = append(symbols, word)
		} else {
			symbols = append(symbols, spellWords(x, word)...)
		}
	}
	return symbols
}

func quoteTags(ctx context.Context, x *Extractor) (concordance.Reader, error) {
	all, err := x.tags.load(ctx)
	if err != nil {
		return nil, err
	}
	return x.taggedPassages(all), nil
}

// sharedTags is the tasks that tag a corpus. All who hold their values at one time hold the same.
type sharedTags struct {
	parts   []task.Of[Tags]
	loading sync.Mutex
	loaded  weak.Pointer[taggedCorpus]
}

type taggedCorpus struct {
	parts     []Tags
	sentences []taggedSentence
}

func (t *sharedTags) load(ctx context.Context) (*taggedCorpus, error) {
	t.loading.Lock()
	defer t.loading.Unlock()
	if all := t.loaded.Value(); all != nil {
		return all, nil
	}
	parts, err := task.Values(ctx, t.parts)
	if err != nil {
		return nil, err
	}
	all := &taggedCorpus{parts, taggedSentences(parts)}
	t.loaded = weak.Make(all)
	return all, nil
}

// taggedSentence is a range of one part's bytes of tokens, with the number of the first token.
type taggedSentence struct {
	*Tags
	from, to, first int32
}

func (s taggedSentence) tokens() iter.Seq2[int, *Token] {
	return func(yield func(int, *Token) bool) {
		i := 0
		for id := range indices(s.Tokens[s.from:s.to]) {
			if !yield(i, &s.Types[id]) {
				return
			}
			i++
		}
	}
}

func taggedSentences(parts []Tags) (sentences []taggedSentence) {
	count := 0
	for _, part := range parts {
		count += len(part.Sizes)
	}
	sentences = slices.Grow(sentences, count)
	for i, part := range parts {
		var from, first int32
		for k, size := range part.Sizes {
			sentences = append(sentences, taggedSentence{&parts[i], from, from + size, first})
			from, first = from+size, first+part.Lengths[k]
		}
	}
	return sentences
}

func (x *Extractor) taggedPassages(all *taggedCorpus) concordance.Reader {
	joint := ngram.Gap
	if x.joinsSentences() {
		joint = SentenceEnd
	}
	spellings := map[*Tags][][]string{} // of each part's types, as they are met
	return func(text corpus.Text, first int) iter.Seq[concordance.Passage] {
		sentences, room := all.sentences[first:first+len(text.Sentences)], 0
		for _, s := range sentences {
			room += int(s.to-s.from) + 1
		}
		p := concordance.Passage{Items: make([]string, 0, room), Spans: make([][2]int, 0, room)}
		var written strings.Builder
		for _, s := range sentences {
			if written.Len() > 0 && s.to > s.from {
				p.Add(joint, written.Len(), written.Len())
			}
			spelled := spellings[s.Tags]
			if spelled == nil {
				spelled = make([][]string, len(s.Types))
				spellings[s.Tags] = spelled
			}
			for id := range indices(s.Tokens[s.from:s.to]) {
				start := written.Len()
				written.WriteString(s.Types[id].Form)
				written.WriteByte(' ')
				if spelled[id] == nil {
					spelled[id] = x.tokenSymbols(s.Types[id])
				}
				for _, symbol := range spelled[id] {
					p.Add(symbol, start, written.Len()-1)
				}
			}
		}
		p.Text = written.String()
		return slices.Values([]concordance.Passage{p})
	}
}
