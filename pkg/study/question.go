package study

import (
	"errors"
	"fmt"
	"slices"

	"github.com/isogloss/isogloss/internal/corpus/files"
	"github.com/isogloss/isogloss/internal/file/textfile"
	"github.com/isogloss/isogloss/pkg/corpus"
	"github.com/isogloss/isogloss/pkg/spec"
	"github.com/isogloss/isogloss/pkg/study/source"
)

// Read returns the corpus that the question chooses among some, and the texts in question, read as its own are.
func (q Question) Read(among []*source.Corpus) (*source.Corpus, []corpus.Text, error) {
	chosen, err := choose("corpus", q.Corpus, among, func(c *source.Corpus) string { return c.Name })
	if err != nil {
		return nil, nil, err
	}
	options := files.Options{Encoding: q.Encoding, Text: q.Column}
	if q.Lines {
		options.Unit = "line"
	}
	texts, err := chosen[0].ReadUnlabelled(q.Files, options)
	if errors.Is(err, textfile.ErrEncoding) {
		err = fmt.Errorf("%w (for predict, that is the flag --encoding)", err)
	}
	if err != nil {
		return nil, nil, &spec.Error{Message: err.Error()}
	}
	return chosen[0], texts, nil
}

// Asked returns those of some methods that a question asks, given the names of each one's feature set and model.
// Lines and rows get one answer each, with a warning if there could be more.
func Asked[T any](q Question, methods []T, names func(T) (set, model string)) (asked []T, warnings []string, err error) {
	asked, err = choose("features", q.Features, methods, func(method T) string { set, _ := names(method); return set })
	if err == nil {
		asked, err = choose("model", q.Model, asked, func(method T) string { _, model := names(method); return model })
	}
	if len(asked) > 1 && (q.Lines || slices.ContainsFunc(q.Files, files.IsTable)) {
		set, model := names(asked[0])
		return asked[:1], []string{fmt.Sprintf("Each row gets one answer, from the features %s and the model %s; "+
			"choose others with --features and --model.", set, model)}, nil
	}
	return asked, nil, err
}

// choose returns the items that a flag names, or all.
func choose[T any](flag, wanted string, items []T, name func(T) string) (chosen []T, err error) {
	var names []string
	for _, item := range items {
		names = append(names, name(item))
		if wanted == "" || name(item) == wanted {
			chosen = append(chosen, item)
		}
	}
	if chosen == nil {
		return nil, &spec.Error{Where: "--" + flag, Message: spec.Unknown(flag, wanted, slices.Compact(names))}
	}
	return chosen, nil
}

// NeedNumber refuses a corpus whose texts have no number.
func (e *Experiment) NeedNumber(c *source.Corpus) error {
	if c.Root().Number != "" {
		return nil
	}
	return e.Node.Errorf("%s needs a number for each text, and corpus %s has none; name its column or field there, such as `number: year`", e.Name, c.Name)
}
