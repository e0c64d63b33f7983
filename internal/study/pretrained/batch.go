package pretrained

import (
	"context"
	"fmt"
	"hash/crc32"
	"time"

	"github.com/isogloss/isogloss/internal/run/worker"
)

// Memory is what a worker takes with a model of about 100 million weights, in bytes.
const Memory = 3 << 29

// Parts is the number of tasks that share a corpus, so that a cluster's nodes can.
const Parts = 8

const (
	// batchBytes of text make an average request, which is what an interruption can lose.
	batchBytes = 20_000
	// sentenceBytes is added for each sentence, so that the answer for many short ones stays small.
	sentenceBytes = 20
	// leastBatches are worth loading a model for. A small corpus leaves the later parts empty.
	leastBatches = 40
	reportEvery  = 15 * time.Second
)

// A passage is sentences that a model reads together.
type passage = []string

// passagesOf cuts a text that is too long for one request.
func passagesOf(text []string) (passages []passage) {
	start, size := 0, 0
	for i, sentence := range text {
		size += len(sentence) + sentenceBytes
		if size >= batchBytes || i == len(text)-1 {
			passages, start, size = append(passages, text[start:i+1]), i+1, 0
		}
	}
	return passages
}

// batchesOf ends a batch where a passage's hash says so. Borders thus follow from content and not
// from position, and a change to one text moves none but its own (content-defined chunking).
func batchesOf(texts [][]string) (batches [][]passage) {
	var batch []passage
	size := 0
	for _, text := range texts {
		for _, p := range passagesOf(text) {
			own, hash := 0, uint32(0)
			for _, sentence := range p {
				own += len(sentence) + sentenceBytes
				hash = crc32.Update(hash, crc32.IEEETable, []byte(sentence))
			}
			batch, size = append(batch, p), size+own
			if size >= batchBytes/4 && int(hash%batchBytes) < own || size >= 4*batchBytes {
				batches, batch, size = append(batches, batch), nil, 0
			}
		}
	}
	if batch != nil {
		batches = append(batches, batch)
	}
	return batches
}

// eachBatch visits the answers for one part of some texts, in order. Python starts only if one is not cached.
func eachBatch[T any](ctx context.Context, m *Model, op string, texts [][]string, part int, visit func([]passage, T)) error {
	w := worker.New(ctx, m.settings, m.job)
	defer w.Close()
	batches, reported := batchesOf(texts), time.Now()
	share := max(leastBatches, (len(batches)+Parts-1)/Parts)
	for i := part * share; i < min((part+1)*share, len(batches)); i++ {
		answer, err := worker.Remember(w.Cache, []any{op, m, batches[i]}, func() (answer T, err error) {
			if m.failure != nil {
				return answer, m.failure
			}
			err = w.Call(ctx, m.request(op, "passages", batches[i]), &answer)
			return answer, err
		})
		if err != nil {
			return err
		}
		visit(batches[i], answer)
		if time.Since(reported) > reportEvery {
			fmt.Fprintf(w.Progress, "%s has read batch %d of %d\n", m.Name, i+1, len(batches))
			reported = time.Now()
		}
	}
	return ctx.Err()
}
