package diff

import (
	"fmt"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/table"
)

// addNotes says what a reader must know to trust the verdicts.
func (c *Comparison) addNotes(s *setup) {
	has := func(basis string) bool {
		return slices.ContainsFunc(c.Rows, func(row Row) bool { return strings.Contains(row.Basis, basis) })
	}
	for _, note := range []struct {
		applies bool
		text    string
	}{
		{len(c.Rows) > 0 && c.Count(Missing) == len(c.Rows), "No cell is in both trees. Cells line up by the names of their experiment, corpus, feature set, model and classes."},
		{has(exact), "exact: the spec, seeds and inputs of these results are equal, so " + s.cause() + " made the difference. " +
			"Where a and b are equal, single predictions or the order of a list differ."},
		{s.machine() != nil && c.Count(Same) < len(c.Rows), "The builds differ in " + strings.Join(s.machine(), " and ") +
			", which changes rounding. A result that moved further than that is tested as if its seeds differed."},
		{has(guessedSeeds), guessedSeeds + ": each side has one seed, and not the same, so the seeds' noise is taken to be as large as the test set's."},
		{has(untested), "untested: these results carry no measure of their noise, such as several seeds give. They count as noise if only seeds differ, as unknown if the data do, and else as changed."},
	} {
		if note.applies {
			c.Notes = append(c.Notes, note.text)
		}
	}
	c.Notes = append(c.Notes, syntheticNotes(s.a.Tree, s.b.Tree)...)
	for i, side := range []*side{s.a, s.b} {
		for _, section := range side.Manifest.Experiments {
			if section.Failure != "" {
				c.Notes = append(c.Notes, fmt.Sprintf("In %c, %s failed and has no results.", "AB"[i], section.Name))
			}
		}
		if side.edited != nil {
			c.Notes = append(c.Notes, fmt.Sprintf("Files of %c were edited after the run: %s.", "AB"[i], some(side.edited)))
		}
	}
	if s.equal() && !c.Failed() {
		if names := differingKeys(s.a.Manifest.Outputs, s.b.Manifest.Outputs); len(names) > 0 {
			c.Notes = append(c.Notes, "The results are the same, but files made from them differ: "+some(names)+".")
		}
	}
}

// cause names what is left to explain a difference, where the specs and inputs cannot.
func (s *setup) cause() string {
	a, b := s.a.Manifest, s.b.Manifest
	switch {
	case s.a.edited != nil || s.b.edited != nil:
		return "an edit"
	case a.Build == (results.Build{}) || b.Build == (results.Build{}):
		return "the program, or the machine, which an older tree does not record,"
	case a.Build.Source != b.Build.Source:
		return "the change in the program's source"
	}
	return "the machine, a pretrained model or code of your own"
}

func syntheticNotes(trees ...*results.Tree) []string {
	var names []string
	for _, tree := range trees {
		for _, corpus := range tree.Manifest.Corpora {
			if corpus.Kind == "synthetic" && !slices.Contains(names, corpus.Name) {
				names = append(names, corpus.Name)
			}
		}
	}
	if names == nil {
		return nil
	}
	return []string{"Synthetic corpora: " + some(names) + "."}
}

func some(names []string) string { return table.Some(names, 5) }
