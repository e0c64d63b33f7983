package results

import (
	"io"
	"path"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/internal/lists"
	"github.com/isogloss/isogloss/pkg/table"
)

// formerRoles gives the files of format 1, which declared none, their roles by kind and name.
var formerRoles = map[string]map[string]Declaration{
	"classify": {Summary.Name: Summary.Declaration, Scores.Name: Scores.Declaration, Comparisons.Name: Comparisons.Declaration,
		predictions.Name: predictions.Declaration, Weights.Name: Weights.Declaration, SeedWeights.Name: SeedWeights.Declaration},
	"adapt":         {Summary.Name: Summary.Declaration, Scores.Name: Scores.Declaration, segments.Name: segments.Declaration},
	"score":         {Summary.Name: Summary.Declaration, segments.Name: segments.Declaration},
	"ratings":       {Summary.Name: Summary.Declaration},
	"describe":      {"statistics.csv": {Role: RoleNumbers, Keys: 3}},
	"register-sets": {"yields.csv": {Role: RoleNumbers, Keys: 2}},
	"keyness":       {"keyness.csv": {Role: RoleRanking, Keys: 5}},
	"usage":         {"words.csv": {Role: RoleRanking, Keys: 3}},
}

// formerText names the further columns of text in formats 1 and 2, which declared none.
var formerText = []string{"true class", "predicted", "method", "word", "neighbour", "group", "experiment", "entry", "variety", "favours", "first", "second"}

// migrate makes a tree of format 1 read as today's. Nothing on disk changes.
func (t *Tree) migrate() {
	former := &Tree{Manifest: t.Manifest, Dir: t.Dir}
	t.Manifest.Roles, t.migrated = map[string]Declaration{}, map[string]func() ([]byte, error){}
	for _, section := range t.Manifest.Experiments {
		if read := map[string]func(Folder) ([]segmentRow, error){"adapt": formerSegments, "score": formerCounts}[section.Kind]; read != nil {
			t.migrated[path.Join(section.Folder, segments.Name)] = func() ([]byte, error) {
				rows, err := read(former.In(section.Folder))
				return pack(segments.Name, func(out io.Writer) { encode(out, slices.Values(rows)) }), err
			}
		}
		for name, declaration := range formerRoles[section.Kind] {
			if declaration.Role == RolePredictions {
				declaration.Average = t.formerAverage(section.Name)
			}
			if name = path.Join(section.Folder, name); t.Has(name) {
				t.Manifest.Roles[name] = declaration
			}
		}
	}
}

// formerAverage reads from the spec how an experiment averaged F1. A damaged spec leaves the
// rest of the tree readable.
func (t *Tree) formerAverage(experiment string) string {
	if root, err := t.Spec(); err == nil {
		return root.At("experiments").At(experiment).At("f1").Text()
	}
	return ""
}

func formerFormula(metric string) string {
	if metric = strings.TrimPrefix(metric, "matched-"); slices.Contains([]string{"bleu", "chrf", "m-acc", "coverage"}, metric) {
		return metric
	}
	return "share"
}

// formerSegments reads adapt's segments, which named no formula.
func formerSegments(f Folder) (rows []segmentRow, err error) {
	type row struct {
		Condition
		Metric, Counts string
		Line           int
	}
	err = Sheet[row]{Name: segments.Name}.Each(f, func(r row) error {
		rows = append(rows, segmentRow{r.Condition, r.Metric, r.Line, r.Counts, formerFormula(r.Metric)})
		return nil
	})
	return rows, err
}

// formerCounts reads score's counts/METRIC.csv.gz, which had the columns model and segment,
// and one for each count. Coverage had the counts of M-Acc.
func formerCounts(f Folder) (rows []segmentRow, err error) {
	summary, err := Summary.Read(f)
	files := map[string]*table.Table{}
	for _, s := range summary {
		name := path.Join(f.Path, "counts", strings.Replace(s.Metric, "coverage", "m-acc", 1)+".csv.gz")
		if files[name] == nil {
			if files[name], err = f.Tree.Table(name); err != nil {
				return nil, err
			}
		}
		for _, cells := range files[name].Rows {
			if len(cells) > 2 && cells[0].Text == s.Model {
				counts := lists.Map(cells[2:], func(count table.Cell) string { return count.Text })
				rows = append(rows, segmentRow{s.Condition, s.Metric, int(cells[1].Float()), strings.Join(counts, " "), formerFormula(s.Metric)})
			}
		}
	}
	return rows, err
}
