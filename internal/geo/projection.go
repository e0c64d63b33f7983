package geo

import (
	"math"
	"slices"

	"github.com/paulmach/orb"
	"github.com/paulmach/orb/clip"
	"github.com/paulmach/orb/clip/smartclip"
	"github.com/paulmach/orb/project"
)

// Projection lays the earth out on a plane, in kilometres, and keeps areas true. It is Lambert's
// azimuthal projection about Centre (Snyder 1987, §24) or, for the World, Equal Earth (Šavrič et al. 2018).
type Projection struct {
	Centre orb.Point
	World  bool
}

// Fit returns the projection that suits some points.
func Fit(points []orb.Point) Projection {
	const continent = 5500
	centre := Centre(points)
	if slices.ContainsFunc(points, func(p orb.Point) bool { return Distance(p, centre) > continent }) {
		return Projection{World: true}
	}
	return Projection{Centre: centre}
}

// Name is what a caption calls the projection.
func (p Projection) Name() string {
	if p.World {
		return "Equal Earth projection"
	}
	return "Lambert azimuthal equal-area projection"
}

// Forward takes a point from the earth to the plane.
func (p Projection) Forward(q orb.Point) orb.Point {
	sinLat, cosLat := math.Sincos(q.Lat() * radian)
	if p.World {
		theta := math.Asin(sin60 * sinLat)
		y, slope := equalEarth(theta)
		return orb.Point{earthRadius * q.Lon() * radian * math.Cos(theta) / (sin60 * slope), earthRadius * y}
	}
	sinLon, cosLon := math.Sincos((q.Lon() - p.Centre.Lon()) * radian)
	sin0, cos0 := math.Sincos(p.Centre.Lat() * radian)
	k := earthRadius * math.Sqrt(2/max(1e-12, 1+sin0*sinLat+cos0*cosLat*cosLon))
	return orb.Point{k * cosLat * sinLon, k * (cos0*sinLat - sin0*cosLat*cosLon)}
}

// Inverse takes a point back. Longitudes run on past 180°, so that a shape there stays whole.
func (p Projection) Inverse(q orb.Point) orb.Point {
	x, y := q.X()/earthRadius, q.Y()/earthRadius
	if p.World {
		theta, slope := y, 0.0
		for range 8 { // Newton's method
			var reached float64
			reached, slope = equalEarth(theta)
			theta -= (reached - y) / slope
		}
		return orb.Point{sin60 * x * slope / math.Cos(theta) / radian, arcsine(math.Sin(theta)/sin60) / radian}
	}
	rho := max(1e-15, math.Hypot(x, y))
	sinC, cosC := math.Sincos(2 * arcsine(rho/2))
	sin0, cos0 := math.Sincos(p.Centre.Lat() * radian)
	longitude := math.Atan2(x*sinC, rho*cos0*cosC-y*sin0*sinC)
	return orb.Point{p.Centre.Lon() + longitude/radian, arcsine(cosC*sin0+y*sinC*cos0/rho) / radian}
}

// Wrapped returns a copy of a geometry whose lines and areas are cut at the antimeridian, as GeoJSON has them (RFC 7946, §3.1.9).
func Wrapped(geometry orb.Geometry) orb.Geometry {
	earth := orb.Bound{Min: orb.Point{-180, -91}, Max: orb.Point{180, 91}}
	if b := geometry.Bound(); b.IsEmpty() || b.Left() >= -180 && b.Right() <= 180 {
		return orb.Clone(geometry)
	}
	var lines orb.MultiLineString
	var area orb.MultiPolygon
	for _, turn := range []float64{-360, 0, 360} {
		turned := project.Geometry(orb.Clone(geometry), func(p orb.Point) orb.Point { return orb.Point{p.Lon() + turn, p.Lat()} })
		switch g := turned.(type) {
		case orb.MultiLineString:
			lines = append(lines, clip.MultiLineString(earth, g)...)
		case orb.MultiPolygon:
			for _, polygon := range g {
				area = append(area, smartclip.Polygon(earth, polygon, orb.CCW)...)
			}
		}
	}
	if lines != nil {
		return lines
	}
	return area
}

func arcsine(v float64) float64 { return math.Asin(max(-1, min(1, v))) }

const sin60 = 0.8660254037844386

// equalEarth returns the projection's polynomial and its derivative.
func equalEarth(theta float64) (y, slope float64) {
	const a1, a2, a3, a4 = 1.340264, -0.081106, 0.000893, 0.003796
	t2 := theta * theta
	t6 := t2 * t2 * t2
	return theta * (a1 + a2*t2 + t6*(a3+a4*t2)), a1 + 3*a2*t2 + t6*(7*a3+9*a4*t2)
}
