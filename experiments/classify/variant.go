package classify

import (
	"context"
	"fmt"

	"github.com/isogloss/isogloss/pkg/study"
	"github.com/isogloss/isogloss/pkg/study/feature"
)

// variant is the experiment itself, or the experiment under other settings, just as a point
// of a sweep is. The keys variants and curves spell such settings.
type variant struct {
	// Name is empty for the experiment itself.
	Name string
	// Curve and X place a curve's point.
	Curve string
	X     int

	settings []study.Setting
	planner  *planner
}

// variants returns the experiment itself first.
func (p *planner) variants(ctx context.Context) ([]variant, error) {
	named, err := p.namedVariants()
	if err != nil {
		return nil, err
	}
	points, err := p.curvePoints()
	if err != nil {
		return nil, err
	}
	all, names := []variant{{planner: p}}, []string{""}
	for _, v := range append(named, points...) {
		at, err := p.At(ctx, v.settings...)
		if err == nil {
			v.planner, err = newPlanner(at)
		}
		if err != nil {
			return nil, err
		}
		all, names = append(all, v), append(names, v.Name)
	}
	return all, study.Distinct(p.Node.At("variants"), names)
}

func (p *planner) namedVariants() (variants []variant, err error) {
	entries, err := p.options.Variants.Entries()
	for _, entry := range entries {
		if err := entry.Clone().Decode(&protocol{}); err != nil { // other keys would change which cells there are
			return nil, err
		}
		v := variant{Name: entry.Key}
		changes, _ := entry.Entries() // it was decoded as a mapping
		for _, change := range changes {
			v.settings = append(v.settings, study.Setting{Path: "experiments." + p.Name + "." + change.Key, Value: change})
		}
		variants = append(variants, v)
	}
	return variants, err
}

func (p *planner) curvePoints() (points []variant, err error) {
	node, curves := p.Node.At("curves"), p.options.Curves
	for i, values := range [][]int{curves.Tokens, curves.Documents, curves.Top} {
		curve := []string{"tokens", "documents", "top"}[i]
		for _, x := range values {
			if err := node.Within(curve, x, 2, feature.MaxTop); err != nil {
				return nil, err
			}
			points = append(points, variant{Name: fmt.Sprint(curve, " ", x), Curve: curve, X: x, settings: p.curveSettings(curve, x)})
		}
	}
	return points, nil
}

func (p *planner) curveSettings(curve string, x int) (settings []study.Setting) {
	node := p.Node.At("curves").At(curve)
	switch cutting := p.options.Protocol.cutting; curve {
	case "tokens":
		cutting.Tokens, cutting.Sentences = x, 0
		return []study.Setting{{Path: "documents", Value: node.With(cutting)}}
	case "documents":
		return []study.Setting{{Path: "training", Value: node.With(x)}}
	}
	for _, set := range p.sets {
		for _, member := range set.Members() {
			settings = append(settings, study.Setting{Path: "features." + member.Name + ".top", Value: node.With(x)})
		}
	}
	return settings
}

// label returns what the column features says of a set under the variant.
func (v variant) label(set string) string {
	if v.Name == "" {
		return set
	}
	return set + " [" + v.Name + "]"
}
