package cluster

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/isogloss/isogloss/internal/learn/tree"
	"github.com/isogloss/isogloss/pkg/chart"
	"github.com/isogloss/isogloss/pkg/learn/matrix"
	"github.com/isogloss/isogloss/pkg/results"
)

const disputedName = "disputed"

func distanceTitle(name string) string {
	return map[string]string{"delta": "Burrows's Delta", "cosine-delta": "cosine Delta", "eder": "Eder's Delta",
		"argamon": "Argamon's Delta", "minmax": "min-max"}[name]
}

func (v *analyser) title(features any, distance string) string {
	title := fmt.Sprintf("%s (%v most frequent)", v.Heading, features)
	if distance != "" {
		title += ", " + distanceTitle(distance)
	}
	return title
}

func (v *analyser) draw(kind, name, caption string, c chart.Chart) error {
	if !slices.Contains(v.Show, kind) {
		return nil
	}
	return v.AddFigure(name, v.Heading+". "+caption, c)
}

func (v *analyser) drawMeasured(m measured) error {
	name := func(kind string) string { return results.Slug(kind, v.Corpus.Name, v.Set, m.name) }
	title := v.title(len(v.features), m.name)
	ward := chart.Tree{Title: title, Label: "height of Ward's join", Classes: v.classes(), Marked: disputedName, Root: v.branch(m.ward)}
	return cmp.Or(
		v.draw("tree", name("ward"), "Ward's tree by "+distanceTitle(m.name)+". Texts that join further right are more alike.", ward),
		v.drawConsensus(name("consensus"), m),
		v.draw("mds", name("mds"), "The texts' distances by "+distanceTitle(m.name)+", as nearly as two dimensions can show them.",
			v.scatter(title, "dimension", m.scaling)))
}

func (v *analyser) drawConsensus(name string, m measured) error {
	if m.consensus == nil {
		return nil
	}
	counts := v.bootstrap.features
	c := chart.Tree{Title: v.title(fmt.Sprintf("%d to %d", counts[0], counts[len(counts)-1]), m.name),
		Classes: v.classes(), Marked: disputedName, Root: v.branch(m.consensus)}
	c.Root.Label = ""
	return v.draw("consensus", name, fmt.Sprintf("The branches that most of %d Ward's trees have, each from a bootstrap sample of every "+
		"text's passages. A figure is the percentage of the trees with that branch.", v.bootstrap.replicates), c)
}

func (v *analyser) branch(n *tree.Node) chart.Branch {
	if leaf := n.Leaves[0]; n.Children == nil {
		return chart.Branch{Label: v.documents[leaf].ID, Class: v.documents[leaf].Label, Marked: leaf >= v.known}
	}
	b := chart.Branch{Height: n.Height}
	if n.Support > 0 {
		b.Label = fmt.Sprintf("%.0f", 100*n.Support)
	}
	for _, child := range n.Children {
		b.Children = append(b.Children, v.branch(child))
	}
	return b
}

func axisTitle(what string, components []matrix.Component, i int) string {
	if math.IsNaN(components[i].Share) {
		return fmt.Sprint(what, " ", i+1)
	}
	return fmt.Sprintf("%s %d (%.1f%%)", what, i+1, 100*components[i].Share)
}

func (v *analyser) scatter(title, axis string, components []matrix.Component) chart.Scatter {
	classes := v.classes()
	s := chart.Scatter{Title: title, XLabel: axisTitle(axis, components, 0), YLabel: axisTitle(axis, components, 1),
		Classes: make([]chart.Points, len(classes)+1), Marked: chart.Points{Name: disputedName}}
	for i, d := range v.documents {
		points := &s.Classes[len(classes)]
		if class := slices.Index(classes, d.Label); i >= v.known {
			points = &s.Marked
		} else if class >= 0 {
			points = &s.Classes[class]
			points.Name = d.Label
		}
		points.X, points.Y = append(points.X, components[0].Scores[i]), append(points.Y, components[1].Scores[i])
		if len(v.documents) <= chart.MaxLabels || i >= v.known {
			points.Labels = append(points.Labels, d.ID)
		}
	}
	return s
}

// heaviest returns the features that weigh most in each direction of the plane.
func heaviest(x, y []float64) (columns []int) {
	const directions, inEach = 16, 3
	order, taken := matrix.Range(len(x)), map[int]int{}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(math.Hypot(x[b], y[b]), math.Hypot(x[a], y[a])) })
	for _, j := range order {
		direction := int(directions * (math.Atan2(y[j], x[j]) + math.Pi) / (2 * math.Pi))
		if taken[direction]++; taken[direction] <= inEach {
			columns = append(columns, j)
		}
	}
	return columns
}

func (v *analyser) drawComponents(components []matrix.Component) error {
	var points chart.Points
	for _, column := range heaviest(components[0].Loadings, components[1].Loadings) {
		points.X, points.Y = append(points.X, components[0].Loadings[column]), append(points.Y, components[1].Loadings[column])
		points.Labels = append(points.Labels, v.features[column])
	}
	title := v.title(len(v.features), "")
	loadings := chart.Scatter{Title: title, XLabel: "loading on component 1", YLabel: "loading on component 2", Classes: []chart.Points{points}}
	return cmp.Or(
		v.draw("pca", results.Slug("pca", v.Corpus.Name, v.Set), "The texts on the first two principal components of their z-scores.",
			v.scatter(title, "component", components)),
		v.draw("pca", results.Slug("loadings", v.Corpus.Name, v.Set), "The features that weigh most in each direction of the first two principal components. "+
			"A text lies in the direction of the features that it favours.", loadings))
}
