package pretrained

import (
	"context"
	"encoding/binary"
	"math"
	"slices"

	"github.com/isogloss/isogloss/pkg/corpus"
)

// Encodings holds what an encoder's last layer gives for some sentences.
type Encodings struct {
	Width int
	// Tokens counts each sentence's tokens, with those that open and close a window.
	Tokens []int32
	// Sums has the sum of the tokens' vectors for each sentence, as little-endian float32.
	Sums []byte
}

// AddTo adds a share of a sentence's sum to a vector.
func (e *Encodings) AddTo(vector []float64, sentence int, share float64) {
	own := e.Sums[4*e.Width*sentence:]
	for i := range vector {
		vector[i] += share * float64(math.Float32frombits(binary.LittleEndian.Uint32(own[4*i:])))
	}
}

// Encode encodes one part of some texts, which are lists of sentences. A text that is longer
// than the model's window is read in pieces.
func (m *Model) Encode(ctx context.Context, texts [][]string, part int) (all Encodings, err error) {
	err = eachBatch(ctx, m, "encode", texts, part, func(_ []passage, batch Encodings) {
		all = Encodings{batch.Width, append(all.Tokens, batch.Tokens...), append(all.Sums, batch.Sums...)}
	})
	return all, err
}

// Tag visits the sentences of one part of some texts, with all that a pipeline says of them.
func (m *Model) Tag(ctx context.Context, texts [][]string, part int, visit func(string, corpus.Tagged)) error {
	return eachBatch(ctx, m, "tag", texts, part, func(passages []passage, batch struct{ Sentences []corpus.Tagged }) {
		for i, sentence := range slices.Concat(passages...) {
			visit(sentence, batch.Sentences[i])
		}
	})
}
