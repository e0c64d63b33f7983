package study

import (
	"context"

	"github.com/isogloss/isogloss/internal/run/memo"
	"github.com/isogloss/isogloss/pkg/design"
	"github.com/isogloss/isogloss/pkg/spec"
	"github.com/isogloss/isogloss/pkg/study/source"
)

// corpora is a spec's section of corpora, opened, with what their splits are made from.
type corpora struct {
	*source.Environment
	section *spec.Node
	designs memo.Map[string, *design.Design]
	layouts memo.Map[layoutKey, *design.Layout]
}

// openCorpora opens a section once, however many points of a sweep have it.
func (s *Study) openCorpora(ctx context.Context, section *spec.Node) (*corpora, error) {
	written, err := section.Resolved()
	if err != nil {
		return nil, err
	}
	return s.opened.Get(string(written), func() (*corpora, error) {
		environment := *s.Environment
		environment.Corpora = nil
		return &corpora{Environment: &environment, section: section, layouts: memo.Map[layoutKey, *design.Layout]{Keep: 1}},
			environment.Open(ctx, section, s.program.Sources)
	})
}
