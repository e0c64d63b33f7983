package crossval

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/isogloss/isogloss/internal/learn/prediction"
	"github.com/isogloss/isogloss/pkg/chart"
	"github.com/isogloss/isogloss/pkg/corpus"
	"github.com/isogloss/isogloss/pkg/design"
	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/table"
)

// What a document has in place of a field's value.
const mixed, missing = "(mixed)", "(none)"

// checkBy refuses a field that a tested corpus lacks.
func (p *Planner) checkBy() error {
	tested := p.Trained
	if p.testOn != nil {
		tested = append(tested[:0:0], p.testOn)
	}
	for _, c := range tested {
		for i, field := range p.Options.By {
			if !slices.Contains(c.Root().Fields, field) {
				return p.Node.At("by").Item(i).Unknown("field of corpus "+c.Name, field, c.Root().Fields)
			}
		}
	}
	return nil
}

// part is the scores of the documents that have one value of a field.
type part struct {
	level     string
	documents int
	scores    []prediction.Score
}

// AddBreakdown scores the predictions anew for each value of the fields that the key by names.
func (g *Gatherer) AddBreakdown(ctx context.Context) error {
	if g.options.By == nil {
		return nil
	}
	file, widest := Keyed("field", "level", "metric", "mean", "low", "high", "documents", "units"), Widest(g.Outcomes)
	for _, field := range g.options.By {
		var shown [][]part
		for _, o := range g.Outcomes {
			parts, err := o.breakDown(ctx, field)
			if err != nil {
				return err
			}
			for _, p := range parts {
				for _, s := range p.scores {
					file.Add(o.Row(field, p.level, s.Metric, s.Value, s.Low, s.High, p.documents, s.Units())...)
				}
			}
			if slices.Contains(widest, o) {
				shown = append(shown, parts)
			}
		}
		if err := g.showBreakdown(field, widest, shown); err != nil {
			return err
		}
	}
	g.AddDerived("by.csv", file, results.Columns{Keys: results.Keyed("field", "level", "metric"), Value: "mean", Interval: results.LowHigh})
	return nil
}

func (o *Outcome) breakDown(ctx context.Context, field string) (parts []part, err error) {
	texts, err := o.Family.Members[0].Load(ctx)
	if err != nil {
		return nil, err
	}
	values, byLevel := sentenceValues(texts, field), map[string][]prediction.Record{}
	for _, run := range o.Runs {
		layout, err := o.Family.Layout(ctx, o.Target, o.Protocol, run.Records[0].Seed)
		if err != nil {
			return nil, err
		}
		levels := make(map[string]string, len(layout.Documents))
		for _, d := range layout.Documents {
			levels[d.ID] = levelOf(d, values)
		}
		for _, r := range run.Records {
			byLevel[levels[r.Document]] = append(byLevel[levels[r.Document]], r)
		}
	}
	for _, level := range slices.Sorted(maps.Keys(byLevel)) {
		cell := o.Record
		cell.Records = byLevel[level]
		parts = append(parts, part{level, len(cell.Runs()[0]), cell.Scores()})
	}
	return parts, ctx.Err()
}

func sentenceValues(c *corpus.Corpus, field string) (values []string) {
	for _, text := range c.Compared() {
		values = append(values, slices.Repeat([]string{cmp.Or(text.Field(field), missing)}, len(text.Sentences))...)
	}
	return values
}

func levelOf(d design.Document, values []string) string {
	if len(d.Sentences) == 0 {
		return missing
	}
	first := values[d.Sentences[0]]
	if slices.ContainsFunc(d.Sentences, func(sentence int32) bool { return values[sentence] != first }) {
		return mixed
	}
	return first
}

// showBreakdown shows classes by their accuracy, since a level may well lack some of them.
func (g *Gatherer) showBreakdown(field string, outcomes []*Outcome, parts [][]part) error {
	at := 1
	if outcomes[0].Target.Numeric() {
		at = 0
	}
	metric := results.MetricTitle(outcomes[0].Scores[at].Metric)
	t, figure := table.New("corpus", "features", field, "documents", metric, "low", "high"), chart.Grid{}
	for i, o := range outcomes {
		if len(parts[i]) > MostDrawn {
			g.Note(fmt.Sprintf("The field %s has %d values, too many to show; by.csv has the scores of all.", field, len(parts[i])))
			continue
		}
		panel, s := chart.Dots{Title: o.Heading(g.MethodHeading(o)), Label: metric, Horizontal: true}, chart.Series{}
		for _, p := range parts[i] {
			e := p.scores[at]
			t.Add(o.CorpusName(), g.Method(o), p.level, p.documents, table.Fixed(e.Value, 3), table.Fixed(e.Low, 3), table.Fixed(e.High, 3))
			panel.Categories = append(panel.Categories, p.level)
			s.Values, s.Low, s.High = append(s.Values, e.Value), append(s.Low, e.Low), append(s.High, e.High)
		}
		panel.Series, panel.References = []chart.Series{s}, []chart.Reference{{Label: "all documents", Value: o.Scores[at].Value}}
		figure.Panels = append(figure.Panels, panel)
	}
	if t.Rows == nil {
		return nil
	}
	name, caption := results.Slug("by", field), fmt.Sprintf("The %s for each %s, %s. %s", metric, field, g.Tested(), IntervalMeaning)
	g.AddTable(name, caption, t)
	return g.AddFigure(name, caption, figure)
}
