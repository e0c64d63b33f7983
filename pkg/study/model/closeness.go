package model

import (
	"context"
	"math/rand/v2"

	"github.com/paulmach/orb"

	"github.com/isogloss/isogloss/internal/learn/spatial"
	"github.com/isogloss/isogloss/internal/lists"
	"github.com/isogloss/isogloss/pkg/corpus"
)

// Closeness is the kind of model that predicts a place where a spec names none.
const Closeness = "closeness"

type closenessLearner spatial.Settings

func decodeCloseness(d *Declaration) (Learner, error) {
	learner := &closenessLearner{Alpha: 1, Scale: 0.4, Prior: 0.6}
	return learner, d.Decode(learner)
}

func (l *closenessLearner) Fit(ctx context.Context, training Documents, y Targets, _ *rand.Rand) (Predictor, error) {
	places := lists.Map(y.Values, func(value corpus.Value) orb.Point { return value.Place.Point() })
	locator, err := spatial.Locate(ctx, training.Features, places, spatial.Settings(*l))
	return closenessPredictor{locator}, err
}

type closenessPredictor struct{ *spatial.Locator }

func (p closenessPredictor) Scores(documents Documents) (scores [][]float64) {
	return lists.Map(p.Places(documents.Features), func(place orb.Point) []float64 { return []float64{place.Lat(), place.Lon()} })
}
