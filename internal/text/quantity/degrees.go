package quantity

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// Axis is a coordinate, spelled as the letters of its positive and its negative side.
type Axis string

// The two coordinates.
const (
	Latitude  Axis = "NS"
	Longitude Axis = "EW"
)

const figure = `(\d+(?:[.,]\d*)?(?:E[-+]\d+)?|[.,]\d+)`

var angle = regexp.MustCompile(`^([NSEW]?) ?([-+]?)` + figure +
	`(?: ?[°º] ?(?:` + figure + ` ?['′] ?(?:` + figure + ` ?(?:"|″|”|''))?)?)? ?([NSEW]?)$`)

// Degrees reads 47.35, 47,35, 47.35° N or 47°21'00"N. It leaves the range to the caller.
func Degrees(cell string, axis Axis) (float64, error) {
	if !strings.ContainsFunc(cell, func(r rune) bool { return r < '-' || r > '9' }) { // the usual case, for which the pattern is slow
		if degrees, err := strconv.ParseFloat(cell, 64); err == nil {
			return degrees, nil
		}
	}
	parts := angle.FindStringSubmatch(strings.ToUpper(plainMarks(cell)))
	if parts == nil {
		return 0, fmt.Errorf("%.40q is no angle such as 47.35 or 47°21'N; correct it, or list it under the key `missing`", cell)
	}
	side, sign, degrees := parts[1]+parts[6], parts[2], 0.0
	for i, perDegree := range []float64{1, 60, 3600} {
		amount, _ := strconv.ParseFloat(strings.Replace(parts[3+i], ",", ".", 1), 64) // 0 where it is left out
		if i > 0 && amount > 60 {
			return 0, fmt.Errorf("%.40q has more than 60 minutes or seconds; correct it", cell)
		}
		degrees += amount / perDegree
	}
	switch {
	case len(side+sign) > 1:
		return 0, fmt.Errorf("%.40q is ambiguous; give either a sign or one of N, S, E and W", cell)
	case !strings.Contains(string(axis), side):
		return 0, fmt.Errorf("%.40q is the other coordinate; latitude and longitude are swapped", cell)
	case sign == "-" || side == string(axis[1:]):
		return -degrees, nil
	}
	return degrees, nil
}

var coordinates = regexp.MustCompile(`^[(\[]?(?:([^;]+);|(.+), |([^,]*\.[^,]*),|(.*[NS]|[^ ]+) )([^;]+?)[)\]]?$`)

// CutCoordinates parts a cell such as "47.35, 8.72". It reports false where decimal commas leave that open.
func CutCoordinates(cell string) (latitude, longitude string, ok bool) {
	parts := coordinates.FindStringSubmatch(cell)
	if parts == nil {
		return "", "", false
	}
	return strings.TrimSpace(strings.Join(parts[1:5], "")), strings.TrimSpace(parts[5]), true
}
