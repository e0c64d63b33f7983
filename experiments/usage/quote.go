package usage

import (
	"context"

	"github.com/isogloss/isogloss/internal/corpus/concordance"
	"github.com/isogloss/isogloss/internal/lists"
	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/table"
)

const quotedLines = 2

// addConcordances quotes each shown word in its variety, and its neighbour in the other.
func (x *experiment) addConcordances(ctx context.Context, output *results.Output, compared []outcome) error {
	if !x.quotations {
		return nil
	}
	shown := table.New("corpus", "classes", "variety", "text", "before", "word", "after")
	for _, own := range lists.Runs(compared, func(o *outcome) string { return o.corpus.Name }) {
		source := own[0].corpus
		var queries []concordance.Query
		var classes []string
		for _, o := range own {
			for _, query := range o.queries() {
				queries, classes = append(queries, query), append(classes, o.classes.String())
			}
		}
		c, err := source.Load(ctx)
		if err != nil {
			return err
		}
		for q, result := range concordance.Search(c, concordance.Words(c.Tokenizer()), queries, quotedLines) {
			for _, line := range result.Lines {
				shown.Add(source.Title(), classes[q], line.Label, line.ID, line.Left, line.Match, line.Right)
			}
		}
	}
	if len(shown.Rows) > 0 {
		output.AddTable("concordance", "The words above, unless they were tested and are not significant: "+
			"each in its own variety, then its neighbour in the other. The lines are a random sample.", shown)
	}
	return nil
}

func (o outcome) queries() []concordance.Query {
	var queries []concordance.Query
	for _, f := range o.shown() {
		for i, word := range []string{f.Word, f.Neighbour} {
			if v := o.sides[f.Side^i]; !(f.Q > o.FDR) && !v.isRest() {
				queries = append(queries, concordance.Query{Label: v.Label, Items: []string{word}})
			}
		}
	}
	return queries
}
