package classify

import (
	"fmt"

	"github.com/isogloss/isogloss/pkg/spec"
	"github.com/isogloss/isogloss/pkg/study"
	"github.com/isogloss/isogloss/pkg/study/feature"
)

// variant is the experiment's protocol, or a change of it: one that the spec names, or a
// point of a curve.
type variant struct {
	// Name is empty for the experiment's own protocol.
	Name string
	// Curve and X place a curve's point.
	Curve string
	X     int

	protocol      protocol
	top, training int
}

// variants returns the experiment's own protocol first.
func (o *options) variants(node *spec.Node) ([]variant, error) {
	variants := []variant{{protocol: o.Protocol}}
	entries, err := o.Variants.Entries()
	if err != nil {
		return nil, err
	}
	for _, entry := range entries {
		changed := o.Protocol
		if err := entry.Decode(&changed); err != nil {
			return nil, err
		}
		entry.KeepAsWritten() // what it leaves out follows the experiment
		if err := changed.check(entry); err != nil {
			return nil, err
		}
		variants = append(variants, variant{Name: entry.Key, protocol: changed})
	}
	for _, curve := range []struct {
		name   string
		values []int
		apply  func(v *variant)
	}{
		{"tokens", o.Curves.Tokens, func(v *variant) { v.protocol.cutting.Tokens, v.protocol.cutting.Sentences = v.X, 0 }},
		{"documents", o.Curves.Documents, func(v *variant) { v.training = v.X }},
		{"top", o.Curves.Top, func(v *variant) { v.top = v.X }},
	} {
		for _, x := range curve.values {
			if err := node.At("curves").Within(curve.name, x, 2, feature.MaxTop); err != nil {
				return nil, err
			}
			v := variant{Name: fmt.Sprint(curve.name, " ", x), Curve: curve.name, X: x, protocol: o.Protocol}
			curve.apply(&v)
			variants = append(variants, v)
		}
	}
	names := make([]string, len(variants))
	for i, v := range variants {
		names[i] = v.Name
	}
	return variants, study.Distinct(node.At("variants"), names)
}

// label returns what the column features says of a set under the variant.
func (v variant) label(set string) string {
	if v.Name == "" {
		return set
	}
	return set + " [" + v.Name + "]"
}
