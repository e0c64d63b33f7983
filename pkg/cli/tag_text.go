package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/internal/corpus/conllu"
	"github.com/isogloss/isogloss/internal/corpus/tagger"
	"github.com/isogloss/isogloss/internal/file/textfile"
	"github.com/isogloss/isogloss/internal/text/sentence"
	"github.com/isogloss/isogloss/pkg/text/token"
)

// maxSentenceBytes is the longest sentence that tag takes, and about the most text that it holds.
const maxSentenceBytes = 1 << 20

// textTagging tags running text a paragraph at a time.
type textTagging struct {
	ctx      context.Context
	model    *tagger.Tagger
	language string
	in       *textfile.Reader
	out      io.Writer
	pending  []byte
	count    int
}

// annotate tags prose, or a sentence on each line.
func (t *textTagging) annotate(lines bool) error {
	take := t.takeProse
	if lines {
		take = func(line string) error { return t.write(strings.TrimSpace(token.Normalise(line, t.language))) }
	}
	for t.in.Scan() {
		if err := take(strings.TrimSpace(t.in.Text())); err != nil {
			return err
		}
	}
	return errors.Join(t.in.Err(), take(""))
}

func (t *textTagging) takeProse(line string) error {
	t.pending = append(append(t.pending, line...), '\n')
	if line != "" && len(t.pending) <= 2*maxSentenceBytes {
		return nil
	}
	sentences := sentence.Split(token.Normalise(string(t.pending), t.language), t.language)
	t.pending = t.pending[:0]
	for i, text := range sentences {
		// In a very long paragraph, the last sentence may go on in the next line.
		if line != "" && i+1 == len(sentences) && len(text) <= maxSentenceBytes {
			t.pending = append(append(t.pending, text...), '\n')
		} else if err := t.write(text); err != nil {
			return err
		}
	}
	return nil
}

func (t *textTagging) write(text string) error {
	if text == "" {
		return nil
	}
	if len(text) > maxSentenceBytes {
		return t.in.Errorf("a sentence up to here is over %d MB; put blank lines between the paragraphs", maxSentenceBytes>>20)
	}
	t.count++
	tagged := t.model.Annotate(text)
	tagged.Comments = slices.Insert(tagged.Comments, 0, fmt.Sprintf("# sent_id = %d", t.count))
	return errors.Join(conllu.Write(t.out, tagged), t.ctx.Err())
}
