package corpus

import (
	"github.com/paulmach/orb"

	"github.com/isogloss/isogloss/internal/geo"
	"github.com/isogloss/isogloss/internal/lists"
)

// Place is a point on the earth, in degrees.
type Place struct{ Latitude, Longitude float64 }

// Point returns the place as geometry has it.
func (p Place) Point() orb.Point { return orb.Point{p.Longitude, p.Latitude} }

// Kilometres returns the great-circle distance to another place.
func (p Place) Kilometres(to Place) float64 { return geo.Distance(p.Point(), to.Point()) }

// Centroid returns the mean of some places on the sphere, which is right across the date line too.
func Centroid(places []Place) Place {
	points := lists.Map(places, func(p Place) orb.Point { return p.Point() })
	centre := geo.Centre(points)
	return Place{centre.Lat(), centre.Lon()}
}
