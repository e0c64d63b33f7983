package results

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/isogloss/isogloss/internal/mt/mtscore"
)

// Segments holds the counts of each test segment, from which a row of the summary follows.
type Segments struct {
	Condition
	Metric string
	Counts mtscore.Counts
	// Lines has each segment's line in the test set. Without it they are numbered from 1.
	Lines []int
}

type segmentRow struct {
	Condition
	Metric string
	Line   int
	Counts string
	// Formula says how counts make a score: the metric matched-bleu has the formula bleu.
	Formula string
}

var segments = Sheet[segmentRow]{Name: "segments.csv.gz", Declaration: Declaration{Role: RoleSegments}}

// AddSegments adds the counts of translation metrics.
func (o *Output) AddSegments(all []Segments) {
	segments.AddAll(o, func(yield func(segmentRow) bool) {
		for _, s := range all {
			for i, counts := range s.Counts.Rows {
				row := segmentRow{s.Condition, s.Metric, i + 1, strings.Trim(fmt.Sprint(counts), "[]"), string(s.Counts.Metric)}
				if s.Lines != nil {
					row.Line = s.Lines[i]
				}
				if !yield(row) {
					return
				}
			}
		}
	})
}

// ReadSegments undoes AddSegments.
func ReadSegments(from Source) (all []Segments, err error) {
	width := 0
	err = segments.Each(from, func(row segmentRow) error {
		if last := len(all) - 1; last < 0 || all[last].Condition != row.Condition || all[last].Metric != row.Metric {
			all = append(all, Segments{Condition: row.Condition, Metric: row.Metric, Counts: mtscore.Counts{Metric: mtscore.Metric(row.Formula)}})
			width = len(all[last+1].Counts.Columns())
		}
		counts, err := integers(row.Counts)
		if err == nil && len(counts) != width {
			return fmt.Errorf("it has %d counts, and %s takes %d", len(counts), row.Formula, width)
		}
		s := &all[len(all)-1]
		s.Counts.Rows, s.Lines = append(s.Counts.Rows, counts), append(s.Lines, row.Line)
		return err
	})
	return all, err
}

func integers(text string) (values []int, err error) {
	for field := range strings.FieldsSeq(text) {
		value, err := strconv.Atoi(field)
		if err != nil || value < 0 {
			return nil, fmt.Errorf("%q is no count", field)
		}
		values = append(values, value)
	}
	return values, nil
}
