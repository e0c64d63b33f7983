package classify

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/isogloss/isogloss/internal/study/crossval"
	"github.com/isogloss/isogloss/internal/study/train"
	"github.com/isogloss/isogloss/pkg/chart"
	"github.com/isogloss/isogloss/pkg/design"
	"github.com/isogloss/isogloss/pkg/learn/matrix"
	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/run/task"
	"github.com/isogloss/isogloss/pkg/spec"
	"github.com/isogloss/isogloss/pkg/stats/seed"
	"github.com/isogloss/isogloss/pkg/table"
)

// mostMapped is how many documents a map places; of more it takes a random sample.
const mostMapped = 1000

// documentMap is the task that places a corpus's documents on their first two principal
// components. It describes, and so sees all documents; no score depends on it.
type documentMap struct {
	*crossval.Condition
	placed task.Of[placement]
}

type placement struct {
	IDs, Labels []string
	Components  []matrix.Component
}

func (p *planner) addMap(c *crossval.Condition) {
	if !c.Vectorial() {
		return
	}
	classes, first := c.Corpus.Classes, p.options.Seeds[0] // a class of one text has no score, but it has a place
	if slices.ContainsFunc(p.Node.At("classes").Items(), (*spec.Node).IsList) {
		classes = nil
		for _, cell := range p.Cells {
			if cell.Condition == c {
				classes = append(classes, cell.Classes...)
			}
		}
		classes = slices.Compact(slices.Sorted(slices.Values(classes)))
	}
	definition := task.Definition{Name: fmt.Sprintf("%s: %s, %s, principal components", p.Name, c.Corpus.Name, c.Set),
		Params: []any{c, classes, first}, Needs: c.AllNeeds()}
	placed := task.New(definition, func(ctx context.Context) (placement, error) { return place(ctx, c, classes, first) })
	p.maps, p.Needs = append(p.maps, documentMap{c, placed}), append(p.Needs, placed.Task)
}

func place(ctx context.Context, c *crossval.Condition, classes []string, first int64) (out placement, err error) {
	layout, err := c.Family.Layout(ctx, c.Target, c.Protocol, first)
	if err != nil {
		return out, err
	}
	random := seed.Stream(first, "map")
	rows := slices.DeleteFunc(random.Perm(len(layout.Documents)), func(i int) bool { return !slices.Contains(classes, layout.Documents[i].Label) })
	rows = rows[:min(len(rows), mostMapped)]
	slices.Sort(rows)
	documents := layout.Documents
	if 3*len(rows) < 2*len(documents) { // counting so few anew is quicker than looking for their rarer features in all
		documents = make([]design.Document, len(rows))
		for i, row := range rows {
			documents[i], rows[i] = layout.Documents[row], i
		}
	}
	in, err := c.Trainer(documents, classes, first).Vectors(ctx, design.Split{Train: rows})
	if errors.Is(err, train.ErrNoFeatures) {
		return out, nil
	} else if err != nil || len(rows) < 3 || len(in.Names) < 2 {
		return out, err
	}
	for _, row := range rows {
		out.IDs, out.Labels = append(out.IDs, documents[row].ID), append(out.Labels, documents[row].Label)
	}
	out.Components = matrix.PrincipalComponents(in.Train.Features, 2, random)
	return out, nil
}

func (g *gatherer) addMaps(ctx context.Context, maps []documentMap) error {
	file, panels := table.New("corpus", "features", "document", "label", "pc1", "pc2"), map[string][]chart.Chart{}
	for _, m := range maps {
		placed, err := m.placed.Value(ctx)
		if err != nil {
			return err
		}
		for i, id := range placed.IDs {
			file.Add(m.Corpus.Name, m.Set, id, placed.Labels[i],
				table.Fixed(placed.Components[0].Scores[i], 4), table.Fixed(placed.Components[1].Scores[i], 4))
		}
		if placed.IDs != nil {
			panels[m.Set] = append(panels[m.Set], placed.scatter(m.Corpus.Heading()))
		}
	}
	if file.Rows != nil {
		g.AddCSV("pca.csv.gz", file)
	}
	for _, set := range g.options.Features {
		if panels[set] == nil {
			continue
		}
		caption := fmt.Sprintf("Documents (at most %d) on the first two principal components of %s.", mostMapped, g.Titles.Features[set])
		if err := g.AddFigure(results.Slug("pca", set), caption, chart.Grid{Title: g.Titles.Features[set], Panels: panels[set], Columns: min(len(panels[set]), 2)}); err != nil {
			return err
		}
	}
	return nil
}

func (p placement) scatter(title string) chart.Scatter {
	const mostNamed = 40
	axis := func(i int) string { return fmt.Sprintf("component %d (%.1f%%)", i+1, 100*p.Components[i].Share) }
	scatter := chart.Scatter{Title: title, XLabel: axis(0), YLabel: axis(1)}
	for _, label := range slices.Compact(slices.Sorted(slices.Values(p.Labels))) {
		points := chart.Points{Name: label}
		for i, id := range p.IDs {
			if p.Labels[i] != label {
				continue
			}
			points.X, points.Y = append(points.X, p.Components[0].Scores[i]), append(points.Y, p.Components[1].Scores[i])
			if len(p.IDs) <= mostNamed {
				points.Labels = append(points.Labels, id)
			}
		}
		scatter.Classes = append(scatter.Classes, points)
	}
	return scatter
}
