package feature

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// Describe says what a set counts, for a methods paragraph.
func (b Bound) Describe() string {
	parts := []string{b.what()}
	add := func(applies bool, format string, args ...any) {
		if applies {
			parts = append(parts, fmt.Sprintf(format, args...))
		}
	}
	add(b.Only != nil, "only those tagged %s", strings.Join(b.Only, " or "))
	add(b.Mask != "", "with named entities masked")
	add(b.Cull > 0, "found in at least %v%% of the texts", 100*b.Cull)
	add(b.Notation().Unaccented && !b.Dense(), "without accents")
	if b.Set.Select != nil {
		add(true, "reduced to %d by recursive feature elimination", b.Set.Select.Keep)
	}
	add(b.alphabet().tagged, "%s", b.tagger())
	if described := strings.Join(parts, ", "); described != b.Set.Heading() {
		return fmt.Sprintf("%s (%s)", b.Set.Heading(), described)
	}
	return b.Set.Heading()
}

func (b Bound) what() string {
	switch {
	case b.TableFile != nil:
		return "the columns of " + b.TableFile.Name
	case b.Encoder != "":
		return "the mean of the last layer of the encoder " + b.Encoder
	case b.Corpus.Frequencies != nil:
		return "given relative frequencies"
	case b.Dense():
		return "each document's " + b.Of
	case b.Lexicon != nil:
		return "the entries of the list " + strings.Replace(b.Lexicon.Name, "builtin:lexicons/", "built in as ", 1)
	}
	what := cmp.Or(map[string]string{"chars": "characters", "pos": "parts of speech", "punctuation": "punctuation marks",
		"morphology": "morphological features"}[b.Of], b.Of)
	if shortest, longest := b.Ngrams[0], slices.Max(b.Ngrams); shortest < longest {
		what = fmt.Sprintf("%d- to %d-grams of %s", shortest, longest, what)
	} else if shortest > 1 {
		what = fmt.Sprintf("%d-grams of %s", shortest, what)
	}
	if b.limit() == int(All) {
		return "all " + what
	}
	return fmt.Sprintf("up to the %d most frequent %s", b.limit(), what)
}

func (b Bound) tagger() string {
	switch t := b.Corpus.Tagger; {
	case t.Spacy != nil:
		return "tagged by the spaCy pipeline " + t.Spacy.Text()
	case t.File != nil:
		return "tagged by the model " + t.File.Name
	case t.Treebanks != nil:
		return "tagged by a perceptron trained on " + t.Treebanks[0].Name
	case b.Corpus.Tagged:
		return "by the corpus's own tags"
	}
	return "tagged by the built-in perceptron"
}
