package diff

import (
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
		all[f.base.of(s.Condition, s.Metric)] = &segments{s.Counts.Estimate(), fingerprint(s.Counts.Rows)}
	}
	return all, err
}

// against pairs segments by their place. Where the places hold different sentences, that does
// no harm: the differences then vary as much as both sides together.
func (s *segments) against(other evidence, r relation) outcome {
	return ofOneSeed(s.Estimate, other.(*segments).Estimate, "segments", r)
}
