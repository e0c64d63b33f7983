package source

import (
	"bufio"
	"crypto/sha256"
	"encoding/binary"
	"fmt"

	"github.com/isogloss/isogloss/pkg/corpus"
)

// contentDigest identifies a corpus by its texts and not by its files, so that saving
// a table again, or editing a spec that lies among the texts, keeps the cache.
func contentDigest(c *corpus.Corpus) string {
	hash := sha256.New()
	out := bufio.NewWriterSize(hash, 64<<10) // a hash takes every write
	number := func(n int) { _, _ = out.Write(binary.AppendVarint(out.AvailableBuffer(), int64(n))) }
	lists := func(lists ...[]string) {
		for _, list := range lists {
			number(len(list))
			for _, item := range list {
				number(len(item))
				_, _ = out.WriteString(item)
			}
		}
	}
	for _, text := range c.Texts {
		lists([]string{text.ID, text.Label, text.Group, string(text.Part)}, text.Labels, text.Sentences, text.Lemmas)
		number(len(text.Positions))
		for _, position := range text.Positions {
			number(position)
		}
		number(len(text.Tags))
		for _, sentence := range text.Tags {
			lists(sentence.Tokens, sentence.UPOS, sentence.Entities)
		}
	}
	_ = out.Flush()
	return fmt.Sprintf("%x", hash.Sum(nil))
}
