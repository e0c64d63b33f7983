package files

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/isogloss/isogloss/internal/text/quantity"
	"github.com/isogloss/isogloss/pkg/corpus"
)

// assign chooses among the records, and gives them what the options ask of their fields.
func (r *reading) assign() error {
	if len(r.records) == 0 {
		return nil
	}
	for _, t := range r.tables {
		if err := r.join(t); err != nil {
			return err
		}
	}
	if r.Label == "" {
		r.Label = r.usualLabel()
	}
	if r.Group == "" && r.hasGroupField() {
		r.Group = groupKey
	}
	if r.groupGiven = r.Group != ""; !r.groupGiven && !r.isTable() && r.Pair == "" {
		r.Group = r.booksOfChapters()
	}
	for _, step := range []func() error{r.checkFields, r.checkMetadata, r.choose, r.assignLabels, r.assignGroups, r.assignNumbers,
		r.assignPlaces, r.assignPairs, r.assignStrata} {
		if err := step(); err != nil {
			return err
		}
	}
	return nil
}

// labelFields are the default label, the first that all documents have.
func labelFields() []string {
	return []string{folderField, "label", "class", "variety", "dialect", "author"}
}

// measured reports whether the texts have a number or a place, and so need no label.
func (o *Options) measured() bool { return o.Number != "" || o.Place != nil }

func (r *reading) usualLabel() string {
	switch {
	case r.measured() && !r.any("label"):
		return noField
	case r.measured() || r.isTable() || r.lists("label"):
		return "label"
	}
	for _, name := range labelFields() {
		if r.all(name) {
			return name
		}
	}
	return "1"
}

// lack marks a text to be left out, unless it already is.
func (rec *record) lack(what string) { rec.lacks = cmp.Or(rec.lacks, what) }

func (r *reading) assignLabels() error {
	labels, err := r.levels(Binned{Field: r.Label, Bins: r.Bins, Names: r.BinNames})
	for i, label := range labels {
		if r.records[i].label = label; strings.TrimSpace(label) == "" && r.Label != noField {
			r.records[i].lack("label")
		}
	}
	return err
}

// noteNumericLabels points to `number` where the classes are many numbers or dates.
func (r *reading) noteNumericLabels(labels factor) {
	const mostClasses = 12
	if len(labels.levels) <= mostClasses || r.Number != "" {
		return
	}
	notation := quantity.NotationOf(r.Label, labels.levels)
	if !slices.ContainsFunc(labels.levels, func(label string) bool { _, err := notation.Parse(label); return err != nil }) {
		r.notes = append(r.notes, fmt.Sprintf("The labels are %d different numbers or dates, "+
			"each a class of its own in no order. If they measure "+
			"something, write `number: %s` for the kinds regress and trend, or make classes of them with `bins`", len(labels.levels), r.Label))
	}
}

func (r *reading) assignNumbers() error {
	if r.Number == "" {
		return nil
	}
	values, err := r.quantities(r.Number)
	inYears := slices.ContainsFunc(values, quantity.Value.IsDate)
	for i, value := range values {
		switch rec := &r.records[i]; {
		case value == nil:
			rec.lack(r.Number)
		case inYears:
			rec.value.Number = value.Years()
		default:
			rec.value.Number = value[0]
		}
	}
	r.noteOutliers()
	return err
}

// noteOutliers points to numbers so far from the rest that one of them would decide a regression.
func (r *reading) noteOutliers() {
	const fewest, farthest = 5, 10 // different numbers, and interquartile ranges of those
	firsts := map[float64]*record{}
	for i := range slices.Backward(r.records) {
		if rec := &r.records[i]; rec.lacks == "" {
			firsts[rec.value.Number] = rec
		}
	}
	numbers := slices.Sorted(maps.Keys(firsts))
	if len(numbers) < fewest {
		return
	}
	low, high := numbers[len(numbers)/4], numbers[len(numbers)-1-len(numbers)/4]
	var far []string
	for _, number := range numbers {
		if max(low-number, number-high) > farthest*(high-low) {
			far = append(far, fmt.Sprintf("%s (%s)", strconv.FormatFloat(number, 'f', -1, 64), firsts[number].place()))
		}
	}
	if far != nil {
		r.notes = append(r.notes, fmt.Sprintf("Some values of %s lie so far from the rest that they will decide regress and trend: %s. "+
			"Correct a slip, and leave an unknown value empty", r.Number, corpus.Some(far)))
	}
}

// assignStrata joins each text's levels of the covariates.
func (r *reading) assignStrata() error {
	for n, covariate := range r.Covariates {
		if r.isOneOf(covariate.Field, r.Label) && slices.Equal(covariate.Bins, r.Bins) || r.isOneOf(covariate.Field, r.Number) {
			return fmt.Errorf("%s is what the study asks about, so it cannot be held constant; remove it from `covariates`", covariate.Field)
		}
		levels, err := r.levels(covariate)
		if err != nil {
			return err
		}
		f := r.factor("Values of "+covariate.Field, levels)
		for i := range r.records {
			rec := &r.records[i]
			if f.level(i) == "" {
				rec.lack(covariate.Field)
			}
			if n > 0 {
				rec.stratum += " / "
			}
			rec.stratum += f.level(i)
		}
	}
	return nil
}
