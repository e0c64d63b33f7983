package source

import (
	"cmp"
	"slices"

	"github.com/isogloss/isogloss/internal/corpus/files"
	"github.com/isogloss/isogloss/pkg/corpus"
	"github.com/isogloss/isogloss/pkg/spec"
	"github.com/isogloss/isogloss/pkg/text/token"
)

// wordOptions say what a word of a corpus is.
type wordOptions struct {
	// Case is fold, the default, or keep to tell capitals from small letters.
	Case string `yaml:"case,omitempty"`
	// Borders is unicode, the default, or spaces for texts that are cut into words already.
	Borders string `yaml:"borders,omitempty"`
	// Typography is normalise, the default, or keep to count quotation marks and dashes as they are written.
	Typography string `yaml:"typography,omitempty"`
}

func (o wordOptions) apply(c *Corpus, node *spec.Node) error {
	c.Words = token.Settings{KeepCase: o.Case == "keep", AtSpaces: o.Borders == "spaces"}
	c.reading = files.Options{Language: c.Language, KeepTypography: o.Typography == "keep" || o.Typography == "" && c.Words.AtSpaces}
	return cmp.Or(
		node.OneOf("case", cmp.Or(o.Case, "fold"), "fold", "keep"),
		node.OneOf("borders", cmp.Or(o.Borders, "unicode"), "unicode", "spaces"),
		node.OneOf("typography", cmp.Or(o.Typography, "normalise"), "normalise", "keep"),
	)
}

// noteWords gives the resolved spec the settings that the source has settled on.
func (d *Declaration) noteWords() {
	choose := func(key string, is bool, yes, no string) { d.Node.Note(key, map[bool]string{true: yes, false: no}[is]) }
	choose("case", d.Words.KeepCase, "keep", "fold")
	choose("borders", d.Words.AtSpaces, "spaces", "unicode")
	choose("typography", d.reading.KeepTypography, "keep", "normalise")
}

// DescribeWords says what was normalised, for a methods paragraph.
func (c *Corpus) DescribeWords() string {
	borders, letters, marks := "by Unicode's rules", "folded", "normalised"
	if c.cutter != nil {
		borders = "by the spaCy pipeline " + c.cutter.Name
	} else if c.Words.AtSpaces {
		borders = "at spaces"
	}
	if c.Words.KeepCase {
		letters = "kept"
	}
	if c.reading.KeepTypography {
		marks = "left as written"
	}
	return "Words were cut " + borders + ", letter case was " + letters + ", and quotation marks and dashes were " + marks + "."
}

// Tokenizer returns the tokenizer that finds and folds the corpus's words.
func (c *Corpus) Tokenizer() token.Tokenizer { return c.Words.For(c.Language) }

// Typeset gives a text, such as an entry of a word list, the corpus's typography.
func (c *Corpus) Typeset(text string) string {
	if c.reading.KeepTypography {
		return text
	}
	return token.Normalise(text, c.Language)
}

// prepared returns a source's texts as all tasks see them.
func (c *Corpus) prepared(given *corpus.Corpus) *corpus.Corpus {
	texts := *given
	texts.Number, texts.Placed, texts.Covariates = c.Number, c.Placed, c.Covariates
	texts.Language, texts.Words, texts.Disputed = c.Language, c.Words, nil
	if c.typeset || c.reading.KeepTypography {
		return &texts
	}
	texts.Texts = slices.Clone(given.Texts)
	for i, text := range given.Texts {
		texts.Texts[i].Sentences = make([]string, len(text.Sentences))
		for j, sentence := range text.Sentences {
			texts.Texts[i].Sentences[j] = c.Typeset(sentence)
		}
	}
	return &texts
}

// ReadUnlabelled reads texts to ask about as the corpus's own were read: see
// [files.ReadUnlabelled]. The options say how they are stored.
func (c *Corpus) ReadUnlabelled(paths []string, options files.Options) ([]corpus.Text, error) {
	options.Language, options.KeepTypography = c.Language, c.reading.KeepTypography
	options.Column, options.Text = cmp.Or(options.Column, options.Text), c.reading.Text
	return files.ReadUnlabelled(options, paths...)
}
