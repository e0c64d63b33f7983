package matrix

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/mds"

	"github.com/isogloss/isogloss/pkg/stats/seed"
)

// Gonum's singular value decomposition is the reference, for a dense and a sparse layout.
func TestPrincipalComponentsEqualGonums(t *testing.T) {
	for _, filled := range []float64{1, 0.05} {
		random := seed.Stream(1)
		dense, rows := mat.NewDense(200, 8, nil), make([][]float64, 200)
		for i := range rows {
			rows[i] = dense.RawRowView(i)
			for j := range rows[i] {
				if random.Float64() < filled {
					rows[i][j] = 3 + random.NormFloat64()*float64(j*j)
				}
			}
		}
		var reference stat.PC
		if !reference.PrincipalComponents(dense, nil) {
			t.Fatal("no decomposition")
		}
		variances := reference.VarsTo(nil)
		for c, component := range PrincipalComponents(FromDense(rows), 2, random) {
			if want := variances[c] / floats.Sum(variances); math.Abs(component.Share-want) > 1e-4 {
				t.Errorf("filled %v: component %d holds %v, want %v", filled, c, component.Share, want)
			}
		}
	}
}

// In noise the leading variances lie close together, which takes restarts.
func TestPrincipalAxesOfNoiseEqualGonums(t *testing.T) {
	random := seed.Stream(2)
	dense, rows := mat.NewDense(300, 150, nil), make([][]float64, 300)
	for i := range rows {
		rows[i] = dense.RawRowView(i)
		for j := range rows[i] {
			rows[i][j] = random.NormFloat64()
		}
	}
	var reference stat.PC
	var axes mat.Dense
	if !reference.PrincipalComponents(dense, nil) {
		t.Fatal("no decomposition")
	}
	reference.VectorsTo(&axes)
	for c, component := range PrincipalComponents(FromDense(rows), 2, random) {
		if cosine := math.Abs(floats.Dot(component.Loadings, mat.Col(nil, c, &axes))); math.Abs(1-cosine) > 1e-6 {
			t.Errorf("component %d has a cosine of %v with gonum's", c, cosine)
		}
	}
}

func TestRowsOnALineHaveOneComponent(t *testing.T) {
	components := PrincipalComponents(FromDense([][]float64{{1, 2, 5}, {2, 4, 5}, {4, 8, 5}}), 2, seed.Stream(1))
	if math.Abs(components[0].Share-1) > 1e-6 || !(components[1].Share < 1e-9) {
		t.Errorf("the shares are %v and %v", components[0].Share, components[1].Share)
	}
}

// Manhattan distances have negative eigenvalues too.
func TestScaleEqualsGonums(t *testing.T) {
	random := seed.Stream(3)
	for _, n := range []int{5, 80} {
		points, distances := make([][]float64, n), make([][]float64, n)
		for i := range points {
			for range 30 {
				points[i] = append(points[i], random.NormFloat64())
			}
		}
		for i := range points {
			for _, other := range points {
				distances[i] = append(distances[i], floats.Distance(points[i], other, 1))
			}
		}
		var want mat.Dense
		found, values := mds.TorgersonScaling(&want, make([]float64, n), mat.NewSymDense(n, slices.Concat(distances...)))
		for c, got := range Scale(distances, 3) {
			places := mat.Col(nil, c, &want)
			floats.Scale(math.Copysign(1, floats.Dot(places, got.Scores)), places)
			if !floats.EqualApprox(got.Scores, places, 1e-6) || math.Abs(got.Share-values[c]/floats.Sum(values[:found])) > 1e-9 {
				t.Errorf("%d points, dimension %d: got %v, want %v", n, c, got, places)
			}
		}
	}
}
