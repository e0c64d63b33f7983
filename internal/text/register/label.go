// Package register tells whether a segment addresses its reader formally (vous, usted,
// vy, Sie) or informally (tu, tú, ty, du), by rules that are written in YAML.
//
// A rule lists word forms and, in the linguist's notation, the environments in which
// they mark a register. It may also ask what the English source says:
//
//	informal:
//	  - words: [ton]
//	    unless: [$determiner _]
//	formal:
//	  - words: [su, sus]
//	    source-has: [your]
//
// [Load] compiles the rules for a language; [Rules.Label] and [Rules.Markers] apply them.
package register

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/isogloss/isogloss/internal/lists"
)

// Label is the register of a segment.
type Label string

// A segment is mixed if it has markers of both registers, and neutral if it has none.
const (
	Formal   Label = "formal"
	Informal Label = "informal"
	Mixed    Label = "mixed"
	Neutral  Label = "neutral"
)

// Labels lists the labels in the order that tables show them.
func Labels() []Label { return []Label{Formal, Informal, Mixed, Neutral} }

// Parse reads the name of a register that one can ask for.
func Parse(name string) (Label, error) {
	if label := Label(strings.ToLower(name)); label == Formal || label == Informal {
		return label, nil
	}
	return "", fmt.Errorf("unknown register %q: use formal or informal", name)
}

// Opposite returns informal for formal, and formal for informal.
func (l Label) Opposite() Label {
	if l == Formal {
		return Informal
	}
	return Formal
}

// Marker is a word that marks a register, spelled as in the segment.
type Marker struct {
	Word     string
	Register Label
}

// LabelOf returns the label that a segment's markers give it.
func LabelOf(markers []Marker) Label {
	label := Neutral
	for _, marker := range markers {
		if label != Neutral && label != marker.Register {
			return Mixed
		}
		label = marker.Register
	}
	return label
}

// Rules label the segments of one language. They are safe for concurrent use.
type Rules struct {
	// Language is a code without region, such as fr.
	Language string
	// Digest changes whenever the files behind the rules do.
	Digest string

	rules    []*rule
	byWord   map[string][]*rule
	byEnding endingTrie[*rule]
	ignored  []environment
	segments sync.Pool
}

// Label returns the register of a translation. The source may be empty, which turns
// off the rules that need it.
func (r *Rules) Label(source, target string) Label {
	s := r.scan(source, target)
	defer r.segments.Put(s)
	return LabelOf(s.markers)
}

// Markers returns the words that decide the label, in the segment's order.
func (r *Rules) Markers(source, target string) []Marker {
	s := r.scan(source, target)
	defer r.segments.Put(s)
	return slices.Clone(s.markers)
}

// Finds reports whether any rule can mark the register, with or without a source.
func (r *Rules) Finds(register Label, withSource bool) bool {
	return slices.ContainsFunc(r.rules, func(rule *rule) bool {
		return rule.register == register && (withSource || !rule.needsSource())
	})
}

// NeedSource reports whether the rules are blind to a register that they could find with the source.
func (r *Rules) NeedSource() bool {
	return r.Finds(Formal, true) != r.Finds(Formal, false) || r.Finds(Informal, true) != r.Finds(Informal, false)
}

// Words lists the forms and endings that mark a register, in the order of the rules.
func (r *Rules) Words(register Label) []string {
	own := lists.Filter(r.rules, func(rule *rule) bool { return rule.register == register })
	words := slices.Concat(lists.Map(own, func(rule *rule) []string { return rule.words })...)
	return lists.Distinct(words, func(word string) string { return word })
}
