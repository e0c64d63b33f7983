package quantity

import (
	"fmt"
	"math"
	"strings"
	"testing"
)

func TestAColumnSettlesHowItsCellsAreRead(t *testing.T) {
	// Each column is its name and its cells. The last cell is the one that is read.
	for column, want := range map[string]string{
		"n|2.5|1.200":                  "[1.2]",
		"n|2,5|1.200":                  "[1200]",
		"n|1.200.000|12.500":           "[12500]",
		"n|0,125|1,200":                "[1.2]",
		"n|1,200.5|1,200":              "[1200]",
		"n|12\u00a0500,5":              "[12500.5]",
		"n|1’200":                      "[1200]",
		"n|\u22123e2":                  "[-300]",
		"n|850|1.200":                  "may have decimals or thousands",
		"n|2.5|2,5|1,200":              "may have decimals or thousands",
		"n|01.1990|10.1990":            "[1990 10]",
		"date|10.1990":                 "[1990 10]",
		"n|3.25|10.1990":               "[10.199]",
		"n|11.1991|10.1990":            "may be a month or a number",
		"n|01.1990|10.2":               "is a number among dates",
		"n|7/1914":                     "[1914 7]",
		"n|19140728|19181111":          "[1918 11 11]",
		"n|19149999|19181111":          "[1.9181111e+07]",
		"n|19140728|19181111|19140700": "no day of the calendar",
		"date|1990.01|1990.10":         "[1990 10]",
		"date|1990.25|1990.10":         "[1990.1]",
		"Datum|191407":                 "[1914 7]",
		"birthDate|5323":               "serial number",
		"n|1914-07-28|5323":            "serial number",
		"update count|5323":            "[5323]",
		"n|1.2.1850":                   "[1850 2 1]",
		"n|31/01/1850|01/02/1850":      "[1850 2 1]",
		"n|1/31/1850|01/02/1850":       "[1850 1 2]",
		"n|01/02/1850":                 "may start with its day or its month",
		"n|1850-02-30":                 "neither a number",
		"n|1914-07-28T11:10:00Z":       "[1914 7 28]",
		"n|28 July 1914":               "[1914 7 28]",
		"n|Jul 28, 1914":               "[1914 7 28]",
		"n|july 1914":                  "[1914 7]",
		"n|c. 1850":                    "neither a number",
		"n|1850-1855":                  "neither a number",
		"n|NaN":                        "neither a number",
		"n|1e999":                      "too large",
	} {
		cells := strings.Split(column, "|")
		value, err := NotationOf(cells[0], cells[1:]).Parse(cells[len(cells)-1])
		if got := fmt.Sprint(value, err); !strings.Contains(got, want) {
			t.Errorf("%s: got %s, want %s", column, got, want)
		}
	}
}

func TestAYearIsRefusedAtABoundInsideIt(t *testing.T) {
	for _, c := range []struct{ value, bound, reaches, passes string }{
		{"1914", "1914-07", "either side", "either side"},
		{"1914", "1914-01-01", "true <nil>", "either side"},
		{"1914", "1914-12", "either side", "false <nil>"},
		{"1914-12-31", "1914", "true <nil>", "false <nil>"},
		{"1914.2", "1914-07", "false <nil>", "false <nil>"},
		{"1915", "1914-07", "true <nil>", "true <nil>"},
		{"17.6", "18", "false <nil>", "false <nil>"},
		{"5323", "1914-07", "serial number", "serial number"},
		{"1914-07", "5323", "the bound is none", "the bound is none"},
	} {
		value, _ := Bound(c.value)
		bound, _ := Bound(c.bound)
		reaches, passes := fmt.Sprint(value.Reaches(bound)), fmt.Sprint(value.Passes(bound))
		if !strings.Contains(reaches, c.reaches) || !strings.Contains(passes, c.passes) {
			t.Errorf("%v: got %s and %s", c, reaches, passes)
		}
	}
}

func TestCoordinates(t *testing.T) {
	for cell, want := range map[string][2]float64{
		"47.35, 8.72": {47.35, 8.72}, "４７.３５,-0.872E+01": {47.35, -8.72}, "47,35; 8,72": {47.35, 8.72}, "(47,35 8,72)": {47.35, 8.72},
		`33°52'30"S 151°12′E`: {-33.875, 151.2}, "47.35° N, 8.5° w": {47.35, -8.5}, "47,35": {}, "47,35,8,72": {}, "8.7E 47.3N": {}, "-3S 4E": {},
	} {
		north, east, _ := CutCoordinates(cell)
		y, errY := Degrees(north, Latitude)
		x, errX := Degrees(east, Longitude)
		if refused := errY != nil || errX != nil; refused != (want == [2]float64{}) || !refused && math.Hypot(y-want[0], x-want[1]) > 1e-9 {
			t.Errorf("%s: got %v, %v (%v, %v)", cell, y, x, errY, errX)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("1850-12-31", "2,5")
	f.Fuzz(func(t *testing.T, a, b string) {
		n := NotationOf("", []string{a, b})
		first, errA := n.Parse(a)
		second, errB := n.Parse(b)
		if errA == nil && errB == nil && (first.compare(second) != -second.compare(first) || math.IsNaN(first.Years())) {
			t.Fatal(first, second)
		}
	})
}
