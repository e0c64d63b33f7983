package files

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/isogloss/isogloss/internal/corpus/formats"
	"github.com/isogloss/isogloss/internal/lists"
	"github.com/isogloss/isogloss/internal/text/quantity"
	"github.com/isogloss/isogloss/pkg/corpus"
)

func (r *reading) assignPlaces() error {
	if r.Place == nil {
		return nil
	}
	north, east := r.Place[0], r.Place[len(r.Place)-1]
	if len(r.Place) > 1 && r.isOneOf(north, east) {
		return fmt.Errorf("`place` has %s for both coordinates; name two fields, or write `place: %[1]s` if it holds both", north)
	}
	if len(r.Place) > 1 && (formats.RoleOf(north) == formats.LongitudeRole || formats.RoleOf(east) == formats.LatitudeRole) {
		return fmt.Errorf("`place` takes the latitude from %s and the longitude from %s; by their names they are swapped", north, east)
	}
	var placed []*record
	for i := range r.records {
		rec := &r.records[i]
		latitude, longitude, both := rec.field(north), rec.field(east), true
		if latitude == "" || longitude == "" {
			rec.lack("place")
			continue
		}
		if len(r.Place) == 1 {
			latitude, longitude, both = quantity.CutCoordinates(latitude)
		}
		if !both {
			return rec.fault(north, fmt.Errorf("%.40q is not clearly a latitude and a longitude, such as 47.35, 8.72; write it so, or "+
				"join a table of places with `metadata` and give `place: {latitude: lat, longitude: lon}`", rec.field(north)))
		}
		if err := rec.locate(north, east, latitude, longitude); err != nil {
			return err
		}
		placed = append(placed, rec)
	}
	if rec := findSwapped(placed); rec != nil {
		return rec.fault(north, fmt.Errorf("%v, %v lies far from the other places, and among them if turned round; "+
			"latitude and longitude are swapped in this row", rec.value.Place.Latitude, rec.value.Place.Longitude))
	}
	return nil
}

func (rec *record) locate(north, east, latitude, longitude string) error {
	y, err := quantity.Degrees(latitude, quantity.Latitude)
	if err != nil {
		return rec.fault(north, err)
	}
	x, err := quantity.Degrees(longitude, quantity.Longitude)
	if err != nil {
		return rec.fault(east, err)
	}
	const projected = "%.40s is out of range for degrees; if it is in metres on a national grid, convert it to WGS 84, " +
		"and if it has lost its decimal point, restore that"
	switch {
	case math.Abs(y) > 90 && math.Abs(y) <= 180 && math.Abs(x) <= 90:
		return rec.fault(north, fmt.Errorf("the latitude %.40s lies beyond 90°, where %.40s would fit; latitude and longitude are swapped",
			latitude, longitude))
	case math.Abs(y) > 90:
		return rec.fault(north, fmt.Errorf("the latitude "+projected, latitude))
	case x > 180 && x <= 360:
		return rec.fault(east, fmt.Errorf("the longitude %.40s is out of range; count from -180 to 180, with the west below 0", longitude))
	case math.Abs(x) > 180:
		return rec.fault(east, fmt.Errorf("the longitude "+projected, longitude))
	case x == 0 && y == 0:
		return rec.fault(north, errors.New("0, 0 lies in the Atlantic, and is what geocoders write for a place that they did not find; "+
			"correct it, or empty the cells"))
	}
	rec.value.Place = corpus.Place{Latitude: y, Longitude: x}
	return nil
}

// findSwapped returns an outlier that would lie among the other places with its coordinates exchanged, or nil.
func findSwapped(placed []*record) *record {
	if len(placed) == 0 {
		return nil
	}
	median := func(of func(corpus.Place) float64) float64 {
		values := lists.Map(placed, func(rec *record) float64 { return of(rec.value.Place) })
		slices.Sort(values)
		return values[len(values)/2]
	}
	y, x := median(func(p corpus.Place) float64 { return p.Latitude }), median(func(p corpus.Place) float64 { return p.Longitude })
	away := func(p corpus.Place) float64 { return math.Hypot(p.Latitude-y, p.Longitude-x) }
	const leastDegrees, timesFarther = 5, 6
	far := max(leastDegrees, timesFarther*median(away))
	for _, rec := range placed {
		p := rec.value.Place
		if away(p) > max(far, timesFarther*away(corpus.Place{Latitude: p.Longitude, Longitude: p.Latitude})) {
			return rec
		}
	}
	return nil
}
