package prediction

import (
	"math"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/internal/lists"
	"github.com/isogloss/isogloss/pkg/corpus"
	"github.com/isogloss/isogloss/pkg/design"
	"github.com/isogloss/isogloss/pkg/stats"
	"github.com/isogloss/isogloss/pkg/text/token"
)

// ChanceP is the test against chance, for any target: that the predictions rise with the truth.
//
// Places have a second test, since far towns that share a dialect make no slope across the map: that the predictions fall on
// the true side of a split of the regions. The two share the level, by Bonferroni's inequality.
func (c Cell) ChanceP() float64 {
	const slopeShare = 0.8
	p := c.association().PAbove()
	if c.Target != design.Place || math.IsNaN(p) {
		return p
	}
	return min(1, p/slopeShare, c.splitP()/(1-slopeShare))
}

// association estimates the slope of the predictions on the truth.
func (c Cell) association() stats.Estimate {
	truth, predicted := c.vectors()
	slope := func(records []Record) stats.Estimate {
		return stats.Association(c.observe(records, truth, predicted, func(r *Record) string { return r.Stratum }), c.validation(records))
	}
	if !slices.ContainsFunc(c.Records, func(r Record) bool { return r.Pooled }) {
		return slope(c.Records)
	}
	// Each seed pools the same texts under other names, which are no further evidence.
	seeds := lists.Map(chunks(c.Records, func(a, b *Record) bool { return a.Seed == b.Seed }), slope)
	return stats.Average(seeds...)
}

// observe compares what [design.Null] would permute: units within a stratum, and the documents of a unit where
// that holds several classes, as a pair does.
func (c Cell) observe(records []Record, truth, predicted func(*Record) []stats.Term, stratum func(*Record) string) []stats.Observation {
	units := Cell{Records: records}.numberUnits(len(c.Records) / max(1, len(c.Runs())))
	documents, all := numberDocuments(records, units)
	observations, room := make([]stats.Observation, len(all)), make([]stats.Term, len(records))
	var strata token.Index
	for i, d := range all {
		r := &records[d.first]
		observations[i] = stats.Observation{Unit: int(units.of[d.first]), Stratum: int(strata.ID(stratum(r))), Truth: truth(r)}
		observations[i].Predicted, room = room[:0:d.votes], room[d.votes:]
	}
	for i, document := range documents {
		o := &observations[document]
		for _, term := range predicted(&records[i]) {
			o.Predicted = append(o.Predicted, stats.Term{Index: term.Index, Value: term.Value / float64(all[document].votes)})
		}
	}
	if !c.Target.Numeric() && len(units.names) < len(all) {
		separateMixed(observations, all, records, len(strata.Strings))
	}
	return observations
}

func (c Cell) validation(records []Record) stats.Validation {
	if !slices.ContainsFunc(records, func(r Record) bool { return r.Fold != records[0].Fold }) {
		return stats.Holdout
	}
	folds, mixed := chunks(records, func(a, b *Record) bool { return a.Seed == b.Seed && a.Sample == b.Sample && a.Fold == b.Fold }), 0
	for _, fold := range folds {
		if slices.ContainsFunc(fold, func(r Record) bool { return r.Unit != fold[0].Unit || r.Label != fold[0].Label }) {
			mixed++
		}
	}
	if c.Given || 2*mixed > len(folds) {
		return stats.CrossValidation
	}
	return stats.LeaveUnitOut
}

// document has its first record, and its number of them. It is alone unless its unit has others.
type document struct {
	first, votes int32
	alone        bool
}

// numberDocuments returns each record's place among the documents. Two versions of an item may be
// the same text, so the truth and the unit are part of a document's name.
func numberDocuments(records []Record, units *units) (places []int32, all []document) {
	type name struct {
		document, label string
		unit            int32
	}
	places, all = make([]int32, len(records)), make([]document, 0, len(units.names))
	// Most units have but one, which needs no name.
	leading, others := make([]int32, 0, len(units.names)), map[name]int32{}
	for i, unit := range units.of {
		r, next := &records[i], int32(len(all))
		if int(unit) == len(leading) {
			leading, all = append(leading, next), append(all, document{first: int32(i), alone: true})
		}
		places[i] = leading[unit]
		if lead := &all[leading[unit]]; records[lead.first].Document != r.Document || records[lead.first].Label != r.Label {
			lead.alone = false
			key := name{r.Document, r.Label, unit}
			if _, met := others[key]; !met {
				others[key], all = next, append(all, document{first: int32(i)})
			}
			places[i] = others[key]
		}
		all[places[i]].votes++
	}
	return places, all
}

// separateMixed gives a stratum of its own to each unit that has several classes in one.
func separateMixed(observations []stats.Observation, documents []document, records []Record, strata int) {
	labels, own := map[[2]int]string{}, map[[2]int]int{}
	for i, o := range observations {
		if documents[i].alone {
			continue
		}
		block, label := [2]int{o.Unit, o.Stratum}, records[documents[i].first].Label
		if first, met := labels[block]; !met {
			labels[block] = label
		} else if first != label && own[block] == 0 {
			own[block] = strata + len(own)
		}
	}
	for i, o := range observations {
		if stratum, mixed := own[[2]int{o.Unit, o.Stratum}]; mixed {
			observations[i].Stratum = stratum
		}
	}
}

// vectors returns how a record's truth and prediction become vectors.
func (c Cell) vectors() (truth, predicted func(*Record) []stats.Term) {
	if c.Target.Numeric() {
		vector := func(value corpus.Value) []stats.Term { return offset(c.Target, c.Records[0].Numeric.True, value) }
		return func(r *Record) []stats.Term { return vector(r.Numeric.True) },
			func(r *Record) []stats.Term { return vector(r.Numeric.Predicted) }
	}
	var classes token.Index
	known := map[string][]stats.Term{}
	vector := func(label string) []stats.Term {
		terms, met := known[label]
		if met {
			return terms
		}
		names := []string{label}
		if c.Target == design.MultiLabel {
			names = strings.Split(label, Separator)
		}
		for _, name := range names {
			terms = append(terms, stats.Term{Index: int(classes.ID(name)), Value: 1})
		}
		known[label] = terms
		return terms
	}
	return func(r *Record) []stats.Term { return vector(r.Label) }, func(r *Record) []stats.Term { return vector(r.Predicted) }
}

// offset measures from an origin among the values, so that years lose no digits in sums of squares and places lie on a plane.
func offset(target design.Target, origin, value corpus.Value) []stats.Term {
	if target == design.Number {
		return []stats.Term{{Value: value.Number - origin.Number}}
	}
	north := value.Place.Latitude - origin.Place.Latitude
	east := math.Remainder(value.Place.Longitude-origin.Place.Longitude, 360) * math.Cos(origin.Place.Latitude*math.Pi/180)
	return []stats.Term{{Index: 0, Value: north}, {Index: 1, Value: east}}
}
