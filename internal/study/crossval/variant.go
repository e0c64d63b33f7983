package crossval

import (
	"fmt"
	"slices"

	"github.com/isogloss/isogloss/internal/results/sweep"
	"github.com/isogloss/isogloss/pkg/spec"
	"github.com/isogloss/isogloss/pkg/study"
	"github.com/isogloss/isogloss/pkg/study/source"
)

// curves lists the values to try for each setting that a score is plotted against.
type curves struct {
	// Tokens is the length of documents; Documents, their number in each training class.
	Tokens    []int `yaml:"tokens,omitempty" range:"2,1000000"`
	Documents []int `yaml:"documents,omitempty" range:"2,1000000"`
	Top       []int `yaml:"top,omitempty" range:"2,1000000"`
}

// spellVariants turns the keys variants and curves into points of a sweep, which the study runs beside the experiment.
func (p *Planner) spellVariants() error {
	entries, err := p.Options.Variants.Entries()
	for _, entry := range entries {
		if err := entry.Clone().Decode(&Protocol{}, &Balance{}); err != nil { // other keys would change which cells there are
			return err
		}
		v := study.Variant{Variant: sweep.Variant{Name: entry.Key}}
		changes, _ := entry.Entries() // it was decoded as a mapping
		for _, change := range changes {
			v.Settings = append(v.Settings, study.Setting{Path: "experiments." + p.Name + "." + change.Key, Value: change})
		}
		p.Variants = append(p.Variants, v)
	}
	if p.Options.Covariates != "ignore" && slices.ContainsFunc(p.Trained, func(c *source.Corpus) bool { return c.Covariates != nil }) {
		p.Variants = append(p.Variants, study.Variant{Variant: sweep.Uncontrolled, Settings: []study.Setting{{Path: "covariates", Value: p.Node.With("ignore")}}})
	}
	for _, x := range p.Options.Curves.Tokens {
		cutting := p.cutting
		cutting.Tokens, cutting.Sentences = x, 0
		p.addPoint("tokens", "tokens in a document", x, p.Node.With(cutting), "documents")
	}
	for _, x := range p.Options.Curves.Documents {
		p.addPoint("documents", "training documents in a class, at most", x, p.Node.With(x), "training")
	}
	var tops []string
	for _, set := range p.Sets {
		for _, member := range set.Members() {
			if !member.Dense() {
				tops = append(tops, "features."+member.Name+".top")
			}
		}
	}
	for _, x := range p.Options.Curves.Top {
		p.addPoint("top", "number of features", x, p.Node.With(x), tops...)
	}
	return err
}

func (p *Planner) addPoint(curve, axis string, x int, value *spec.Node, paths ...string) {
	v := study.Variant{Variant: sweep.Variant{Name: fmt.Sprint(curve, " ", x), Curve: curve, Axis: axis, X: x}}
	for _, path := range paths {
		v.Settings = append(v.Settings, study.Setting{Path: path, Value: value})
	}
	p.Variants = append(p.Variants, v)
}
