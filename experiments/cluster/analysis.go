package cluster

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/isogloss/isogloss/internal/learn/delta"
	"github.com/isogloss/isogloss/internal/learn/tree"
	"github.com/isogloss/isogloss/internal/lists"
	"github.com/isogloss/isogloss/pkg/corpus"
	"github.com/isogloss/isogloss/pkg/design"
	"github.com/isogloss/isogloss/pkg/learn/matrix"
	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/stats/seed"
)

// findings is an analysis's value: its figures, trees and notes, and its rows of each CSV file.
type findings struct {
	results.Output
	CSVs  tables
	Pairs []pairs
}

// analyser is an analysis under way.
type analyser struct {
	*analysis
	leaves
	findings
	table delta.Table
	// bootstrap is nil where there is no consensus.
	bootstrap *bootstrap
	features  []string
}

func (s *analysis) run(ctx context.Context) (findings, error) {
	v := &analyser{analysis: s, findings: findings{CSVs: newTables()}}
	d, designErr := s.Family.Design(ctx, design.Class)
	texts, err := s.Corpus.Load(ctx)
	if err := cmp.Or(designErr, err); err != nil {
		return v.findings, err
	}
	tokens := texts.Lengths()
	if v.leaves, err = s.Leaves.cut(texts, tokens, d, &v.Output); err != nil {
		return v.findings, err
	}
	if v.table, v.features, err = s.Rates.Table(ctx, v.documents, v.known); err != nil {
		return v.findings, err
	}
	if v.bootstrap, err = v.newBootstrap(ctx, tokens); err != nil {
		return v.findings, err
	}
	v.warnOfBlanks()
	for _, name := range s.Distances {
		if err := v.measure(ctx, delta.Named(name)); err != nil {
			return v.findings, err
		}
	}
	err = v.project()
	return v.findings, err
}

// warnOfBlanks names the leaves that are placed by what they lack: next to whichever text has fewest features.
func (v *analyser) warnOfBlanks() {
	had := lists.Map(v.table.Rows, func(row []float64) int { return floats.Count(func(rate float64) bool { return rate != 0 }, row) })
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

func (v *analyser) measure(ctx context.Context, d delta.Distance) (err error) {
	distances := d.Matrix(v.table)
	m := measured{name: d.Name, distances: distances, ward: tree.Ward(distances), scaling: matrix.Scale(distances, 2)}
	addNewick := func(kind string, root *tree.Node) {
		name := results.Slug(kind, v.Corpus.Name, v.Set, d.Name) + ".nwk"
		v.Files = append(v.Files, results.File{Name: name, Data: []byte(root.Newick(v.names()))})
	}
	addNewick("ward", m.ward)
	if v.bootstrap != nil {
		if m.consensus, err = v.bootstrap.consensus(ctx, d, v.Seed); err != nil {
			return err
		}
		addNewick("consensus", m.consensus)
	}
	v.addRows(m)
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
	z := v.table.ZScores()
	components := matrix.PrincipalComponents(matrix.FromDense(z[:v.known]), 2, seed.Stream(1, "components"))
	for c := range components {
		for _, row := range z[v.known:] {
			components[c].Scores = append(components[c].Scores, floats.Dot(row, components[c].Loadings))
		}
	}
	v.addComponents(components)
	return v.drawComponents(components)
}
