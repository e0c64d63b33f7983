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

func (t *Trainer) centres(rows []int) centres {
	c, strata := centres{strata: map[string]corpus.Value{}, all: t.centre(rows)}, map[string][]int{}
	for _, row := range rows {
		if stratum := t.Documents[row].Stratum; stratum != "" {
			strata[stratum] = append(strata[stratum], row)
		}
	}
	for stratum, own := range strata {
		c.strata[stratum] = t.centre(own)
	}
	return c
}

func (t *Trainer) centre(rows []int) corpus.Value {
	values, units := make([]corpus.Value, len(rows)), map[string]bool{}
	for i, row := range rows {
		values[i] = *t.Documents[row].Value
		if len(units) < prediction.ManyUnits {
			units[t.Documents[row].Unit] = true
		}
	}
	return prediction.Centre(t.Target, values, len(units))
}

func (c centres) of(stratum string) corpus.Value {
	if centre, trained := c.strata[stratum]; trained {
		return centre
	}
	return c.all
}
