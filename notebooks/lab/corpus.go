package lab

import (
	"fmt"
	"slices"

	"github.com/isogloss/isogloss/internal/corpus/concordance"
	"github.com/isogloss/isogloss/pkg/corpus"
	"github.com/isogloss/isogloss/pkg/study"
	"github.com/isogloss/isogloss/pkg/study/source"
	"github.com/isogloss/isogloss/pkg/table"
)

// Corpus holds the texts of one of a spec's corpora.
type Corpus struct {
	title    string
	classes  []string
	texts    *corpus.Corpus
	disputed []corpus.Text
}

// OpenCorpus reads a spec's corpus, downloading or translating it first if need be.
func OpenCorpus(spec, name string) *Corpus { return Study{Spec: spec}.Corpus(name) }

// Corpus reads one of the study's corpora, as [OpenCorpus] does.
func (s Study) Corpus(name string) *Corpus {
	ctx, stop := interruptible()
	defer stop()
	opened := must(study.Open(ctx, program(), s.request()))
	c := pick(opened.Corpora, func(c *source.Corpus) string { return c.Name }, name, "the spec has no corpus")
	disputed, classes := slices.Clone(c.Disputed), slices.Clone(c.Classes)
	for i := range disputed {
		disputed[i].Label = concordance.Disputed
	}
	if len(classes) == 0 {
		classes = []string{""}
	}
	return &Corpus{c.Title(), classes, must(opened.Load(ctx, s.runner(), c)), disputed}
}

func (c *Corpus) String() string {
	return fmt.Sprintf("%s: %d texts of the classes %q", c.title, len(c.texts.Texts), c.classes)
}

// Concordance shows a word or phrase in context, whatever its letter case. It
// has a sample of so many lines for each class, the same each time; 0 means all. The
// disputed texts come last, as the class (disputed).
func (c *Corpus) Concordance(phrase string, lines int) *Frame {
	tokenizer := c.texts.Tokenizer()
	t := table.New("class", "text", "left", "match", "right")
	add := func(texts *corpus.Corpus, class string) {
		for _, line := range concordance.Find(texts, tokenizer, class, phrase, max(0, lines)).Lines {
			t.Add(line.Label, line.ID, line.Left, line.Match, line.Right)
		}
	}
	for _, class := range c.classes {
		add(c.texts, class)
	}
	add(&corpus.Corpus{Language: c.texts.Language, Texts: c.disputed}, concordance.Disputed)
	f := FromRecords(t.Records(), t.Columns...)
	f.columns[f.index("left")].flushRight = true
	return f
}
