package corpus

import "math"

// Place is a point on the earth, in degrees.
type Place struct{ Latitude, Longitude float64 }

const (
	earthRadius = 6371.0088 // the mean, in kilometres
	degree      = math.Pi / 180
)

func (p Place) vector() (x, y, z float64) {
	z, ring := math.Sincos(p.Latitude * degree)
	y, x = math.Sincos(p.Longitude * degree)
	return ring * x, ring * y, z
}

// Kilometres returns the great-circle distance to another place.
func (p Place) Kilometres(to Place) float64 {
	x, y, z := p.vector()
	u, v, w := to.vector()
	chord := math.Sqrt((x-u)*(x-u) + (y-v)*(y-v) + (z-w)*(z-w))
	return 2 * earthRadius * math.Asin(min(1, chord/2))
}

// Centroid returns the mean of some places on the sphere, which is right across the date line too.
func Centroid(places []Place) Place {
	var x, y, z float64
	for _, p := range places {
		u, v, w := p.vector()
		x, y, z = x+u, y+v, z+w
	}
	return Place{math.Atan2(z, math.Hypot(x, y)) / degree, math.Atan2(y, x) / degree}
}
