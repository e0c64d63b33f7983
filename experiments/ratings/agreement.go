package ratings

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"github.com/isogloss/isogloss/internal/file/delimited"
	"github.com/isogloss/isogloss/internal/mt/rating"
	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/spec"
	"github.com/isogloss/isogloss/pkg/spec/input"
	"github.com/isogloss/isogloss/pkg/study"
	"github.com/isogloss/isogloss/pkg/table"
)

// tentativeAlpha is the lowest agreement from which Krippendorff draws tentative conclusions.
const tentativeAlpha = 0.667

// judgements are the ratings on one scale, item by item.
type judgements struct {
	scale string
	units [][]float64
	level rating.Level
}

// addAgreement adds Krippendorff's alpha for each scale.
func addAgreement(output *results.Output, all []judgements) {
	columns := []string{"scale", "level", "alpha", "low", "high", "items"}
	file, shown := table.New(columns...), table.New(columns...)
	var alphas []string
	for _, j := range all {
		units := rating.Pairable(j.units)
		if len(units) == 0 {
			output.Warn("No item has two ratings of " + j.scale + ", so the raters' agreement is unknown.")
			continue
		}
		alpha := rating.AlphaEstimate(units, j.level)
		file.Add(j.scale, string(j.level), alpha.Value, alpha.Low, alpha.High, len(units))
		shown.Add(j.scale, string(j.level), table.Fixed(alpha.Value, 3), table.Fixed(alpha.Low, 3), table.Fixed(alpha.High, 3), len(units))
		if !math.IsNaN(alpha.Low) {
			alphas = append(alphas, fmt.Sprintf("%.2f on %s (95%% interval %.2f to %.2f)", alpha.Value, j.scale, alpha.Low, alpha.High))
		}
		if math.IsNaN(alpha.Value) {
			output.Warn("All ratings of " + j.scale + " are the same, so alpha is undefined.")
		} else if alpha.Value < tentativeAlpha {
			output.Warn("Raters agree little on " + j.scale + ": alpha is below 0.667.")
		}
	}
	if alphas != nil {
		output.Find("The raters' agreement, as Krippendorff's alpha, is " + strings.Join(alphas, ", ") + ".")
	}
	if len(file.Rows) > 0 {
		output.AddDerived("agreement.csv", file, results.Columns{Keys: []string{"scale", "level"}, Value: "alpha", Interval: results.LowHigh})
		output.AddTable("agreement", "Krippendorff's alpha between raters, with a 95% interval over the items rated twice or more.", shown)
	}
}

// matrix is a table with a row for each item and a column of numbers for each rater.
type matrix struct {
	Name string
	File input.File
	// Raters holds how the names of the raters' columns start.
	Raters []string
	Level  rating.Level
}

func (s *survey) resolveMatrices(e *study.Experiment, node *spec.Node) error {
	entries, err := node.Entries()
	for _, entry := range entries {
		o := struct {
			Path   *spec.Node   `yaml:"path"`
			Raters []string     `yaml:"raters"`
			Level  rating.Level `yaml:"level" choices:"nominal,ordinal,interval"`
		}{Raters: []string{"rater", "annotator"}, Level: rating.Interval}
		if err := entry.Decode(&o); err != nil {
			return err
		}
		file, err := e.Inputs.Resolve(o.Path)
		if err != nil {
			return err
		}
		s.Matrices = append(s.Matrices, matrix{entry.Key, file, o.Raters, o.Level})
	}
	return err
}

func (m matrix) read(encoding string) (judgements, error) {
	file, err := delimited.Open(m.File.Path, cmp.Or(m.File.Encoding, encoding))
	if err != nil {
		return judgements{}, err
	}
	defer file.Close()
	units, _, err := rating.ReadMatrix(file, m.Raters)
	return judgements{m.Name, units, m.Level}, err
}
