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

// agreement gathers Krippendorff's alpha for each scale.
type agreement struct {
	options          options
	file, shown      *table.Table
	warnings, alphas []string
}

func newAgreement(o options) *agreement {
	columns := []string{"scale", "level", "alpha", "low", "high", "items"}
	return &agreement{options: o, file: table.New(columns...), shown: table.New(columns...)}
}

func (a *agreement) add(scale string, units [][]float64, level rating.Level) {
	if units = rating.Pairable(units); len(units) == 0 {
		a.warnings = append(a.warnings, "No item has two ratings of "+scale+", so the raters' agreement is unknown.")
		return
	}
	alpha := rating.AlphaEstimate(units, level)
	a.file.Add(scale, string(level), alpha.Value, alpha.Low, alpha.High, len(units))
	a.shown.Add(scale, string(level), table.Fixed(alpha.Value, 3), table.Fixed(alpha.Low, 3), table.Fixed(alpha.High, 3), len(units))
	if !math.IsNaN(alpha.Low) {
		a.alphas = append(a.alphas, fmt.Sprintf("%.2f on %s (95%% interval %.2f to %.2f)", alpha.Value, scale, alpha.Low, alpha.High))
	}
	if math.IsNaN(alpha.Value) {
		a.warnings = append(a.warnings, "All ratings of "+scale+" are the same, so alpha is undefined.")
	} else if alpha.Value < tentativeAlpha {
		a.warnings = append(a.warnings, "Raters agree little on "+scale+": alpha is below 0.667.")
	}
}

func (a *agreement) addTo(output *results.Output) {
	output.Warn(a.warnings...)
	if a.alphas != nil {
		output.Find("The raters' agreement, as Krippendorff's alpha, is " + strings.Join(a.alphas, ", ") + ".")
	}
	if len(a.file.Rows) > 0 {
		output.AddDerived("agreement.csv", a.file, results.Columns{Keys: []string{"scale", "level"}, Value: "alpha", Interval: results.LowHigh})
		output.AddTable("agreement", "Krippendorff's alpha between raters, with a 95% interval over the items rated twice or more.", a.shown)
	}
}

// matrix is a table with a row for each item and a column of numbers for each rater.
type matrix struct {
	Name string
	File input.File
	// Raters holds how the names of the raters' columns start.
	Raters []string
	Level  string
}

func (s *survey) resolveMatrices(e *study.Experiment, node *spec.Node) error {
	entries, err := node.Entries()
	for _, entry := range entries {
		o := struct {
			Path   *spec.Node `yaml:"path"`
			Raters []string   `yaml:"raters"`
			Level  string     `yaml:"level"`
		}{Raters: []string{"rater", "annotator"}, Level: string(rating.Interval)}
		if err := entry.Decode(&o); err != nil {
			return err
		}
		if err := entry.OneOf("level", o.Level, string(rating.Nominal), string(rating.Ordinal), string(rating.Interval)); err != nil {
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

func (m matrix) addTo(a *agreement) error {
	file, err := delimited.Open(m.File.Path, cmp.Or(m.File.Encoding, a.options.Encoding))
	if err != nil {
		return err
	}
	defer file.Close()
	units, _, err := rating.ReadMatrix(file, m.Raters)
	if err == nil {
		a.add(m.Name, units, rating.Level(m.Level))
	}
	return err
}
