package spec

import (
	"bytes"
	"slices"

	"gopkg.in/yaml.v3"
)

// Resolved returns the spec as YAML, with aliases expanded, overrides applied and the
// default of every decoded option that is not tagged omitempty.
func (n *Node) Resolved() ([]byte, error) {
	var out bytes.Buffer
	encoder := yaml.NewEncoder(&out)
	encoder.SetIndent(2)
	resolved, err := n.resolve()
	if err != nil {
		return nil, err
	}
	inlineLists(resolved)
	if err := encoder.Encode(resolved); err != nil {
		return nil, err
	}
	err = encoder.Close()
	return out.Bytes(), err
}

// MarshalYAML lets options hold nodes.
func (n *Node) MarshalYAML() (any, error) { return n.resolve() }

func (n *Node) resolve() (*yaml.Node, error) {
	out := &yaml.Node{Kind: yaml.ScalarNode, Value: n.text}
	switch {
	case n.shape == absent:
		out.Tag = "!!null"
	case n.shape == list:
		out.Kind = yaml.SequenceNode
	case n.shape == mapping:
		out.Kind = yaml.MappingNode
	case n.quoted:
		out.Tag = "!!str"
	}
	for _, child := range n.children {
		value, err := child.resolve()
		if err != nil {
			return nil, err
		}
		if n.shape == mapping {
			out.Content = append(out.Content, &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: child.Key})
		}
		out.Content = append(out.Content, value)
	}
	for _, options := range n.decoded {
		var defaults yaml.Node
		if err := defaults.Encode(options); err != nil {
			return nil, err
		}
		fillIn(out, &defaults)
	}
	return out, nil
}

// fillIn adds to a value what only the defaults have.
func fillIn(value, defaults *yaml.Node) {
	if value.Tag == "!!null" {
		*value = *defaults
		return
	}
	if value.Kind != yaml.MappingNode || defaults.Kind != yaml.MappingNode {
		return
	}
	given := map[string]*yaml.Node{}
	for pair := range slices.Chunk(value.Content, 2) {
		given[pair[0].Value] = pair[1]
	}
	for pair := range slices.Chunk(defaults.Content, 2) {
		if existing := given[pair[0].Value]; existing != nil {
			fillIn(existing, pair[1])
		} else if pair[1].Tag != "!!null" {
			value.Content = append(value.Content, pair...)
		}
	}
}

func inlineLists(n *yaml.Node) {
	if n.Kind == yaml.SequenceNode {
		n.Style = yaml.FlowStyle
	}
	for _, child := range n.Content {
		inlineLists(child)
	}
}
