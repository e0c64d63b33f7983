// Package quantity reads numbers, dates and coordinates as people write them in tables.
//
// One cell often leaves its meaning open: 1.200, 01/02/1850, 10.1990. The other cells of its
// column may settle it; see [NotationOf]. What they do not settle is an error.
package quantity

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"time"
)

// Value is a number, or a date as its year, month and day. A date may stop after its month.
type Value []float64

// IsDate reports whether the value has a month.
func (v Value) IsDate() bool { return len(v) > 1 }

// Bound reads a number or a date of a spec, in which the decimal mark is a point.
func Bound(text string) (Value, error) {
	n := NotationOf("", []string{text})
	if !commaThousands.MatchString(text) {
		n.Decimal = '.'
	}
	return n.Parse(text)
}

// Plain reads a whole number as that, even if it may be a date.
func Plain(text string) (Value, bool) {
	number, err := strconv.Atoi(text)
	return Value{float64(number)}, err == nil
}

// CheckRising returns an error unless some bounds, but for empty ones, are in order.
func CheckRising(strictly bool, bounds ...string) error {
	var last Value
	for _, text := range bounds {
		if text == "" {
			continue
		}
		bound, err := Bound(text)
		if err != nil {
			return err
		}
		if last != nil && (bound.compare(last) < 0 || strictly && bound.start() <= last.start()) {
			return fmt.Errorf("%s is out of order; give the numbers or dates from the least to the greatest", text)
		}
		last = bound
	}
	return nil
}

// compare goes as far as both are known, so that any day of 1899 equals the year 1899.
func (v Value) compare(other Value) int {
	known := min(len(v), len(other))
	return slices.Compare(v[:known], other[:known])
}

// Reaches reports whether v lies at or after the start of a bound. It is an error if that depends on a
// month or a day that v lacks.
func (v Value) Reaches(bound Value) (bool, error) {
	if !v.IsDate() && !bound.IsDate() {
		return v[0] >= bound[0], nil
	}
	return v.start() >= bound.start(), v.checkSide(bound, bound.start())
}

// Passes reports whether v lies after the end of a bound, as Reaches does for its start.
func (v Value) Passes(bound Value) (bool, error) {
	if !v.IsDate() && !bound.IsDate() {
		return v[0] > bound[0], nil
	}
	return v.start() >= bound.end(), v.checkSide(bound, bound.end())
}

func (v Value) checkSide(bound Value, moment float64) error {
	if !bound.IsDate() && math.Abs(bound[0]) > lastYear {
		return errors.New("is a date, and the bound is none; write it as 1850 or 1850-12-31")
	}
	if !v.IsDate() && math.Abs(v[0]) > lastYear {
		return errNoYear
	}
	if v.start() < moment && moment < v.end() {
		return errors.New("may lie on either side; give its date in full, or move the bound")
	}
	return nil
}

// Years returns a date as a fractional year: a day by its start, and a month or a year by its middle.
func (v Value) Years() float64 {
	if len(v) == 3 {
		return v.start()
	}
	return (v.start() + v.end()) / 2
}

func (v Value) start() float64 {
	if !v.IsDate() {
		return v[0]
	}
	return inYears(v.time())
}

func (v Value) end() float64 {
	switch {
	case len(v) == 3:
		return inYears(v.time().AddDate(0, 0, 1))
	case len(v) == 2:
		return inYears(v.time().AddDate(0, 1, 0))
	case v[0] == math.Floor(v[0]):
		return v[0] + 1
	}
	return v[0]
}

func (v Value) time() time.Time {
	day := 1
	if len(v) == 3 {
		day = int(v[2])
	}
	return time.Date(int(v[0]), time.Month(v[1]), day, 0, 0, 0, 0, time.UTC)
}

func inYears(t time.Time) float64 {
	days := time.Date(t.Year(), time.December, 31, 0, 0, 0, 0, time.UTC).YearDay()
	return float64(t.Year()) + float64(t.YearDay()-1)/float64(days)
}

// Before spells the last year, month or day before a bound that is one.
func (v Value) Before() string {
	switch len(v) {
	case 3:
		return v.time().AddDate(0, 0, -1).Format(time.DateOnly)
	case 2:
		return v.time().AddDate(0, -1, 0).Format("2006-01")
	}
	return fmt.Sprint(v[0] - 1)
}
