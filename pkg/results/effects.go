package results

import (
	"cmp"
	"math"
	"slices"

	"github.com/isogloss/isogloss/internal/lists"
	"github.com/isogloss/isogloss/pkg/stats"
)

// Effects says how much the items of a folder's ranking, or its numbers, vary with the
// sample of texts. That lets another sample be told from a change.
var Effects = Sheet[EffectRow]{Name: "effects.csv.gz", Declaration: Declaration{Role: RoleEffects}}

// KeptEffects is the number of items that Strongest keeps of a list.
const KeptEffects = 200

// Effect is a quantity that is 0 where there is nothing to find, such as a weight.
type Effect struct {
	// Item is a word or a feature, or the metric of a number.
	Item  string
	Value float64 `column:"effect" digits:"5"`
	// Error is the standard error, which has so many degrees of Freedom.
	Error   float64 `column:"se" digits:"3"`
	Freedom float64 `digits:"3"`
	// Rare marks an item that another sample may well leave out of its vocabulary.
	Rare bool
}

// EffectRow is an effect in a list.
type EffectRow struct {
	Condition
	// List joins, with ", ", what other columns name the list in its ranking, or the row of numbers.
	List string
	Effect
	// Of counts the list's items, with those that were not kept.
	Of int
}

// NewEffect returns an effect with the given noise.
func NewEffect(item string, value float64, noise stats.Noise) Effect {
	return Effect{Item: item, Value: value, Error: math.Sqrt(noise.Variance), Freedom: noise.Freedom}
}

// Estimate returns the effect with its interval.
func (e Effect) Estimate() stats.Estimate {
	return stats.Known(e.Value, stats.Noise{Variance: e.Error * e.Error, Freedom: e.Freedom})
}

// Strength is the effect's distance from 0, in standard errors.
func (e Effect) Strength() float64 { return math.Abs(e.Value) / e.Error }

// Strongest returns the rows to keep of a list, strongest first. It reorders the effects,
// and leaves out those without a standard error.
func Strongest(c Condition, list string, effects []Effect) []EffectRow {
	effects = slices.DeleteFunc(effects, func(e Effect) bool { return !(e.Error > 0) || math.IsNaN(e.Value) })
	byItem := func(a, b int) int { return cmp.Compare(effects[a].Item, effects[b].Item) }
	strongest := stats.Highest(lists.Map(effects, Effect.Strength), KeptEffects, byItem)
	return lists.Map(strongest, func(i int) EffectRow { return EffectRow{c, list, effects[i], len(effects)} })
}

// MarkRare marks the rarer half of some effects, given the frequency of each.
func MarkRare(effects []Effect, frequencies []float64) {
	if len(effects) == 0 {
		return
	}
	median := stats.Nth(slices.Clone(frequencies), len(frequencies)/2)
	for i := range effects {
		effects[i].Rare = frequencies[i] < median
	}
}
