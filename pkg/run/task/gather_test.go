package task

import (
	"context"
	"slices"
	"testing"
)

func first(values []int) (int, error) { return values[0], nil }

// Its key would otherwise miss a change to the code that combines.
func TestAGatheringTaskHasTheCodeOfItsFunctionAndNeedsItsParts(t *testing.T) {
	one := func(context.Context) (int, error) { return 1, nil }
	other, part := New(Definition{}, one), New(Definition{}, one)
	gathered := Gather(Definition{Needs: All(other)}, []Of[int]{part}, first)
	if gathered.Function != nameOf(first) || !slices.Equal(gathered.Needs, All(other, part)) {
		t.Errorf("got the function %s and the needs %v", gathered.Function, gathered.Needs)
	}
}
