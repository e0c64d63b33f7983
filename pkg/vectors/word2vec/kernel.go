package word2vec

const (
	// lanes is the number of float32 values in a vector register. Rows are padded with zeros to a multiple of
	// it, and one step takes as many output rows.
	lanes = 8
	// tanhLimit is where the rational approximation of tanh comes closest to 1.
	tanhLimit = 4.9
)

// batch names the output rows of one step. The assembly relies on this layout.
type batch struct {
	rows [lanes]uint32
	// weights is positive for a word that occurred, and negative for noise.
	weights [lanes]float32
}

// stepPortable takes one gradient step on Σ |weight| log σ(± hidden·row). It updates
// the batch's rows of output and adds hidden's share to gradient, which may be hidden itself.
func stepPortable(hidden, gradient, output []float32, b *batch, rate float32) {
	width := len(hidden)
	var rows [lanes][]float32
	var gains [lanes]float32
	for k := range rows {
		rows[k] = output[int(b.rows[k])*width:][:width]
		weight := b.weights[k]
		gains[k] = rate / 2 * (weight - max(weight, -weight)*tanh(dot(hidden, rows[k])/2))
	}
	for d := 0; d < width; d += 4 {
		h, g := [4]float32(hidden[d:]), (*[4]float32)(gradient[d:])
		g0, g1, g2, g3 := g[0], g[1], g[2], g[3]
		for k, gain := range gains {
			r := (*[4]float32)(rows[k][d:])
			g0, g1, g2, g3 = g0+gain*r[0], g1+gain*r[1], g2+gain*r[2], g3+gain*r[3]
			r[0], r[1], r[2], r[3] = r[0]+gain*h[0], r[1]+gain*h[1], r[2]+gain*h[2], r[3]+gain*h[3]
		}
		g[0], g[1], g[2], g[3] = g0, g1, g2, g3
	}
}

func dot(a, b []float32) float32 {
	var s0, s1, s2, s3 float32
	for d := 0; d < len(a); d += 4 {
		x, y := (*[4]float32)(a[d:]), (*[4]float32)(b[d:])
		s0, s1, s2, s3 = s0+x[0]*y[0], s1+x[1]*y[1], s2+x[2]*y[2], s3+x[3]*y[3]
	}
	return s0 + s1 + s2 + s3
}

// tanh is Lambert's continued fraction to the seventh term, within 0.0002 of the truth.
func tanh(x float32) float32 {
	x = max(-tanhLimit, min(tanhLimit, x))
	s := x * x
	return x * (((s+378)*s+17325)*s + 135135) / (((28*s+3150)*s+62370)*s + 135135)
}

// gatherPortable sets sum to the scaled sum of some rows of a matrix.
func gatherPortable(sum, matrix []float32, rows []uint32, scale float32) {
	clear(sum)
	for _, row := range rows {
		for d, value := range matrix[int(row)*len(sum):][:len(sum)] {
			sum[d] += value
		}
	}
	for d := range sum {
		sum[d] *= scale
	}
}

// scatterPortable adds gradient to some rows of a matrix, and then clears it.
func scatterPortable(gradient, matrix []float32, rows []uint32) {
	for _, row := range rows {
		values := matrix[int(row)*len(gradient):][:len(gradient)]
		for d, value := range gradient {
			values[d] += value
		}
	}
	clear(gradient)
}
