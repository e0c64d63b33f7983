package train

import (
	"github.com/isogloss/isogloss/internal/learn/prediction"
	"github.com/isogloss/isogloss/pkg/corpus"
)

// centres is a model without features. It knows the covariates, so that features get no credit for what those tell.
type centres struct {
	strata map[string]corpus.Value
	all    corpus.Value
}

func (t *Trainer) centres(rows []int, values []corpus.Value) centres {
	c, strata := centres{strata: map[string]corpus.Value{}, all: prediction.Centre(values)}, map[string][]corpus.Value{}
	for i, row := range rows {
		if stratum := t.Documents[row].Stratum; stratum != "" {
			strata[stratum] = append(strata[stratum], values[i])
		}
	}
	for stratum, own := range strata {
		c.strata[stratum] = prediction.Centre(own)
	}
	return c
}

func (c centres) of(stratum string) corpus.Value {
	if centre, trained := c.strata[stratum]; trained {
		return centre
	}
	return c.all
}
