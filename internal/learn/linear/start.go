package linear

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/isogloss/isogloss/pkg/learn/matrix"
)

// start gives a class's rows one α and all others another, the best two there are. From zeros, the first rows
// would get far too much, and with many classes most passes would go on undoing that. All is the sum of all rows.
func (a *dualSolver) start(x *matrix.Matrix, all []float64) {
	members := make([][]int, a.vectors)
	for row, label := range a.labels {
		if own := label - a.first; own >= 0 && own < a.vectors {
			members[own] = append(members[own], row)
		}
	}
	own, rest := make([]float32, a.vectors), make([]float32, a.vectors)
	positive, negative := make([]float64, len(all)), make([]float64, len(all))
	for k, rows := range members {
		floats.SubTo(negative, all, a.sum(positive, x, rows))
		own[k], rest[k] = evenAlphas(positive, negative)
		floats.Scale(float64(own[k]), positive)
		floats.AddScaled(positive, -float64(rest[k]), negative)
		a.bank.SetVector(k, positive)
	}
	for row := range a.labels {
		copy(a.alphasOf(row), rest)
	}
	for k, rows := range members {
		for _, row := range rows {
			a.alphasOf(row)[k] = own[k]
		}
	}
}

// sum sets a vector to that of some rows, each times its cost. The constant feature comes last.
func (p Parameters) sum(vector []float64, x *matrix.Matrix, rows []int) []float64 {
	clear(vector)
	for _, i := range rows {
		row, cost := &x.Rows[i], p.cost(i)
		for k, column := range row.Columns {
			vector[column] += cost * float64(row.Values[k])
		}
		vector[x.Columns] += cost
	}
	floats.AddScaled(vector[:len(x.Offset)], vector[x.Columns], x.Offset)
	return vector
}

// evenAlphas maximises the logistic dual over two values of α, given the sums of their rows. It is
// Newton's method on their logits u and v, which at the optimum are the rows' mean margins, negated.
func evenAlphas(positive, negative []float64) (own, rest float32) {
	const mostSteps, precision = 50, 1e-4
	m, n := positive[len(positive)-1], negative[len(negative)-1]
	if !(m > 0 && n > 0) {
		return 0, 0
	}
	pp, pn, nn := floats.Dot(positive, positive), floats.Dot(positive, negative), floats.Dot(negative, negative)
	var u, v, alpha, beta float64
	for step, moved := 0, 1.0; step < mostSteps && moved > precision; step++ {
		alpha, beta = 1/(1+math.Exp(-u)), 1/(1+math.Exp(-v))
		f, g := m*u+alpha*pp-beta*pn, n*v+beta*nn-alpha*pn
		fu, fv := m+alpha*(1-alpha)*pp, -beta*(1-beta)*pn
		gu, gv := -alpha*(1-alpha)*pn, n+beta*(1-beta)*nn
		du, dv := (fv*g-gv*f)/(fu*gv-fv*gu), (gu*f-fu*g)/(fu*gv-fv*gu)
		moved = max(math.Abs(du), math.Abs(dv))
		u, v = u+du/max(1, moved), v+dv/max(1, moved)
	}
	return float32(alpha), float32(beta)
}
