package cnn

import (
	"gonum.org/v1/gonum/floats"

	"github.com/isogloss/isogloss/internal/lists"
)

// Model is a trained network. It is safe for concurrent use.
type Model struct {
	// Epoch is the one after which these parameters were kept, from 1.
	Epoch int

	rows []int32 // of the embeddings, by word id
	pool int
	net  *network
}

// LogProbabilities scores documents. Ids below 0, and those that training did not learn, are unknown words.
func (m *Model) LogProbabilities(documents [][]int32) [][]float64 {
	p := newPass(m.net)
	return lists.Map(documents, func(document []int32) []float64 { return p.score(m.encode(document), m.pool) })
}

// encode turns ids into rows, and pads a document that no filter would fit.
func (m *Model) encode(document []int32) []int32 {
	rows := make([]int32, max(width, len(document)))
	for i, id := range document {
		if id >= 0 && int(id) < len(m.rows) {
			rows[i] = m.rows[id]
		}
	}
	return rows
}

// score averages over evenly spaced passages that cover the document.
func (p *pass) score(document []int32, pool int) []float64 {
	if pool == 0 || len(document) <= pool {
		return p.forward(document)
	}
	// Passages overlap by at least the words that a filter needs to see every window.
	step, lastStart := pool-width+1, len(document)-pool
	gaps := (lastStart + step - 1) / step
	scores := make([]float64, p.classes)
	for i := range gaps + 1 {
		floats.AddScaled(scores, 1/float64(gaps+1), p.forward(document[i*lastStart/gaps:][:pool]))
	}
	floats.AddConst(-floats.LogSumExp(scores), scores)
	return scores
}
