package study

import (
	"context"

	"github.com/isogloss/isogloss/internal/results/report"
	"github.com/isogloss/isogloss/pkg/results"
)

// addReport adds the methods' files and the report.
func (s *Study) addReport(ctx context.Context, tree *results.Tree) (err error) {
	var more report.Additions
	if more.Methods, err = s.methods(ctx, tree); err != nil {
		return err
	}
	if err := tree.Add(more.Methods.Files()...); err != nil {
		return err
	}
	for _, c := range s.claims {
		more.Trails = append(more.Trails, report.Trail{Published: c.Published(), Control: c.ControlExhibit(tree)})
	}
	page, err := report.Render(tree, more)
	if err != nil {
		return err
	}
	return tree.Add(results.File{Name: report.File, Data: page})
}
