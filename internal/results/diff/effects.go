package diff

import (
	"math"
	"slices"

	"github.com/isogloss/isogloss/pkg/results"
)

// effects is the strongest items of a list.
type effects struct {
	kept   []results.Effect
	byItem map[string]results.Effect
	// of counts all the list's items.
	of int
}

// effects returns the lists of the file's folder, under keys without a metric.
func (f file) effects() (map[Key]*effects, error) {
	lists := map[Key]*effects{}
	return lists, results.Effects.Each(f, func(row results.EffectRow) error {
		if !(row.Error > 0 && row.Freedom > 0) {
			return nil
		}
		key := f.base.of(row.Condition, "").and(row.List)
		if lists[key] == nil {
			lists[key] = &effects{byItem: map[string]results.Effect{}}
		}
		list := lists[key]
		list.kept, list.byItem[row.Item], list.of = append(list.kept, row.Effect), row.Effect, max(list.of, row.Of, len(list.kept)+1)
		return nil
	})
}

// test asks whether any item differs by more than two samples would. It corrects for all
// the items of a list, since those that were kept are the luckiest of them.
func (e *effects) test(other *effects, r relation) float64 {
	return min(1, float64(max(e.of, other.of))*min(e.surest(other, r), other.surest(e, r)))
}

// surest returns the least p-value of the differences between the kept items and the other list's.
func (e *effects) surest(other *effects, r relation) float64 {
	least, ratio, bound := 1.0, e.errorRatio(other), other.weakest()
	for _, own := range e.kept {
		twin, kept := other.byItem[own.Item]
		if !kept && own.Rare && !r.options {
			continue
		}
		if !kept { // it is at best as strong as the weakest that was
			twin = results.Effect{Error: own.Error * ratio, Freedom: min(own.Freedom, other.kept[0].Freedom)}
			twin.Value = math.Copysign(min(math.Abs(own.Value), bound*twin.Error), own.Value)
		}
		// Student's t is slow, and its p-value never below the normal one.
		deviate := math.Abs(twin.Value-own.Value) / math.Hypot(twin.Error, own.Error)
		if math.Erfc(deviate/math.Sqrt2) < min(least, 1/float64(max(e.of, other.of))) {
			least = min(least, twin.Estimate().Minus(own.Estimate()).P())
		}
	}
	return least
}

// weakest returns the strength that no item reaches which was not kept.
func (e *effects) weakest() float64 {
	if len(e.kept) == e.of {
		return 0
	}
	return e.kept[len(e.kept)-1].Strength()
}

// errorRatio says how many times larger the other list's standard errors tend to be.
func (e *effects) errorRatio(other *effects) float64 {
	ratios := []float64{1}
	for _, own := range e.kept {
		if twin, kept := other.byItem[own.Item]; kept {
			ratios = append(ratios, twin.Error/own.Error)
		}
	}
	slices.Sort(ratios)
	return ratios[len(ratios)/2]
}

// number returns the evidence for a number, or nil.
func (e *effects) number(metric string) evidence {
	if e == nil || e.byItem[metric].Error == 0 {
		return nil
	}
	return estimate{e.byItem[metric].Estimate(), acrossUnits}
}
