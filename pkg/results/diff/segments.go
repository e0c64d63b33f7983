package diff

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/isogloss/isogloss/pkg/mt/mtscore"
	"github.com/isogloss/isogloss/pkg/stats"
	"github.com/isogloss/isogloss/pkg/table"
)

const (
	segmentsFile = "segments.csv.gz"
	countsFolder = "counts"
)

// segments holds a translation metric's counts for each line of a test set.
type segments struct {
	mtscore.Counts
	lines []string
}

// segmentIndex has the keys of summary.csv, or just their model and metric.
type segmentIndex map[Key]*segments

func (index segmentIndex) find(k Key) *segments {
	if found := cmp.Or(index[k], index[Key{Model: k.Model, Metric: k.Metric}]); found != nil {
		return found
	}
	if matches := index[Key{Model: k.Model, Metric: string(mtscore.MetricMAcc)}]; matches != nil && k.Metric == string(mtscore.MetricCoverage) {
		return &segments{mtscore.Coverage(matches.Counts), matches.lines}
	}
	return nil
}

func (f folder) segments() (segmentIndex, error) {
	index := segmentIndex{}
	for _, file := range f.files {
		name, lineColumn, base := strings.TrimPrefix(file, f.Folder+"/"), "line", Key{Experiment: f.Name}
		if path.Dir(name) == countsFolder {
			lineColumn, base = "segment", Key{Metric: strings.TrimSuffix(path.Base(name), ".csv.gz")}
		} else if name != segmentsFile {
			continue
		}
		t, err := f.table(name, lineColumn)
		if err != nil {
			return nil, err
		}
		for _, g := range groupRows(t, t.Index(lineColumn), base) {
			if index[g.Key], err = readSegments(g, t.Index(lineColumn)); err != nil {
				return nil, f.damaged(name, err)
			}
		}
	}
	return index, nil
}

// readSegments takes the counts to the right of a column of line numbers, in one column or several.
func readSegments(g *group, line int) (*segments, error) {
	s := &segments{}
	for _, row := range g.rows {
		counts, err := integers(row[line+1:])
		if err != nil {
			return nil, err
		}
		if s.Metric == "" {
			s.Metric = metricOf(g.Metric, len(counts))
		}
		if len(counts) != len(s.Columns()) {
			return nil, fmt.Errorf("segment %s has %d counts for %s", row[line].Text, len(counts), g.Metric)
		}
		s.Rows, s.lines = append(s.Rows, counts), append(s.lines, row[line].Text)
	}
	return s, nil
}

func integers(cells []table.Cell) (values []int, err error) {
	for _, c := range cells {
		for text := range strings.FieldsSeq(c.Text) {
			value, err := strconv.Atoi(text)
			if err != nil || value < 0 {
				return nil, fmt.Errorf("%q is no count", text)
			}
			values = append(values, value)
		}
	}
	return values, nil
}

// metricOf tells a metric by its number of counts, and by its name where two have as many.
func metricOf(name string, counts int) mtscore.Metric {
	for _, metric := range []mtscore.Metric{mtscore.MetricBLEU, mtscore.MetricChrF, mtscore.MetricCoverage, mtscore.MetricMAcc} {
		if len(mtscore.Counts{Metric: metric}.Columns()) == counts && (metric != mtscore.MetricCoverage || name == string(metric)) {
			return metric
		}
	}
	return mtscore.MetricShare
}

func (s *segments) fingerprint() string { return fingerprint(s.Rows) }

// against pairs segments by their line. Where the lines hold different sentences, that does
// no harm: the differences then vary as much as both sides together.
func (s *segments) against(other evidence, difference float64, r relation) outcome {
	a, b := s.influence(), other.(*segments).influence()
	if r.seeds {
		return acrossOneSeed(difference, "segments", a, b, r).fewest(min(len(a), len(b)))
	}
	return test(difference, "segments", stats.Between(a, b)).fewest(min(len(a), len(b)))
}

func (s *segments) influence() stats.Influence {
	sums := make([]int, len(s.Columns()))
	for _, row := range s.Rows {
		for i, count := range row {
			sums[i] += count
		}
	}
	scores := make([]float64, len(s.Rows))
	for segment, row := range s.Rows {
		rest := slices.Clone(sums)
		for i, count := range row {
			rest[i] -= count
		}
		scores[segment] = mtscore.Counts{Metric: s.Metric, Rows: [][]int{rest}}.Score()
	}
	return stats.LeaveOneOut(s.lines, scores)
}
