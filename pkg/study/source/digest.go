package source

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"math"
	"strconv"

	"github.com/isogloss/isogloss/pkg/corpus"
)

// contentDigest identifies a corpus by its texts and not by its files, so that saving
// a table again, or editing a spec that lies among the texts, keeps the cache.
func contentDigest(c *corpus.Corpus) string {
	hash := sha256.New()
	out := appendLists(nil, []string{c.Number, strconv.FormatBool(c.Placed)}, c.Covariates, c.FieldNames())
	for i := range c.Texts {
		text := &c.Texts[i]
		out = appendLists(out, []string{text.ID, text.Label, text.Group, string(text.Part), text.Pair, text.Stratum},
			text.Labels, text.Sentences, text.Lemmas)
		out = appendLists(out, text.Fields.Values)
		for _, number := range []float64{text.Number, text.Place.Latitude, text.Place.Longitude} {
			out = binary.AppendUvarint(out, math.Float64bits(number))
		}
		out = binary.AppendVarint(out, int64(len(text.Positions)))
		for _, position := range text.Positions {
			out = binary.AppendVarint(out, int64(position))
		}
		out = binary.AppendVarint(out, int64(len(text.Tags)))
		for _, sentence := range text.Tags {
			out = appendLists(out, sentence.Tokens, sentence.UPOS, sentence.Entities, sentence.Morphology, sentence.Relations)
			for _, head := range sentence.Heads {
				out = binary.AppendVarint(out, int64(head))
			}
		}
		if len(out) > 32<<10 || i == len(c.Texts)-1 {
			hash.Write(out)
			out = out[:0]
		}
	}
	return fmt.Sprintf("%x", hash.Sum(nil))
}

func appendLists(out []byte, lists ...[]string) []byte {
	for _, list := range lists {
		out = binary.AppendVarint(out, int64(len(list)))
		for _, item := range list {
			out = append(binary.AppendVarint(out, int64(len(item))), item...)
		}
	}
	return out
}
