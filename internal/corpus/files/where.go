package files

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/isogloss/isogloss/internal/text/quantity"
)

// Condition asks that a field have one of some values, or lie in a range.
type Condition struct {
	Field  string
	Values []string
	// From and To are numbers or dates, and belong to the range. Either may be empty.
	From, To string
}

// quantities reads a field that must hold numbers or dates. A text without it gets nil.
func (r *reading) quantities(field string) ([]quantity.Value, error) {
	cells := r.values(field)
	notation := quantity.NotationOf(field, cells)
	notation.Decimal = cmp.Or(map[string]byte{"point": '.', "comma": ','}[r.Decimal], notation.Decimal)
	values, known := make([]quantity.Value, len(cells)), map[string]quantity.Value{"": nil}
	for i, cell := range cells {
		value, met := known[cell]
		if !met {
			var err error
			if value, err = notation.Parse(cell); err != nil {
				return nil, r.records[i].fault(field, err)
			}
		}
		values[i], known[cell] = value, value
	}
	return values, nil
}

type side func(v, bound quantity.Value) (bool, error)

// beyond reports for each value whether it reaches or passes a bound, as the test has it.
func (r *reading) beyond(field string, values []quantity.Value, text string, test side) ([]bool, error) {
	answers := make([]bool, len(values))
	bound, err := quantity.Bound(text)
	if err != nil {
		return nil, err
	}
	if digits, plain := quantity.Plain(text); plain && !slices.ContainsFunc(values, quantity.Value.IsDate) {
		bound = digits // 19140728 is a date only among dates
	}
	for i, value := range values {
		if value == nil {
			continue
		}
		if answers[i], err = test(value, bound); err != nil {
			return nil, r.records[i].fault(field, fmt.Errorf("%.40q, beside the bound %s, %w", r.records[i].field(field), text, err))
		}
	}
	return answers, nil
}

// choose keeps the records that meet the conditions.
func (r *reading) choose() error {
	for _, c := range r.Where {
		values := r.values(c.Field)
		met, err := r.test(c, values)
		if err != nil {
			return err
		}
		example := ""
		r.drop(func(i int, _ *record) string {
			switch {
			case met[i]:
				return ""
			case values[i] == "":
				return "Texts left out for having no " + c.Field
			}
			example = values[i]
			return "Texts left out by `where` for their " + c.Field
		})
		if len(r.records) == 0 {
			return fmt.Errorf("`where` leaves no text once it asks for the %s, which has values such as %q", c.Field, example)
		}
	}
	return nil
}

// among reports for each cell whether it has one of a condition's values.
func (r *reading) among(c Condition, cells []string) []bool {
	fold := FoldValue
	if r.MatchCase {
		fold = func(value string) string { return value }
	}
	found, met := make(map[string]bool, len(c.Values)), make([]bool, len(cells))
	for _, wanted := range c.Values {
		found[fold(wanted)] = false
	}
	for i, cell := range cells {
		cell = fold(cell)
		if _, met[i] = found[cell]; met[i] {
			found[cell] = true
		}
	}
	for _, wanted := range c.Values {
		if !found[fold(wanted)] {
			r.losses.Add("Values in `where` that no text has", fmt.Sprintf("%s %q", c.Field, wanted))
		}
	}
	return met
}

func (r *reading) test(c Condition, cells []string) ([]bool, error) {
	if c.Values != nil {
		return r.among(c, cells), nil
	}
	met := make([]bool, len(cells))
	values, err := r.quantities(c.Field)
	var reached, passed []bool
	if err == nil && c.From != "" {
		reached, err = r.beyond(c.Field, values, c.From, quantity.Value.Reaches)
	}
	if err == nil && c.To != "" {
		passed, err = r.beyond(c.Field, values, c.To, quantity.Value.Passes)
	}
	for i, value := range values {
		met[i] = value != nil && (reached == nil || reached[i]) && (passed == nil || !passed[i])
	}
	return met, err
}

// Binned is a field whose numbers or dates may be cut into levels.
type Binned struct {
	// Field names a column or another field.
	Field string `yaml:"field"`
	// Bins are the numbers or dates at which a new level starts, in rising order.
	Bins []string `yaml:"bins,omitempty"`
	// Names names the levels, which are one more than the bins. The default spells out their ranges.
	Names []string `yaml:"names,omitempty"`
}

// levels returns each record's value of a field or, with bins, the name of the stretch that it lies in.
func (r *reading) levels(b Binned) ([]string, error) {
	if b.Bins == nil {
		return r.values(b.Field), nil
	}
	values, err := r.quantities(b.Field)
	if err = cmp.Or(quantity.CheckRising(true, b.Bins...), err); err != nil {
		return nil, err
	}
	names, levels := b.names(values), make([]string, len(values))
	for i, value := range values {
		if value != nil {
			levels[i] = names[0]
		}
	}
	for bin, start := range b.Bins {
		reached, err := r.beyond(b.Field, values, start, quantity.Value.Reaches)
		if err != nil {
			return nil, err
		}
		for i := range levels {
			if reached[i] {
				levels[i] = names[bin+1]
			}
		}
	}
	return levels, nil
}

// names reads well after "more in", and sorts years in their order: 1869 and earlier, 1870–1889, 1890 and later.
func (b Binned) names(values []quantity.Value) []string {
	if b.Names != nil {
		return b.Names
	}
	inYears := !slices.ContainsFunc(values, func(v quantity.Value) bool { return v != nil && (v[0] < 1400 || v[0] > 2100) })
	dated := inYears || slices.ContainsFunc(values, quantity.Value.IsDate) || quantity.NotationOf(b.Field, nil).Named
	var befores []string
	for _, start := range b.Bins {
		bound, _ := quantity.Bound(start) // levels has checked it
		befores, dated = append(befores, bound.Before()), dated && bound[0] == math.Floor(bound[0]) && bound[0] >= 100
	}
	last := len(b.Bins) - 1
	names, end := []string{"under " + b.Bins[0]}, " and over"
	if dated {
		names, end = []string{befores[0] + " and earlier"}, " and later"
	}
	for i, start := range b.Bins[:last] {
		switch {
		case !dated:
			names = append(names, start+" to under "+b.Bins[i+1])
		case start == befores[i+1]:
			names = append(names, start)
		default:
			names = append(names, start+"–"+befores[i+1])
		}
	}
	return append(names, b.Bins[last]+end)
}
