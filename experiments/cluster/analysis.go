package cluster

import (
	"context"
	"fmt"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/isogloss/isogloss/internal/learn/delta"
	"github.com/isogloss/isogloss/internal/learn/tree"
	"github.com/isogloss/isogloss/pkg/corpus"
	"github.com/isogloss/isogloss/pkg/learn/matrix"
	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/stats/seed"
)

// findings is an analysis's value: its figures, trees and notes, and its rows of each CSV file.
type findings struct {
	results.Output
	CSVs tables
}

// analyser is an analysis under way.
type analyser struct {
	*analysis
	leaves
	findings
	// table has the features that the consensus needs; the set's own are the first of them.
	table    delta.Table
	features []string
}

func (s *analysis) run(ctx context.Context) (findings, error) {
	v := &analyser{analysis: s, findings: findings{CSVs: newTables()}}
	texts, err := s.Corpus.Load(ctx)
	if err != nil {
		return v.findings, err
	}
	if v.leaves, err = s.Leaves.cut(texts, &v.Output); err != nil {
		return v.findings, err
	}
	if v.table, v.features, err = s.Rates.Table(ctx, v.documents, v.known); err != nil {
		return v.findings, err
	}
	v.features = v.features[:min(len(v.features), s.Rates.Top)]
	v.warnOfBlanks()
	for _, name := range s.Distances {
		if err := v.measure(ctx, delta.Named(name)); err != nil {
			return v.findings, err
		}
	}
	err = v.project()
	return v.findings, err
}

func (v *analyser) own() delta.Table { return v.table.Leading(len(v.features)) }

// warnOfBlanks names the leaves that are placed by what they lack: next to whichever text has fewest features.
func (v *analyser) warnOfBlanks() {
	var had []int
	for _, row := range v.own().Rows {
		had = append(had, floats.Count(func(rate float64) bool { return rate != 0 }, row))
	}
	usual := slices.Sorted(slices.Values(had[:v.known]))[v.known/2]
	var blank []string
	for i, count := range had {
		if count == 0 || 4*count < usual {
			blank = append(blank, v.documents[i].ID)
		}
	}
	if blank != nil {
		v.Warn(fmt.Sprintf("Texts with few or none of the features of %s, whose places mean nothing: %s.", v.Set, corpus.Some(blank)))
	}
}

// votes returns the numbers of features of the consensus's trees, as far as there are so many.
func (v *analyser) votes() (counts []int) {
	available := len(v.table.Rows[0])
	for _, count := range slices.Sorted(slices.Values(v.Consensus)) {
		counts = append(counts, min(count, available))
	}
	for i := 1; v.Consensus == nil && i <= consensusTrees; i++ {
		counts = append(counts, max(1, min(available, max(consensusFeatures, v.Rates.Top))*i/consensusTrees))
	}
	return slices.Compact(counts)
}

func (v *analyser) measure(ctx context.Context, d delta.Distance) error {
	distances := d.Matrix(v.own())
	var voters []*tree.Node
	for _, count := range v.votes() {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		voters = append(voters, tree.Ward(d.Matrix(v.table.Leading(count))))
	}
	m := measured{d.Name, distances, tree.Ward(distances), tree.Consensus(voters), matrix.Scale(distances, 2)}
	v.addRows(m)
	for _, each := range []struct {
		kind string
		root *tree.Node
	}{{"ward", m.ward}, {"consensus", m.consensus}} {
		name := results.Slug(each.kind, v.Corpus.Name, v.Set, d.Name) + ".nwk"
		v.Files = append(v.Files, results.File{Name: name, Data: []byte(each.root.Newick(v.names()))})
	}
	return v.drawMeasured(m)
}

// measured is what follows from one distance.
type measured struct {
	name            string
	distances       [][]float64
	ward, consensus *tree.Node
	scaling         []matrix.Component
}

// project finds the principal components of the known texts' z-scores, and places all texts on them.
func (v *analyser) project() error {
	z := v.own().ZScores()
	components := matrix.PrincipalComponents(matrix.FromDense(z[:v.known]), 2, seed.Stream(1, "components"))
	for c := range components {
		for _, row := range z[v.known:] {
			components[c].Scores = append(components[c].Scores, floats.Dot(row, components[c].Loadings))
		}
	}
	v.addComponents(components)
	return v.drawComponents(components)
}
