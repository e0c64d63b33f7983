package keyness

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/isogloss/isogloss/pkg/stats"
)

// mostClusters bounds the work for each feature. Further clusters join the earlier ones in turn, which leaves those independent.
const mostClusters = 500

// Observation is some text that has one value of X, such as a year, or 1 for a side and 0 for the other.
type Observation struct {
	Unit
	X float64
	// Cluster names the observations that are not independent of each other. An empty name is shared by none.
	Cluster string
	// Observations are compared only with those of the same Stratum and Pair.
	Stratum, Pair string
}

// Scale says what a Regression fits.
type Scale int

// The scales.
const (
	// Shares are counts over the size that they are part of.
	Shares Scale = iota
	// Damped shares keep the few texts that are full of a word from drowning its trend in the others: see Damping.
	Damped
	// Measures are any sums over the size, such as words over sentences.
	Measures
)

// Slope says how a feature's rate follows X.
type Slope struct {
	// Rate is the feature's mean rate, and Change how much it grows when X grows by 1.
	Rate, Change float64
	// Noise is that of Change. Score is the signed normal quantile of P, the two-sided p-value. The two are NaN,
	// and Noise is zero, where there is no test: too few clusters vary in X, or the feature never occurs.
	Noise    stats.Noise
	Score, P float64
	Damping  Damping
}

// Regression fits rate = α(stratum) + β·X by weighted least squares, for one feature after another. With two values of
// X it is Mantel and Haenszel's difference of rates. An observation weighs with its size, but a cluster never weighs
// more than twice the median one.
//
// The variance of β is the largest of three, since each fails somewhere: the cluster-robust one (CR2; Bell and McCaffrey
// 2002) where a feature happens to be absent from the few clusters at one end, the pooled one where those clusters vary
// more than the rest, and both where a feature is rare, which the variance of independent tokens then covers.
type Regression struct {
	// Weights has one for each observation, and Mean is that of X.
	Weights []float64
	Mean    float64
	// Independent counts the clusters, and Clusters those in which X departs from its stratum's mean.
	Independent, Clusters int
	// Freedom is the tests' degrees of freedom.
	Freedom float64
	// Retained is the share of the variance of X that lies within the strata.
	Retained float64
	// Lone says that the observations came as one cluster.
	Lone bool

	scale        Scale
	observations []Observation
	// sizes repeats theirs, close together.
	sizes    []float64
	columns  [][]entry
	rows     []row
	strata   []stratum
	clusters []cluster
	// weight is Σw, sxx is Σwx², and pooling turns the clusters' squared residuals into the pooled variance.
	weight, sxx, pooling float64
	// short is a size that nearly all observations reach.
	short float64
}

// row places an observation. Its x is centred in its stratum.
type row struct {
	// unit is the cluster before any were joined.
	stratum, unit, cluster int
	x                      float64
}

// moments are sums of w, wx and wx².
type moments struct{ w, wx, wxx float64 }

func (m *moments) add(w, x float64) { m.w, m.wx, m.wxx = m.w+w, m.wx+w*x, m.wxx+w*x*x }

type stratum struct {
	moments
	paired        bool
	members, size float64
	// sampling is the variance of Σwx·rate if each token has a variance of 1.
	sampling float64
	shares   []share
}

// share is what a cluster has of a stratum.
type share struct {
	moments
	cluster int
}

type cluster struct {
	moments
	leverage float64
}

// NewRegression takes observations that are not empty. If they are all one cluster, each pair or observation becomes one.
func NewRegression(observations []Observation, features int, scale Scale) *Regression {
	r := &Regression{scale: scale, observations: observations, rows: make([]row, len(observations)), columns: make([][]entry, features)}
	r.sizes = make([]float64, len(observations))
	for i, o := range observations {
		r.sizes[i] = o.Size
		for _, count := range o.Counts {
			r.columns[count.Feature] = append(r.columns[count.Feature], entry{int32(i), count.Times})
		}
	}
	r.weigh(r.number())
	r.centre()
	r.gather()
	return r
}

// number gives each row its stratum and cluster, and returns the clusters' sizes.
func (r *Regression) number() (sizes []float64) {
	strata, clusters := map[[2]string]int{}, map[string]int{}
	first := r.observations[0].Cluster
	r.Lone = first != "" && !slices.ContainsFunc(r.observations, func(o Observation) bool { return o.Cluster != first })
	for i, o := range r.observations {
		if r.Lone || o.Cluster == "" {
			o.Cluster = o.Pair
		}
		key := [2]string{o.Stratum, o.Pair}
		if _, met := strata[key]; !met {
			strata[key], r.strata = len(r.strata), append(r.strata, stratum{paired: o.Pair != ""})
		}
		if _, met := clusters[o.Cluster]; !met || o.Cluster == "" {
			clusters[o.Cluster], sizes = len(sizes), append(sizes, 0)
		}
		r.rows[i] = row{stratum: strata[key], unit: clusters[o.Cluster], cluster: clusters[o.Cluster]}
		sizes[r.rows[i].cluster] += o.Size
	}
	return sizes
}

func (r *Regression) weigh(sizes []float64) {
	r.Independent, r.clusters = len(sizes), make([]cluster, len(sizes))
	sorted := slices.Sorted(slices.Values(sizes))
	for i, o := range r.observations {
		r.Weights = append(r.Weights, o.Size/(sizes[r.rows[i].cluster]+sorted[len(sorted)/2]))
		r.weight, r.Mean = r.weight+r.Weights[i], r.Mean+r.Weights[i]*o.X
	}
	r.Mean /= r.weight
	r.short = slices.Sorted(slices.Values(r.sizes))[len(r.sizes)/10]
}

func (r *Regression) centre() {
	total := 0.0
	for i, o := range r.observations {
		r.strata[r.rows[i].stratum].add(r.Weights[i], o.X)
		total += r.Weights[i] * (o.X - r.Mean) * (o.X - r.Mean)
	}
	for i, o := range r.observations {
		s, w := &r.strata[r.rows[i].stratum], r.Weights[i]
		x := o.X - s.wx/s.w
		if math.Abs(x) <= 1e-12*math.Abs(o.X) { // rounding
			x = 0
		}
		s.members, s.size, s.sampling = s.members+1, s.size+o.Size, s.sampling+w*w*x*x/o.Size
		r.rows[i].x, r.sxx = x, r.sxx+w*x*x
		r.clusters[r.rows[i].cluster].add(w, x)
	}
	if r.sxx > 0 {
		r.Retained = r.sxx / total
	}
}

// gather joins the clusters past mostClusters, and works out all that is the same for every feature.
func (r *Regression) gather() {
	var between, squares float64
	for _, c := range r.clusters {
		between, squares = between+c.wx*c.wx/c.w, squares+c.wxx*c.wxx
		if c.wxx > 0 {
			r.Clusters++
		}
	}
	r.clusters = make([]cluster, min(len(r.clusters), mostClusters))
	at := map[[2]int]int{}
	for i := range r.rows {
		row := &r.rows[i]
		row.cluster %= mostClusters
		s, key := &r.strata[row.stratum], [2]int{row.stratum, row.cluster}
		if _, met := at[key]; !met {
			at[key], s.shares = len(s.shares), append(s.shares, share{cluster: row.cluster})
		}
		s.shares[at[key]].add(r.Weights[i], row.x)
		r.clusters[row.cluster].add(r.Weights[i], row.x)
	}
	if r.sxx == 0 {
		return
	}
	residual, kept := r.weight, 0.0
	for _, s := range r.strata {
		for _, own := range s.shares {
			residual -= own.w * own.w / s.w
			if c := &r.clusters[own.cluster]; c.wxx > 0 {
				c.leverage += own.wx * own.wx / (s.w * c.wxx)
			}
		}
	}
	for i := range r.clusters {
		c := &r.clusters[i]
		c.leverage += c.wxx / r.sxx
		residual, kept = residual-c.wx*c.wx/r.sxx, kept+c.wxx*(1-c.leverage)
	}
	if residual > 1e-9*r.weight {
		r.pooling = between / residual
	}
	// Satterthwaite's, less what the fit takes up.
	r.Freedom = min(r.sxx*kept/squares, mostClusters-1)
}

// Cluster returns an observation's, from 0 to Independent.
func (r *Regression) Cluster(observation int) int { return r.rows[observation].unit }

// Testable reports whether enough clusters vary in X to show its slope's error.
func (r *Regression) Testable() bool { return r.Freedom > 0.5 }

// entry is a feature's count in an observation.
type entry struct {
	at    int32
	times float32
}

// Slopes returns a Slope for each feature. Its time grows with the counts, not with the number of observations.
func (r *Regression) Slopes() []Slope {
	f := fit{Regression: r, alpha: make([]float64, len(r.strata)), has: make([]bool, len(r.strata)), sums: make([]moments, len(r.clusters))}
	slopes := make([]Slope, len(r.columns))
	for feature, column := range r.columns {
		slopes[feature] = f.slope(column)
	}
	return slopes
}

// Visit gives a feature's count, and the value that was fitted, for each observation that has it. It returns what an
// observation's stratum adds to its value.
func (r *Regression) Visit(feature int, c Damping, visit func(at int, count, value float64)) (shift func(at int) float64) {
	alpha := make([]float64, len(r.strata))
	var mean, beta float64
	for _, e := range r.columns[feature] {
		value := c.Of(float64(e.times), r.sizes[e.at])
		visit(int(e.at), float64(e.times), value)
		row, weighted := r.rows[e.at], r.Weights[e.at]*value
		alpha[row.stratum] += weighted / r.strata[row.stratum].w
		mean, beta = mean+weighted/r.weight, beta+weighted*row.x/r.sxx
	}
	return func(at int) float64 {
		stratum := r.rows[at].stratum
		return alpha[stratum] - mean - beta*(r.strata[stratum].wx/r.strata[stratum].w-r.Mean)
	}
}

// Series returns a feature's count in each observation, and the value that was fitted, less what its stratum adds to that.
func (r *Regression) Series(feature int, c Damping) (counts, adjusted []float64) {
	counts, adjusted = make([]float64, len(r.rows)), make([]float64, len(r.rows))
	shift := r.Visit(feature, c, func(at int, count, value float64) { counts[at], adjusted[at] = count, value })
	for i := range adjusted {
		adjusted[i] -= shift(i)
	}
	return counts, adjusted
}

// fit is room for one feature's regression.
type fit struct {
	*Regression
	// alpha holds the rate of each stratum, and touched lists those that have the feature.
	alpha   []float64
	touched []int
	has     []bool
	// sums holds each cluster's Σw·e and Σwx·e, where e is a rate less its stratum's.
	sums []moments
}

func (f *fit) slope(column []entry) Slope {
	c := f.damping(column)
	var mean, beta float64
	for _, e := range column {
		row, weighted := f.rows[e.at], f.Weights[e.at]*c.Of(float64(e.times), f.sizes[e.at])
		if !f.has[row.stratum] {
			f.has[row.stratum], f.touched = true, append(f.touched, row.stratum)
		}
		f.alpha[row.stratum] += weighted / f.strata[row.stratum].w
		f.sums[row.cluster].add(weighted, row.x)
		mean, beta = mean+weighted/f.weight, beta+weighted*row.x/f.sxx
	}
	gain := c.gain(mean)
	s := Slope{Rate: c.Rate(mean), Change: beta / gain, Score: math.NaN(), P: math.NaN(), Damping: c}
	variance := max(f.ofClusters(beta), f.ofTokens(column, c)) / math.Pow(f.sxx*gain, 2)
	if f.Testable() && len(column) > 0 {
		s.Noise, s.P, s.Score = stats.Noise{Variance: variance, Freedom: max(1, f.Freedom)}, 1, 0
		if math.Abs(beta)*math.Sqrt(f.sxx/f.weight) > 1e-9*math.Abs(mean) { // more than rounding
			s.test()
		}
	}
	for _, stratum := range f.touched {
		f.alpha[stratum], f.has[stratum] = 0, false
	}
	f.touched = f.touched[:0]
	clear(f.sums)
	return s
}

// damping bends as much as a square root does at the mean rate, if the observations are long enough for that.
func (f *fit) damping(column []entry) Damping {
	if f.scale != Damped {
		return 0
	}
	rate := 0.0
	for _, e := range column {
		rate += f.Weights[e.at] * float64(e.times) / f.sizes[e.at] / f.weight
	}
	return Damping(min(f.short, 0.5/rate))
}

// ofClusters returns the larger of the cluster-robust and the pooled variance of Σwx·rate.
func (f *fit) ofClusters(beta float64) float64 {
	for _, stratum := range f.touched {
		for _, own := range f.strata[stratum].shares {
			f.sums[own.cluster].w -= f.alpha[stratum] * own.w
			f.sums[own.cluster].wx -= f.alpha[stratum] * own.wx
		}
	}
	var robust, pooled float64
	for i, c := range f.clusters {
		score, residual := f.sums[i].wx-beta*c.wxx, f.sums[i].w-beta*c.wx
		robust, pooled = robust+score*score/max(1e-6, 1-c.leverage), pooled+residual*residual
	}
	return max(robust, pooled*f.pooling)
}

// ofTokens returns the variance of Σwx·rate if tokens were independent. The versions of a pair share most of theirs,
// so only those in which they differ count, as in McNemar's test.
func (f *fit) ofTokens(column []entry, c Damping) (variance float64) {
	if f.scale == Measures {
		return 0
	}
	for _, stratum := range f.touched {
		if s, alpha := &f.strata[stratum], f.alpha[stratum]; !s.paired {
			variance += s.sampling * c.Variance(alpha)
		}
	}
	for _, e := range column {
		stratum := f.rows[e.at].stratum
		if s, alpha := &f.strata[stratum], f.alpha[stratum]; s.paired && s.members > 1 {
			excess := max(0, float64(e.times)-c.Rate(alpha)*f.sizes[e.at])
			variance += s.sampling * excess / s.size * s.members / (s.members - 1) * c.gain(alpha) * c.gain(alpha)
		}
	}
	return variance
}

func (s *Slope) test() {
	t := math.Abs(s.Change) / math.Sqrt(s.Noise.Variance)
	s.P = max(smallestP, 2*distuv.StudentsT{Sigma: 1, Nu: s.Noise.Freedom}.CDF(-t))
	s.Score = math.Copysign(distuv.UnitNormal.Quantile(s.P/2), s.Change)
}

// Corrected returns some slopes' p-values under Benjamini and Hochberg's correction.
func Corrected(slopes []Slope) []float64 {
	p := make([]float64, len(slopes))
	for i := range slopes {
		p[i] = slopes[i].P
	}
	return stats.BenjaminiHochberg(p)
}
