package cluster

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/isogloss/isogloss/internal/learn/tree"
	"github.com/isogloss/isogloss/internal/lists"
	"github.com/isogloss/isogloss/pkg/learn/matrix"
	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/table"
)

// tables holds the experiment's CSV files, but for the distances, which are too many to keep as cells.
type tables struct {
	Neighbours, Branches, Agreement, Scaling, Components, Loadings *table.Table
}

func newTables() tables {
	measured := func(columns ...string) *table.Table {
		return table.New(append([]string{"corpus", "features", "distance"}, columns...)...)
	}
	return tables{
		Neighbours: measured("text", "label", "neighbour", "neighbour_label", "value"),
		Branches:   measured("texts", "support"),
		Agreement:  measured("texts", "own_neighbour", "classes", "own_branch", "own_consensus_branch", "adjusted_rand"),
		Scaling:    measured("text", "label", "dimension1", "dimension2"),
		Components: table.New("corpus", "features", "text", "label", "pc1", "pc2"),
		Loadings:   table.New("corpus", "features", "feature", "pc1", "pc2"),
	}
}

func (s tables) all() []*table.Table {
	return []*table.Table{s.Neighbours, s.Branches, s.Agreement, s.Scaling, s.Components, s.Loadings}
}

func (v *analyser) addRows(m measured) {
	add := func(t *table.Table, values ...any) { t.Add(append([]any{v.Corpus.Name, v.Set, m.name}, values...)...) }
	v.addPairs(m)
	for i, d := range v.documents {
		if k := v.nearest(m.distances[i], func(k int) bool { return v.documents[k].Unit == d.Unit }); k >= 0 {
			add(v.CSVs.Neighbours, d.ID, d.Label, v.documents[k].ID, v.documents[k].Label, table.Fixed(m.distances[i][k], 4))
		}
		add(v.CSVs.Scaling, d.ID, d.Label, table.Fixed(m.scaling[0].Scores[i], 4), table.Fixed(m.scaling[1].Scores[i], 4))
	}
	var branches []*tree.Node
	if m.consensus != nil {
		branches = m.consensus.Branches()[1:]
	}
	for _, branch := range branches {
		names := lists.Map(branch.Leaves, func(leaf int) string { return v.documents[leaf].ID })
		add(v.CSVs.Branches, strings.Join(names, " | "), table.Fixed(branch.Support, 2))
	}
	if a := v.agreement(m); a.classes > 0 {
		var consensual any
		finding := fmt.Sprintf("By %s (%s), %d of %d texts lie nearest to one of their own class, leaving their own group aside",
			distanceTitle(m.name), v.Heading, a.neighbours, a.texts)
		if m.consensus != nil {
			consensual = a.consensual
			finding += fmt.Sprintf(", and %d of %d classes have a branch of their own in the consensus tree", a.consensual, a.classes)
		}
		add(v.CSVs.Agreement, a.texts, a.neighbours, a.classes, a.ward, consensual, table.Fixed(a.rand, 3))
		if m.name == v.Distances[0] {
			v.Find(finding + ".")
		}
	}
}

// pairs holds each text's distances to the later ones.
type pairs struct {
	Corpus, Set, Distance string
	Names                 []string
	Later                 [][]float64
}

func (v *analyser) addPairs(m measured) {
	p := pairs{Corpus: v.Corpus.Name, Set: v.Set, Distance: m.name, Names: v.names()}
	for i, row := range m.distances {
		p.Later = append(p.Later, row[i+1:])
	}
	v.Pairs = append(v.Pairs, p)
}

// addDistances quotes each name once, since it stands in up to a thousand rows.
func addDistances(output *results.Output, all []pairs) {
	const decimals = 7
	named := table.New("corpus", "features", "distance", "text", "other", "value")
	for _, p := range all {
		for _, name := range p.Names {
			named.Add(p.Corpus, p.Set, p.Distance, name, name, table.Fixed(0, decimals))
		}
	}
	sample := results.NewPart(named)
	output.AddNumberParts("distances.csv", named.Columns, "value", []results.Part{{Numerals: sample.Numerals}})
	file := &output.Files[len(output.Files)-1]
	for _, p := range all {
		names := lists.Map(p.Names, func(name string) string { return table.CSVField(name) + "," })
		start := table.CSVField(p.Corpus) + "," + table.CSVField(p.Set) + "," + p.Distance + ","
		data := slices.Grow(file.Data, len(sample.Rows)/len(all)*len(names)/2)
		for i, row := range p.Later {
			first := start + names[i]
			for k, distance := range row {
				data = append(append(data, first...), names[i+1+k]...)
				data = append(strconv.AppendFloat(data, distance, 'f', decimals, 64), '\n')
			}
		}
		file.Data = data
	}
}

func (v *analyser) addComponents(c []matrix.Component) {
	for i, d := range v.documents {
		v.CSVs.Components.Add(v.Corpus.Name, v.Set, d.ID, d.Label, table.Fixed(c[0].Scores[i], 3), table.Fixed(c[1].Scores[i], 3))
	}
	for j, name := range v.features {
		v.CSVs.Loadings.Add(v.Corpus.Name, v.Set, name, table.Fixed(c[0].Loadings[j], 4), table.Fixed(c[1].Loadings[j], 4))
	}
}

func gather(all []findings) (output results.Output, _ error) {
	const mostFindings = 3
	s := newTables()
	var distances []pairs
	for _, f := range all {
		if len(output.Findings) < mostFindings {
			output.Find(f.Findings...)
		}
		output.Files, output.Figures = append(output.Files, f.Files...), append(output.Figures, f.Figures...)
		distances = append(distances, f.Pairs...)
		output.Warn(f.Warnings...)
		output.Note(f.Notes...)
		for i, t := range f.CSVs.all() {
			s.all()[i].Rows = append(s.all()[i].Rows, t.Rows...)
		}
	}
	addDistances(&output, distances)
	output.AddCSV("neighbours.csv", s.Neighbours)
	output.AddCSV("branches.csv", s.Branches)
	output.AddCSV("mds.csv", s.Scaling)
	output.AddCSV("pca.csv", s.Components)
	output.AddCSV("loadings.csv", s.Loadings)
	if s.Agreement.Rows != nil {
		output.AddNumbers("summary.csv", s.Agreement, "texts")
		output.AddTable("agreement", "How well the trees agree with the labels, counted across groups, among the classes that have several. "+
			"The adjusted Rand index sets all classes against as many clusters of Ward's tree: 1 is full agreement, and 0 is chance.",
			readable(s.Agreement))
	}
	return output, nil
}

func readable(agreement *table.Table) *table.Table {
	t := table.New("corpus", "features", "distance", "nearest text of own class", "own branch", "in the consensus", "adjusted Rand")
	for _, r := range agreement.Rows {
		of := func(part, whole int) string {
			if r[part].Text == "" {
				return ""
			}
			return r[part].Text + " of " + r[whole].Text
		}
		t.Add(r[0], r[1], r[2], of(4, 3), of(6, 5), of(7, 5), r[8])
	}
	return t
}
