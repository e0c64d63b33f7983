package design

import (
	"slices"
	"sync"

	"github.com/isogloss/isogloss/pkg/corpus"
)

// WithoutCovariates returns the design in which all texts are of one stratum.
func (d *Design) WithoutCovariates() *Design {
	if len(d.texts) == 0 || d.texts[0].Stratum == "" {
		return d
	}
	pooled, copies := *d, make([]corpus.Text, len(d.texts))
	pooled.texts, pooled.assignments = slices.Clone(d.texts), &sync.Map{}
	for i := range copies {
		copies[i] = *d.texts[i].Text
		copies[i].Stratum, pooled.texts[i].Text = "", &copies[i]
	}
	return &pooled
}
