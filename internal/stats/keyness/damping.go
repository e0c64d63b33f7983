package keyness

import "math"

// Damping is a number of tokens c. In place of a rate λ it has 1 − exp(−cλ) fitted, the chance that c tokens include the
// feature. That levels off, as a rank or a root does, but unlike those it has an estimate whose mean is the same in long
// texts and short ones. So texts that grow longer over time make no trend. The Damping 0 leaves rates as they are.
type Damping float64

// Of returns what is fitted for a count among so many tokens.
func (c Damping) Of(count, size float64) float64 {
	if c == 0 {
		return count / size
	}
	share := float64(c) / size
	if count == 1 {
		return share
	}
	return (1 - math.Pow(1-min(1, share), count)) * max(1, share)
}

// Rate turns a mean of such values back into a rate.
func (c Damping) Rate(mean float64) float64 {
	if c == 0 {
		return mean
	}
	return -math.Log(c.left(mean)) / float64(c)
}

// Variance is that of the value of one token, where tokens are independent and the values have the given mean.
func (c Damping) Variance(mean float64) float64 {
	rate := c.Rate(mean)
	return rate * max(0, 1-rate) * c.gain(mean) * c.gain(mean)
}

// gain is how much a mean grows with the rate.
func (c Damping) gain(mean float64) float64 {
	if c == 0 {
		return 1
	}
	return float64(c) * c.left(mean)
}

func (Damping) left(mean float64) float64 { return max(0.01, 1-mean) }
