package source

import (
	"context"
	"slices"

	"github.com/isogloss/isogloss/pkg/corpus"
)

// Extended returns a corpus with more texts at its end, so that they are tagged and counted
// just as its own are. Its own sentences keep their numbers.
func (c *Corpus) Extended(texts []corpus.Text) *Corpus {
	if len(texts) == 0 {
		return c
	}
	if c.cutter != nil {
		extended := c.uncut.Extended(texts)
		extended.cutIntoWords(c.cutter)
		return extended
	}
	extended := c.sibling()
	// Tags from two taggers would tell the new texts apart from all classes alike.
	extended.Tagged = c.Tagged && (&corpus.Corpus{Texts: texts}).Tagged()
	extended.Lemmatised = c.Lemmatised && (&corpus.Corpus{Texts: texts}).Lemmatised()
	extended.ProvideLater([]any{c, contentDigest(&corpus.Corpus{Texts: texts})}, func(ctx context.Context) (*corpus.Corpus, error) {
		own, err := c.Load(ctx)
		if err != nil {
			return nil, err
		}
		return &corpus.Corpus{Texts: slices.Concat(own.Texts, texts)}, nil
	})
	return extended
}

// sibling returns a corpus that is read and tagged as c is, and has yet to be given texts.
func (c *Corpus) sibling() *Corpus {
	return &Corpus{Name: c.Name, Language: c.Language, Words: c.Words, Outline: c.Outline, Tagger: c.Tagger, Needs: c.Needs, kind: c.kind,
		reading: c.reading, typeset: true, Pretrained: c.Pretrained, Frequencies: c.Frequencies}
}
