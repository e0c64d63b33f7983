package diff

import (
	"cmp"
	"math"
	"reflect"
)

// lineUp pairs cells by their keys, in the order of the first tree. A side that lacks one is nil.
func lineUp(a, b []*cell) (pairs [][2]*cell) {
	waiting := map[Key][]int{} // two files of one experiment may use the same key
	for i, c := range a {
		key := c.inAnyFormat()
		pairs, waiting[key] = append(pairs, [2]*cell{c}), append(waiting[key], i)
	}
	for _, c := range b {
		key := c.inAnyFormat()
		if at := waiting[key]; len(at) > 0 {
			pairs[at[0]][1], waiting[key] = c, at[1:]
		} else {
			pairs = append(pairs, [2]*cell{1: c})
		}
	}
	return pairs
}

// judge leaves the verdict open where it depends on the corrected p-value.
func judge(a, b *cell, r relation) Row {
	if a != nil && b != nil && (a.stated == nil || b.stated == nil) {
		a, b = cmp.Or(a.stated, a), cmp.Or(b.stated, b)
	}
	row := func(valueA, valueB float64, o outcome, verdict Verdict) Row {
		return Row{cmp.Or(a, b).Key, valueA, valueB, o.low, o.high, o.p, math.NaN(), o.basis, verdict}
	}
	switch {
	case a == nil:
		return row(math.NaN(), b.value, without("only in B"), Missing)
	case b == nil:
		return row(a.value, math.NaN(), without("only in A"), Missing)
	case a.fingerprint == b.fingerprint:
		zero := a.value - b.value // NaN for a file
		return row(a.value, b.value, outcome{zero, zero, 1, ""}, Same)
	}
	value, o := b.value, without(untested)
	alike := a.evidence != nil && reflect.TypeOf(a.evidence) == reflect.TypeOf(b.evidence)
	if list, ranked := a.evidence.(*ranking); ranked && alike {
		value = overlap(list.top, b.evidence.(*ranking).top)
	}
	switch equal := !r.seeds && !r.other(); {
	case equal && r.machine && withinRounding(a, b):
		return row(a.value, value, without(otherMachine), Rounding)
	case equal && r.machine && alike:
		// Stochastic gradient descent blows rounding up, though to no more than another seed does.
		r.seeds = true
		o = a.evidence.against(b.evidence, r)
	case equal:
		o = without(exact)
	case alike:
		o = a.evidence.against(b.evidence, r)
	}
	switch {
	case !math.IsNaN(o.p):
		return row(a.value, value, o, "")
	case o.basis == exact:
		return row(a.value, value, o, Changed)
	case r.options:
		return row(a.value, value, without(untested), Changed)
	case r.data:
		return row(a.value, value, without(untested), Unknown)
	}
	return row(a.value, value, without(untested), Noise)
}
