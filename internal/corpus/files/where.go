package files

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/isogloss/isogloss/internal/file/textfile"
)

// Condition asks that a field have one of some values, or lie in a range.
type Condition struct {
	Field  string
	Values []string
	// From and To are numbers or dates, and belong to the range. Either may be empty.
	From, To string
}

// position is a number, or a date as its year, month and day. It may stop after any of them.
type position []float64

var (
	isoDate = regexp.MustCompile(`^(\d{3,4})[-/](0?[1-9]|1[0-2])(?:[-/](0?[1-9]|[12]\d|3[01])(?:[T ]\d.*)?)?$`)
	// A comma before three digits may mark thousands or decimals, so it is no number.
	number = regexp.MustCompile(`^[-+]?(\d+(\.\d*|,\d{1,2}|,\d{4,})?|\.\d+)([eE][-+]?\d+)?$`)
)

func parsePosition(text string) (p position, err error) {
	parts := []string{strings.Replace(text, ",", ".", 1)}
	if date := isoDate.FindStringSubmatch(text); date != nil {
		parts = slices.DeleteFunc(date[1:], func(part string) bool { return part == "" })
	} else if !number.MatchString(text) {
		return nil, fmt.Errorf("%.40q is neither a number such as 1850 or 2.5 nor a date such as 1850-12-31", text)
	}
	for _, part := range parts {
		value, _ := strconv.ParseFloat(part, 64) // the patterns leave only numbers, and one too large is infinite
		p = append(p, value)
	}
	return p, nil
}

// compare goes as far as both are known, so that any day of 1899 equals the year 1899.
func (p position) compare(other position) int {
	known := min(len(p), len(other))
	return slices.Compare(p[:known], other[:known])
}

// CheckRising returns an error unless some numbers or dates, but for empty ones, are in order.
func CheckRising(strictly bool, bounds ...string) error {
	var last position
	for _, bound := range bounds {
		if bound == "" {
			continue
		}
		p, err := parsePosition(bound)
		if err != nil {
			return err
		}
		if last != nil && (p.compare(last) < 0 || strictly && p.compare(last) == 0) {
			return fmt.Errorf("%s is out of order; give the numbers or dates from the least to the greatest", bound)
		}
		last = p
	}
	return nil
}

// position returns the value of a field that must be a number or a date, or nil for none.
func (rec *record) position(field string) (position, error) {
	value := rec.field(field)
	if value == "" {
		return nil, nil
	}
	p, err := parsePosition(value)
	if err == nil {
		return p, nil
	}
	name, line := rec.file.Path, rec.Line
	if rec.metadata != nil {
		if _, has := rec.metadata.table.column(field); has {
			name, line = rec.metadata.table.path, rec.metadata.Line
		}
	}
	return nil, textfile.Errorf(name, line, "in %s, %w; correct it, or list it under the key `missing`", field, err)
}

// choose keeps the records that meet the conditions.
func (r *reading) choose() error {
	for _, c := range r.Where {
		meets, err := r.test(c)
		if err != nil {
			return err
		}
		kept, example := r.records[:0], ""
		for _, rec := range r.records {
			switch met, err := meets(&rec); {
			case err != nil:
				return err
			case met:
				kept = append(kept, rec)
			case rec.field(c.Field) == "":
				r.losses.Add("Texts left out for having no "+c.Field, rec.place())
			default:
				example = rec.field(c.Field)
				r.losses.Add("Texts left out by `where` for their "+c.Field, rec.place())
			}
		}
		if r.records = kept; len(kept) == 0 {
			return fmt.Errorf("`where` leaves no text once it asks for the %s, which has values such as %q", c.Field, example)
		}
	}
	return nil
}

func (r *reading) test(c Condition) (func(*record) (bool, error), error) {
	if c.Values != nil {
		same := func(a, b string) bool {
			return a == b || !r.MatchCase && foldValue(plainNumber(a)) == foldValue(plainNumber(b))
		}
		for _, wanted := range c.Values {
			if !slices.ContainsFunc(r.records, func(rec record) bool { return same(rec.field(c.Field), wanted) }) {
				r.losses.Add("Values in `where` that no text has", fmt.Sprintf("%s %q", c.Field, wanted))
			}
		}
		return func(rec *record) (bool, error) {
			return slices.ContainsFunc(c.Values, func(wanted string) bool { return same(rec.field(c.Field), wanted) }), nil
		}, nil
	}
	// A bound that is left out is no position, and equals every other.
	from, _ := parsePosition(c.From)
	to, _ := parsePosition(c.To)
	return func(rec *record) (bool, error) {
		p, err := rec.position(c.Field)
		return p != nil && p.compare(from) >= 0 && p.compare(to) <= 0, err
	}, CheckRising(false, c.From, c.To)
}

// bin labels each record by the stretch of the bins that its label's field lies in.
func (r *reading) bin() error {
	if err := CheckRising(true, r.Bins...); err != nil {
		return err
	}
	starts, labels := make([]position, len(r.Bins)), []string{"before " + r.Bins[0]}
	for i, start := range r.Bins {
		starts[i], _ = parsePosition(start)
		if labels = append(labels, "from "+start); i > 0 {
			labels[i] += " until " + start
		}
	}
	for i := range r.records {
		p, err := r.records[i].position(r.Label)
		if err != nil {
			return err
		}
		for bin := 0; p != nil && (bin == 0 || bin <= len(starts) && p.compare(starts[bin-1]) >= 0); bin++ {
			r.records[i].label = labels[bin]
		}
	}
	return nil
}
