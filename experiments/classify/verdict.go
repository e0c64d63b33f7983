package classify

import (
	"cmp"
	"maps"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/isogloss/isogloss/pkg/learn/delta"
	"github.com/isogloss/isogloss/pkg/learn/matrix"
	"github.com/isogloss/isogloss/pkg/stats"
	"github.com/isogloss/isogloss/pkg/study/model"
	"github.com/isogloss/isogloss/pkg/study/train"
)

// verdict ranks the classes of one text. It is empty if the text has none of the features.
type verdict struct {
	Labels        []string
	Probabilities []float64
	// Evidence names the features that did most for the first label against the second.
	Evidence []string
}

// hearing sums what several models say of a text's documents.
type hearing struct {
	scores    []float64
	documents int
	features  map[string]*testimony
}

// testimony sums a feature's part in each class's score, and how far the text's value lies
// above the training documents' mean.
type testimony struct {
	parts  []float64
	excess float64
}

// hear takes in a stretch of a fit's test documents.
func (h *hearing) hear(fit *train.Fitted, from, to int) {
	explainer, explains := fit.Classifier.(model.Explainer)
	var usual []float64
	if explains {
		usual = delta.Profiles(fit.Train.Features, make([]int, len(fit.Train.Features.Rows)), 1)[0]
	}
	if h.scores == nil {
		h.scores, h.features = make([]float64, len(fit.Scores[from])), map[string]*testimony{}
	}
	for i := from; i < to; i++ {
		if fit.Blank(i) {
			continue
		}
		floats.Add(h.scores, fit.Scores[i])
		if h.documents++; explains {
			h.explain(explainer, fit.Names, floats.SubTo(make([]float64, len(usual)), fit.Test.Features.Dense(i), usual))
		}
	}
}

// explain takes a document less the usual one, since what all documents have decides nothing.
func (h *hearing) explain(explainer model.Explainer, names []string, excess []float64) {
	for class := range h.scores {
		for column, part := range explainer.Evidence(excess, class) {
			t := h.features[names[column]]
			if t == nil {
				t = &testimony{parts: make([]float64, len(h.scores))}
				h.features[names[column]] = t
			}
			t.parts[class] += part
			t.excess += excess[column]
		}
	}
}

func (h *hearing) verdict(classes []string, sharpness float64) (v verdict) {
	const mostNamed = 5
	if h.documents == 0 {
		return v
	}
	order, probabilities := matrix.Range(len(classes)), stats.Softmax(h.scores, sharpness/float64(h.documents))
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(h.scores[b], h.scores[a]) })
	for _, class := range order {
		v.Labels, v.Probabilities = append(v.Labels, classes[class]), append(v.Probabilities, probabilities[class])
	}
	lead := func(name string) float64 { return h.features[name].parts[order[0]] - h.features[name].parts[order[1]] }
	names := slices.SortedFunc(maps.Keys(h.features), func(a, b string) int { return cmp.Or(cmp.Compare(lead(b), lead(a)), cmp.Compare(a, b)) })
	for _, name := range names[:min(len(names), mostNamed)] {
		if lead(name) > 0 {
			v.Evidence = append(v.Evidence, name+map[bool]string{true: " (more)", false: " (less)"}[h.features[name].excess > 0])
		}
	}
	return v
}
