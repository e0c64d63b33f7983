package keyness

import (
	"math"
	"slices"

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
	// Mean is that of X.
	Mean float64
	// Independent counts the clusters, and Clusters those in which X departs from its stratum's mean.
	Independent, Clusters int
	// Freedom is the tests' degrees of freedom.
	Freedom float64
	// Retained is the share of the variance of X that lies within the strata.
	Retained float64
	// Lone says that the observations came as one cluster.
	Lone bool

	scale   Scale
	rows    []row
	columns [][]entry
	strata  []stratum
	shares  []share
	// clusters holds those that are left once they are joined.
	clusters []cluster
	// weight is Σw, sxx is Σwx² with x centred in its stratum, and pooling turns
	// the clusters' squared residuals into the pooled variance.
	weight, sxx, pooling float64
	// short is a size that nearly all observations reach.
	short float64
	// summaries keeps the features' for further contrasts.
	summaries []summary
}

// row places an observation. Its unit is its cluster before any were joined.
type row struct {
	x, weight, size float64
	unit, share     int32
}

// entry is a feature's count in an observation.
type entry struct {
	at    int32
	times float32
}

// moments are sums of w, wx and wx².
type moments struct{ w, wx, wxx float64 }

func (m *moments) add(w, x float64) { m.w, m.wx, m.wxx = m.w+w, m.wx+w*x, m.wxx+w*x*x }

type stratum struct {
	paired                bool
	weight, members, size float64
	shares                []int32
	// mean is that of X, and sampling the variance of Σwx·rate if each token has a variance of 1.
	mean, sampling float64
}

// share is what a cluster has of a stratum.
type share struct {
	moments
	stratum, cluster int32
}

type cluster struct {
	moments
	// inflation makes up for the leverage.
	leverage, inflation float64
}

// NewRegression takes observations that are not empty. If they are all one cluster, each pair or observation becomes one.
func NewRegression(observations []Observation, features int, scale Scale) *Regression {
	r := &Regression{scale: scale, rows: make([]row, len(observations)), columns: columnsOf(observations, features)}
	r.weigh(r.number(observations))
	r.centre()
	return r
}

func columnsOf(observations []Observation, features int) [][]entry {
	columns, lengths := make([][]entry, features), make([]int, features)
	for i := range observations {
		for _, f := range observations[i].Features {
			lengths[f]++
		}
	}
	for f, length := range lengths {
		columns[f] = make([]entry, 0, length)
	}
	for i := range observations {
		for k, f := range observations[i].Features {
			columns[f] = append(columns[f], entry{int32(i), observations[i].Counts[k]})
		}
	}
	return columns
}

// numberOf numbers keys in the order in which they come, and reports whether one is new.
func numberOf[Key comparable](numbers map[Key]int32, key Key, next int) (number int32, isNew bool) {
	number, met := numbers[key]
	if !met {
		number, numbers[key] = int32(next), int32(next)
	}
	return number, !met
}

// number gives each row its unit and its share, and returns the units' sizes.
func (r *Regression) number(observations []Observation) (sizes []float64) {
	strata, units, shares := map[[2]string]int32{}, make(map[string]int32, len(observations)), map[[2]int32]int32{}
	first := observations[0].Cluster
	r.Lone = first != "" && !slices.ContainsFunc(observations, func(o Observation) bool { return o.Cluster != first })
	for i, o := range observations {
		if r.Lone || o.Cluster == "" {
			o.Cluster = o.Pair
		}
		unit, isNew := numberOf(units, o.Cluster, len(sizes))
		if isNew || o.Cluster == "" {
			unit, sizes = int32(len(sizes)), append(sizes, 0)
		}
		sizes[unit] += o.Size
		level, isNew := numberOf(strata, [2]string{o.Stratum, o.Pair}, len(r.strata))
		if isNew {
			r.strata = append(r.strata, stratum{paired: o.Pair != ""})
		}
		at, isNew := numberOf(shares, [2]int32{level, unit % mostClusters}, len(r.shares))
		if isNew {
			r.shares = append(r.shares, share{stratum: level, cluster: unit % mostClusters})
			r.strata[level].shares = append(r.strata[level].shares, at)
		}
		r.rows[i] = row{x: o.X, size: o.Size, unit: unit, share: at}
	}
	return sizes
}

func (r *Regression) stratumOf(row *row) *stratum { return &r.strata[r.shares[row.share].stratum] }

func (r *Regression) weigh(sizes []float64) {
	r.Independent = len(sizes)
	median, own := stats.Nth(slices.Clone(sizes), len(sizes)/2), make([]float64, len(r.rows))
	for i := range r.rows {
		row := &r.rows[i]
		row.weight, own[i] = row.size/(sizes[row.unit]+median), row.size
		s := r.stratumOf(row)
		r.weight, s.weight, s.members, s.size = r.weight+row.weight, s.weight+row.weight, s.members+1, s.size+row.size
	}
	r.short = stats.Nth(own, len(own)/10)
}

// centre works out all that follows from X, and is the same for every feature.
func (r *Regression) centre() {
	r.Mean, r.sxx, r.Clusters, r.Retained, r.Freedom, r.pooling = 0, 0, 0, 0, 0, 0
	for i := range r.strata {
		r.strata[i].mean, r.strata[i].sampling = 0, 0
	}
	for i := range r.shares {
		r.shares[i].moments = moments{}
	}
	for _, row := range r.rows {
		s := r.stratumOf(&row)
		s.mean, r.Mean = s.mean+row.weight*row.x/s.weight, r.Mean+row.weight*row.x/r.weight
	}
	units, total := make([]moments, r.Independent), 0.0
	r.clusters = make([]cluster, min(r.Independent, mostClusters))
	for _, row := range r.rows {
		s, w := r.stratumOf(&row), row.weight
		x := row.x - s.mean
		if math.Abs(x) <= 1e-11*math.Abs(row.x) { // rounding
			x = 0
		}
		s.sampling, r.sxx, total = s.sampling+w*w*x*x/row.size, r.sxx+w*x*x, total+w*(row.x-r.Mean)*(row.x-r.Mean)
		units[row.unit].add(w, x)
		r.shares[row.share].add(w, x)
		r.clusters[row.unit%mostClusters].add(w, x)
	}
	if r.sxx > 0 {
		r.Retained = r.sxx / total
		r.findFreedom(units)
	}
}

// findFreedom sets the clusters' leverages too, and what their pooled variance needs.
func (r *Regression) findFreedom(units []moments) {
	var between, squares float64
	for _, u := range units {
		between, squares = between+u.wx*u.wx/u.w, squares+u.wxx*u.wxx
		if u.wxx > 0 {
			r.Clusters++
		}
	}
	residual, kept := r.weight, 0.0
	for _, own := range r.shares {
		whole := r.strata[own.stratum].weight
		residual -= own.w * own.w / whole
		if c := &r.clusters[own.cluster]; c.wxx > 0 {
			c.leverage += own.wx * own.wx / (whole * c.wxx)
		}
	}
	for i := range r.clusters {
		c := &r.clusters[i]
		c.leverage += c.wxx / r.sxx
		c.inflation = 1 / max(1e-6, 1-c.leverage)
		residual, kept = residual-c.wx*c.wx/r.sxx, kept+c.wxx*(1-c.leverage)
	}
	if residual > 1e-9*r.weight {
		r.pooling = between / residual
	}
	// Satterthwaite's, less what the fit takes up.
	r.Freedom = min(r.sxx*kept/squares, mostClusters-1)
}

// Cluster returns an observation's, from 0 to Independent.
func (r *Regression) Cluster(observation int) int { return int(r.rows[observation].unit) }

// Weight returns an observation's.
func (r *Regression) Weight(observation int) float64 { return r.rows[observation].weight }

// Testable reports whether enough clusters vary in X to show its slope's error.
func (r *Regression) Testable() bool { return r.Freedom > 0.5 }

// Visit gives a feature's count, and the value that was fitted, for each observation that has it. It returns what an
// observation's stratum adds to its value.
func (r *Regression) Visit(feature int, c Damping, visit func(at int, count, value float64)) (shift func(at int) float64) {
	alpha := make([]float64, len(r.strata))
	var mean, beta float64
	for _, e := range r.columns[feature] {
		row := &r.rows[e.at]
		value, level := c.Of(float64(e.times), row.size), r.shares[row.share].stratum
		visit(int(e.at), float64(e.times), value)
		weighted := row.weight * value
		alpha[level], mean, beta = alpha[level]+weighted, mean+weighted, beta+weighted*(row.x-r.strata[level].mean)
	}
	if len(r.strata) == 1 {
		return func(int) float64 { return 0 }
	}
	return func(at int) float64 {
		level := r.shares[r.rows[at].share].stratum
		return alpha[level]/r.strata[level].weight - mean/r.weight - beta/r.sxx*(r.strata[level].mean-r.Mean)
	}
}
