package diff

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"

	"github.com/isogloss/isogloss/pkg/learn/prediction"
	"github.com/isogloss/isogloss/pkg/stats"
)

const (
	f1 = "f1"
	// enoughGroups is the number of groups below which a test across them would miss even a gross change.
	enoughGroups = 20

	fixedGroups  = "documents in few groups"
	guessedSeeds = "one seed"
)

// predictions is a condition's record. Seeds and test documents are its sources of noise.
// Folds and samples are neither: they share their training documents.
type predictions struct {
	prediction.Cell
	metric prediction.Metric
	// digests identifies what each seed predicted.
	digests map[int64]string
}

func (f folder) predictions(average string) (map[Key]*predictions, error) {
	t, err := f.table(prediction.File)
	if t == nil || err != nil {
		return nil, err
	}
	cells, err := prediction.Read(t)
	if err != nil {
		return nil, f.damaged(prediction.File, err)
	}
	byKey := map[Key]*predictions{}
	for _, c := range cells {
		byKey[Key{f.Name, c.Corpus, c.Features, c.Model, c.Classes, "", f1}] = newPredictions(c, average)
	}
	return byKey, nil
}

func newPredictions(c prediction.Cell, average string) *predictions {
	lines := map[int64][]string{}
	for _, r := range c.Records {
		lines[r.Seed] = append(lines[r.Seed], r.Sample+"\x00"+r.Document+"\x00"+r.Label+"\x00"+r.Predicted)
	}
	p := &predictions{c, prediction.F1(average), map[int64]string{}}
	for seed, each := range lines {
		slices.Sort(each)
		p.digests[seed] = fingerprint(each)
	}
	return p
}

func fingerprint(value any) string { return fmt.Sprintf("%x", sha256.Sum256(fmt.Append(nil, value))) }

// fingerprint leaves out the seeds' numbers, since a protocol may make no use of them.
func (p *predictions) fingerprint() string {
	return fingerprint(slices.Compact(slices.Sorted(maps.Values(p.digests))))
}

func (p *predictions) against(other evidence, difference float64, r relation) outcome {
	q := other.(*predictions)
	for seed, digest := range p.digests {
		if twin, shared := q.digests[seed]; shared && twin != digest && !r.other {
			return without(exact)
		}
	}
	basis, byDocument := "documents", false
	if p.grouped() || q.grouped() {
		if basis, byDocument = "groups", min(p.Units(), q.Units()) < enoughGroups; byDocument {
			basis = fixedGroups
		}
	}
	unitsA, countA := p.units(byDocument)
	unitsB, countB := q.units(byDocument)
	noise := stats.Between(unitsA, unitsB)
	for i := range noise {
		noise[i].Freedom = min(noise[i].Freedom, max(1, float64(min(countA, countB)-1)))
	}
	switch seedsA, seedsB := p.seeds(), q.seeds(); {
	case len(seedsA) > 1 && len(seedsB) > 1:
		basis, noise = basis+", seeds", append(noise, stats.Between(seedsA, seedsB)...)
	case len(seedsA) > 1 || len(seedsB) > 1:
		basis, noise = basis+", seeds", append(noise, borrowed(seedsA), borrowed(seedsB))
	case r.seeds:
		return acrossOneSeed(difference, basis, unitsA, unitsB, r).fewest(min(countA, countB))
	}
	return test(difference, basis, noise).fewest(min(countA, countB))
}

// acrossOneSeed tests two sides that have one seed each, and not the same. Nothing shows how
// much a seed matters, and a model trained on mixed text can turn on it. So there is no test
// if only the seed differs; otherwise its noise is taken to be as large as the test set's.
func acrossOneSeed(difference float64, basis string, a, b stats.Influence, r relation) outcome {
	if !r.other {
		return without(untested)
	}
	return test(difference, basis+", "+guessedSeeds, append(stats.Between(a, b), a.Noise(), b.Noise()))
}

// borrowed is the noise between the mean of some seeds and a single seed that varies as they do.
func borrowed(seeds stats.Influence) stats.Noise {
	noise := seeds.Noise()
	noise.Variance *= float64(len(seeds) + 1)
	return noise
}
