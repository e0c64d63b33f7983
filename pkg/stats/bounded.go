package stats

import "math"

// Within says that the statistic is a share or a score between two bounds. A few units
// may well agree by luck, and then show no error at all. So Within adds the influence of one
// more unit at either bound, which fades quickly as the units grow in number. And as
// a score that is lucky to be near a bound shows too little error, the interval takes
// Wilson's shape, which reaches further towards the middle. It reaches at least as far as if all
// units had the same score and unseen ones lay at the bound, so the best score has the highest lower limit.
func (e Estimate) Within(lowest, highest float64) Estimate {
	e.span, e.skewed = &[2]float64{lowest, highest}, true
	units := e.effectiveUnits()
	up, down := (highest-e.Value)/(units+2), (e.Value-lowest)/(units+2)
	e.unseen = up*up + down*down
	return e.withInterval()
}

// share places a value in the span, from 0 to 1.
func (e Estimate) share(value float64) float64 {
	return min(1, max(0, (value-e.span[0])/(e.span[1]-e.span[0])))
}

// spread is p·(1 − p) at the estimate, with half a unit added at either bound.
func (e Estimate) spread() float64 {
	units := e.effectiveUnits()
	p := (units*e.share(e.Value) + 0.5) / (units + 1)
	return p * (1 - p)
}

func (e Estimate) unitFreedom() float64 { return max(1, e.effectiveUnits()-1) }

// boundedP is the larger p-value of two score tests: by the variance that the units show, moved
// to the null, and by that of a mixture of equal units with some at the bound.
func (e Estimate) boundedP() float64 {
	p, null, noise := e.share(e.Value), e.share(0), e.seen()
	noise.Variance = noise.Variance*null*(1-null)/e.spread() + e.unseen
	_, _, shown := test(e.Value, noise)
	room := null
	if null > p {
		room = 1 - null
	}
	_, _, mixed := test(p-null, Noise{math.Abs(p-null) * room / (e.effectiveUnits() + 2), e.unitFreedom()})
	if e.span[0] > 0 || e.span[1] < 0 { // the statistic cannot be 0
		return min(shown, smallestP)
	}
	return max(shown, mixed)
}

// boundedInterval returns the values that neither of boundedP's tests rejects.
func (e Estimate) boundedInterval() (low, high float64) {
	noise, width, p := e.seen(), e.span[1]-e.span[0], e.share(e.Value)
	if math.IsNaN(noise.Variance + noise.Freedom + p) {
		return math.NaN(), math.NaN()
	}
	scale := math.Pow(critical(noise.Freedom)/width, 2)
	q, unseen := scale*noise.Variance/e.spread(), scale*e.unseen
	middle, half := (p+q/2)/(1+q), math.Sqrt(q*p*(1-p)+q*q/4+(1+q)*unseen)/(1+q)
	mixed := math.Pow(critical(e.unitFreedom()), 2) / (e.effectiveUnits() + 2)
	low, high = min(middle-half, p/(1+mixed)), max(middle+half, (p+mixed)/(1+mixed))
	return min(e.Value, e.span[0]+width*low), max(e.Value, e.span[0]+width*high)
}
