package diff

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"maps"
	"slices"

	"github.com/isogloss/isogloss/internal/file/checksum"
	"github.com/isogloss/isogloss/internal/learn/prediction"
	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/stats"
)

const guessedSeeds = "one seed"

// predictions is what is kept of a condition's record.
type predictions struct {
	prediction.Score
	// basis says what the units are.
	basis string
	// digests identifies what each seed predicted.
	digests map[int64]uint64
}

func (f file) predictions() (map[results.Condition]*predictions, error) {
	all := map[results.Condition]*predictions{}
	if f.PredictionsLeftOut() {
		return all, nil
	}
	return all, results.EachPredicted(f, func(c prediction.Cell) { all[c.Key] = newPredictions(c) })
}

func newPredictions(c prediction.Cell) *predictions {
	p := &predictions{c.Scores()[0], "documents", map[int64]uint64{}}
	var line []byte
	for _, r := range c.Records {
		line = line[:0]
		for _, text := range []string{r.Sample, r.Document, r.Label, r.Predicted} {
			line = append(append(line, text...), 0)
		}
		if r.Numeric != nil {
			line = fmt.Appendf(line, "%.3g", r.Numeric.Error)
		}
		sum := sha256.Sum256(line)
		p.digests[r.Seed] += binary.BigEndian.Uint64(sum[:]) // a sum is the same in any order
		if r.Unit != r.Document {
			p.basis = "groups"
		}
	}
	return p
}

func fingerprint(value any) string { return checksum.Bytes(fmt.Append(nil, value)) }

// fingerprint leaves out the seeds' numbers, since a protocol may make no use of them.
func (p *predictions) fingerprint() string {
	return fingerprint(slices.Compact(slices.Sorted(maps.Values(p.digests))))
}

func (p *predictions) against(other evidence, r relation) outcome {
	q := other.(*predictions)
	for seed, digest := range p.digests {
		if twin, shared := q.digests[seed]; shared && twin != digest && !r.other() && !r.machine {
			return without(exact)
		}
	}
	basis := max(p.basis, q.basis)
	if len(p.digests) == 1 && len(q.digests) == 1 {
		return ofOneSeed(p.Estimate, q.Estimate, basis, r)
	}
	return outcomeOf(q.Minus(p.Estimate), basis+", seeds")
}

// ofOneSeed tests two sides that have one seed each. If it is not the same, nothing shows how
// much a seed matters, and a model trained on mixed text can turn on it. So there is no test
// if only the seed differs; otherwise its noise is taken to be as large as the test set's.
func ofOneSeed(a, b stats.Estimate, basis string, r relation) outcome {
	switch {
	case !r.seeds:
		return outcomeOf(b.Minus(a), basis)
	case !r.other() && !r.machine:
		return without(untested)
	}
	return outcomeOf(b.Minus(a).With(a.Noise(), b.Noise()), basis+", "+guessedSeeds)
}
