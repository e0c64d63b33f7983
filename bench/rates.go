package main

import (
	"bytes"
	"cmp"
	"path/filepath"

	"github.com/isogloss/isogloss/internal/corpus/tagger"
	"github.com/isogloss/isogloss/pkg/corpus"
)

func rates(b *bench) error {
	tagging, tagErr := b.step("tag", b.data)
	labelling, err := b.quickest(b.program, "register", filepath.Join(b.data, "manythings", "fra-eng.zip"), "--language", "fr", "--format", "csv")
	if err := cmp.Or(tagErr, err); err != nil {
		return err
	}
	b.atLeast("Tagging English", "tokens a CPU second", tagging.Values["tokens"]/tagging.Seconds, 400_000)
	b.atLeast("Labelling French registers", "pairs a CPU second", float64(bytes.Count(labelling.output, []byte("\n"))-1)/labelling.cpu, 300_000)
	return nil
}

func timeTagging(args []string) error {
	texts, readErr := readEnglish(args[0])
	model, err := tagger.Builtin("en")
	if err := cmp.Or(readErr, err); err != nil {
		return err
	}
	tokens := 0
	seconds, _ := timed(func() error {
		for _, sentence := range (&corpus.Corpus{Texts: texts}).Sentences() {
			tokens += len(model.Tag(sentence).Tokens)
		}
		return nil
	})
	return answer{seconds, map[string]float64{"tokens": float64(tokens)}}.print()
}
