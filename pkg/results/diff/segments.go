package diff

import (
	"strconv"

	"github.com/isogloss/isogloss/pkg/mt/mtscore"
	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/stats"
)

// segments is what is kept of a translation metric's counts for each line of a test set.
type segments struct {
	stats.Estimate
	fingerprint string
}

func (f file) segments() (map[Key]*segments, error) {
	read, err := results.ReadSegments(f)
	all := map[Key]*segments{}
	for _, s := range read {
		all[f.base.of(s.Condition, s.Metric)] = &segments{estimateOf(s), fingerprint(s.Counts.Rows)}
	}
	return all, err
}

func estimateOf(s results.Segments) stats.Estimate {
	lines, rows := make([]string, len(s.Lines)), make([][]float64, len(s.Lines))
	for i, line := range s.Lines {
		lines[i] = strconv.Itoa(line)
		for _, count := range s.Counts.Rows[i] {
			rows[i] = append(rows[i], float64(count))
		}
	}
	whole := mtscore.Counts{Metric: s.Counts.Metric, Rows: [][]int{make([]int, len(rows[0]))}}
	return stats.OfSums(lines, rows, func(sums []float64) float64 {
		for i, sum := range sums {
			whole.Rows[0][i] = int(sum)
		}
		return whole.Score()
	})
}

// against pairs segments by their line. Where the lines hold different sentences, that does
// no harm: the differences then vary as much as both sides together.
func (s *segments) against(other evidence, r relation) outcome {
	return ofOneSeed(s.Estimate, other.(*segments).Estimate, "segments", r)
}
