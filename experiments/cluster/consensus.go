package cluster

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/isogloss/isogloss/internal/learn/delta"
	"github.com/isogloss/isogloss/internal/learn/tree"
	"github.com/isogloss/isogloss/internal/lists"
	"github.com/isogloss/isogloss/pkg/design"
	"github.com/isogloss/isogloss/pkg/learn/matrix"
	"github.com/isogloss/isogloss/pkg/stats/seed"
	"github.com/isogloss/isogloss/pkg/study/feature"
)

const (
	// A leaf is cut into pieces of about pieceWords, but into no fewer than minPieces and no more than maxPieces.
	pieceWords, minPieces, maxPieces = 200, 5, 50
	// maxCells bounds the table of the pieces' rates, where minPieces allows.
	maxCells = 10_000_000
	// There are maxReplicates trees, or as many as measure maxPairs distances in all, but no fewer than minReplicates.
	maxReplicates, minReplicates, maxPairs = 100, 20, 5_000_000
)

// bootstrap resamples each leaf's pieces, which are blocks of its text (Künsch 1989), for trees that vote
// on the branches (Felsenstein 1985).
type bootstrap struct {
	// pieces holds the rates of each leaf's pieces.
	pieces         [][]matrix.Row
	known, columns int
	// features holds the numbers of features that the trees take in turn.
	features   []int
	replicates int
}

// newBootstrap returns nil for features that are measured and not counted, since a piece may have none of its own.
func (v *analyser) newBootstrap(ctx context.Context, tokens []int) (*bootstrap, error) {
	if slices.ContainsFunc(v.ConsensusRates.Members, (*feature.Extractor).Dense) {
		v.Note("The features of " + v.Set + " are not counted in pieces of text, and so have no consensus tree.")
		return nil, nil
	}
	leaves, most := len(v.documents), slices.Max(append(slices.Clone(v.Consensus), consensusFeatures, v.Rates.Top))
	count := func(words int) int { return max(minPieces, min(words/pieceWords, maxPieces, maxCells/most/leaves)) }
	var pieces []design.Document
	starts := []int{0}
	for _, leaf := range v.documents {
		pieces = append(pieces, design.Pieces(leaf, tokens, count)...)
		starts = append(starts, len(pieces))
	}
	rates, err := v.ConsensusRates.Sparse(ctx, pieces, starts[v.known])
	if err != nil {
		return nil, err
	}
	b := &bootstrap{known: v.known, columns: rates.Columns, features: v.featureCounts(rates.Columns)}
	for leaf := range leaves {
		b.pieces = append(b.pieces, rates.Rows[starts[leaf]:starts[leaf+1]])
	}
	b.replicates = max(len(b.features), minReplicates, min(maxReplicates, 2*maxPairs/(leaves*leaves)))
	return b, nil
}

// featureCounts returns the numbers of features of the consensus's trees, as far as there are so many.
func (v *analyser) featureCounts(available int) (counts []int) {
	counts = lists.Map(slices.Sorted(slices.Values(v.Consensus)), func(count int) int { return min(count, available) })
	for i := 1; v.Consensus == nil && i <= consensusSteps; i++ {
		counts = append(counts, max(1, min(available, max(consensusFeatures, v.Rates.Top))*i/consensusSteps))
	}
	return slices.Compact(counts)
}

func (b *bootstrap) consensus(ctx context.Context, d delta.Distance, from int64) (*tree.Node, error) {
	random := seed.Stream(from, "bootstrap")
	trees, distances := make([]*tree.Node, b.replicates), d.Rough(len(b.pieces), b.columns)
	rows := slices.Collect(slices.Chunk(make([]float64, len(b.pieces)*b.columns), b.columns))
	for i := range trees {
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		for leaf, pieces := range b.pieces {
			resample(rows[leaf][:b.columns], pieces, random)
			rows[leaf] = rows[leaf][:b.features[i%len(b.features)]]
		}
		trees[i] = tree.WardInPlace(distances(delta.Table{Rows: rows, Known: b.known}))
	}
	return tree.Consensus(trees), nil
}

// resample takes the mean of random pieces. With one draw fewer than there are pieces, its variance is unbiased.
func resample(mean []float64, pieces []matrix.Row, random *rand.Rand) {
	shares, draws := make([]float64, len(pieces)), max(1, len(pieces)-1)
	for range draws {
		shares[random.IntN(len(pieces))] += 1 / float64(draws)
	}
	clear(mean)
	for i, share := range shares {
		if share > 0 {
			values := pieces[i].Values[:len(pieces[i].Columns)]
			for k, column := range pieces[i].Columns {
				mean[column] += share * float64(values[k])
			}
		}
	}
}
