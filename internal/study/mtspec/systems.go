package mtspec

import (
	"slices"

	"github.com/isogloss/isogloss/internal/lists"
	"github.com/isogloss/isogloss/internal/mt/parallel"
	"github.com/isogloss/isogloss/pkg/spec"
	"github.com/isogloss/isogloss/pkg/spec/input"
)

// Systems are named translations of the same segments, in the spec's order.
type Systems struct {
	Names []string
	Texts []Text
}

// DecodeSystems reads a mapping from each system's name to its output.
func DecodeSystems(node *spec.Node, inputs *input.Resolver, languages Languages) (Systems, error) {
	var systems Systems
	entries, err := node.Entries()
	if err != nil || len(entries) == 0 {
		return systems, node.Errorf("%s needs a name and a file for each system, as in {generic: output.fr}", node.Key)
	}
	systems.Names = lists.Map(entries, func(entry *spec.Node) string { return entry.Key })
	systems.Texts, err = DecodeEach(entries, inputs, languages)
	return systems, err
}

// DecodeEach is DecodeSegments for each of some nodes.
func DecodeEach(nodes []*spec.Node, inputs *input.Resolver, languages Languages) ([]Text, error) {
	return lists.TryMap(nodes, func(node *spec.Node) (Text, error) { return DecodeSegments(node, inputs, languages) })
}

// HoldSource reports whether any system's files hold the source too.
func (s Systems) HoldSource() bool {
	return slices.ContainsFunc(s.Texts, func(text Text) bool { return text[0].Path.Name+text[0].Source.Name != "" })
}

// ReadAligned reads translations of the same segments. The sources come from source,
// which may be nil, or else from a text that has its own; without either they are nil.
func ReadAligned(source Text, texts []Text) (sources []string, translations [][]string, err error) {
	count := len(texts)
	if source != nil {
		texts = append(texts[:count:count], source)
	}
	sides := make([]*parallel.Side, len(texts))
	for i, text := range texts {
		sides[i] = &parallel.Side{Name: text.Name()}
		if sides[i].Sources, sides[i].Targets, err = text.Sides(); err != nil {
			return nil, nil, err
		}
	}
	if source != nil {
		sides[count].AsSource()
	}
	if sources, err = parallel.Align(sides...); err != nil {
		return nil, nil, err
	}
	translations = lists.Map(sides[:count], func(side *parallel.Side) []string { return side.Targets })
	return sources, translations, nil
}
