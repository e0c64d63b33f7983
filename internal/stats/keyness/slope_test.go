package keyness

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

func observe(count, size, x float64) Observation {
	o := Observation{Unit: Unit{Size: size}, X: x}
	if count > 0 {
		o.Features, o.Counts = []int32{0}, []float32{float32(count)}
	}
	return o
}

// R's t.test(extra ~ group, sleep), with and without pairing, on Student's (1908) data.
func TestSlopesOfTwoSidesAreStudentsTests(t *testing.T) {
	sleep := [2][]float64{{7, -16, -2, -12, -1, 34, 37, 8, 0, 20}, {19, 8, 11, 1, -1, 44, 55, 16, 46, 34}}
	for paired, want := range map[bool]float64{false: 0.07919, true: 0.002833} {
		var all []Observation
		for side, extra := range sleep {
			for i, tenths := range extra {
				o := observe(100+tenths, 10, float64(side))
				if paired {
					o.Pair, o.Cluster = fmt.Sprint(i), fmt.Sprint(i)
				}
				all = append(all, o)
			}
		}
		s := NewRegression(all, 1, Measures).Slopes()[0]
		if math.Abs(s.Change-1.58) > 1e-9 || math.Abs(s.P/want-1) > 1e-3 {
			t.Errorf("paired %v: change %v with p = %v, want 1.58 with %v", paired, s.Change, s.P, want)
		}
	}
}

func TestStrataRemoveWhatGoesWithThem(t *testing.T) {
	var pooled, stratified []Observation
	for i := range 40 {
		late := float64(i / 20)
		o := observe(50+40*late+float64(i%3), 1000, float64(i))
		pooled = append(pooled, o)
		o.Stratum = fmt.Sprint(late)
		stratified = append(stratified, o)
	}
	without, with := NewRegression(pooled, 1, Shares), NewRegression(stratified, 1, Shares)
	if a, b := without.Slopes()[0].P, with.Slopes()[0].P; a > 1e-6 || b < 0.5 {
		t.Errorf("p is %v without strata and %v with them", a, b)
	}
	if math.Abs(with.Retained-399.0/1599) > 1e-9 { // the variances of 20 and of 40 consecutive numbers
		t.Errorf("retained %v", with.Retained)
	}
	for i := range stratified {
		stratified[i].X = float64(i / 20)
	}
	if r := NewRegression(stratified, 1, Shares); r.Testable() || r.Clusters != 0 || !math.IsNaN(r.Slopes()[0].P) {
		t.Errorf("a test was made where each stratum has one value: %+v", r.Slopes())
	}
}

func TestDampingHasOneMeanAtEveryLength(t *testing.T) {
	const c, rate = Damping(100), 0.005
	for _, size := range []float64{100, 300, 5000} {
		mean := 0.0
		for count := range 200 {
			mean += distuv.Poisson{Lambda: rate * size}.Prob(float64(count)) * c.Of(float64(count), size)
		}
		if math.Abs(c.Rate(mean)/rate-1) > 1e-9 {
			t.Errorf("texts of %v tokens give the rate %v", size, c.Rate(mean))
		}
	}
}

// Each cluster has its own rates, and later texts are longer. More clusters than are kept apart take the other path.
func TestSlopesHoldTheirLevel(t *testing.T) {
	const features = 400
	for _, clusters := range []int{30, 3 * mostClusters} {
		random := rand.New(rand.NewPCG(1, uint64(clusters)))
		var all []Observation
		for cluster := range clusters {
			x := random.Float64()
			o := Observation{Unit: Unit{Size: 200 + 2000*x}, X: x, Cluster: fmt.Sprint(cluster)}
			for f := range features {
				count := distuv.Poisson{Lambda: o.Size * 0.003 * random.ExpFloat64(), Src: random}.Rand()
				if count > 0 {
					o.Features, o.Counts = append(o.Features, int32(f)), append(o.Counts, float32(count))
				}
			}
			all = append(all, o, o)
		}
		var rejected []float64
		for _, s := range NewRegression(all, features, Damped).Slopes() {
			rejected = append(rejected, math.Floor(1.05-s.P))
		}
		if share := stat.Mean(rejected, nil); share > 0.075 || share < 0.01 {
			t.Errorf("%d clusters: %v of the tests reject", clusters, share)
		}
	}
}

// A contrast takes sums that it has kept. A regression that is made anew takes none.
func TestContrastsAreRegressionsOnOneClass(t *testing.T) {
	const classes, each, features = 12, 6, 5
	for _, paired := range []bool{false, true} {
		random := rand.New(rand.NewPCG(1, 1))
		var all []Observation
		for i := range classes * each {
			o := Observation{Unit: Unit{Size: float64(50 + random.IntN(50))}, Stratum: fmt.Sprint(i % 2), Cluster: fmt.Sprint(i % each)}
			if paired {
				o.Pair = o.Cluster
			}
			for _, f := range random.Perm(features)[:3] {
				o.Features, o.Counts = append(o.Features, int32(f)), append(o.Counts, float32(1+random.IntN(9)))
			}
			all = append(all, o)
		}
		r := NewRegression(all, features, Shares)
		for class := range classes {
			for i := range all {
				all[i].X = map[bool]float64{true: 1}[i/each == class]
			}
			got := r.Contrast(class*each, (class+1)*each)
			for f, want := range NewRegression(all, features, Shares).Slopes() {
				if r.summaries == nil || !(math.Abs(got[f].Change-want.Change) < 1e-12 && math.Abs(got[f].P-want.P) < 1e-9) {
					t.Errorf("paired %v, class %d: got %+v, want %+v", paired, class, got[f], want)
				}
			}
		}
	}
}
