// Package geo is the geometry of maps: distances, projections, coasts and borders, the pooling
// of thin places, and the cells around places with the lines between them.
//
// A point is an [orb.Point], so longitude comes first. Lengths are in kilometres.
package geo

import (
	"math"

	"github.com/paulmach/orb"
	"gonum.org/v1/gonum/spatial/r3"
)

// earthRadius is the mean radius.
const earthRadius = 6371.0088

const radian = math.Pi / 180

// vector returns a point on the unit sphere, where means and distances know no antimeridian.
func vector(p orb.Point) r3.Vec {
	sinLon, cosLon := math.Sincos(p.Lon() * radian)
	sinLat, cosLat := math.Sincos(p.Lat() * radian)
	return r3.Vec{X: cosLat * cosLon, Y: cosLat * sinLon, Z: sinLat}
}

// beneath returns the point that a vector of any length points at.
func beneath(v r3.Vec) orb.Point {
	return orb.Point{math.Atan2(v.Y, v.X) / radian, math.Atan2(v.Z, math.Hypot(v.X, v.Y)) / radian}
}

func arc(a, b r3.Vec) float64 { return 2 * earthRadius * math.Asin(min(1, r3.Norm(r3.Sub(a, b))/2)) }

// Distance is the great-circle distance.
func Distance(a, b orb.Point) float64 { return arc(vector(a), vector(b)) }

// Distances returns the distance between each two points.
func Distances(points []orb.Point) [][]float64 {
	distances, vectors := make([][]float64, len(points)), make([]r3.Vec, len(points))
	for i, p := range points {
		distances[i], vectors[i] = make([]float64, len(points)), vector(p)
		for j, other := range vectors[:i] {
			distances[i][j] = arc(vectors[i], other)
			distances[j][i] = distances[i][j]
		}
	}
	return distances
}

// Centre returns the mean of points on the sphere.
func Centre(points []orb.Point) orb.Point {
	var sum r3.Vec
	for _, p := range points {
		sum = r3.Add(sum, vector(p))
	}
	return beneath(sum)
}
