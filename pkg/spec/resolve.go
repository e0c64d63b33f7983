package spec

import (
	"bytes"
	"reflect"
	"slices"

	"gopkg.in/yaml.v3"
)

// Resolved returns the spec as YAML, with aliases expanded, overrides applied and the
// default of every decoded option that is not tagged omitempty.
func (n *Node) Resolved() ([]byte, error) {
	var out bytes.Buffer
	encoder := yaml.NewEncoder(&out)
	encoder.SetIndent(2)
	resolved := n.resolve()
	inlineLists(resolved)
	if err := encoder.Encode(resolved); err != nil {
		return nil, err
	}
	err := encoder.Close()
	return out.Bytes(), err
}

// MarshalYAML lets options hold nodes. Those resolve themselves, once they are decoded too.
func (n *Node) MarshalYAML() (any, error) { return nil, nil }

func (n *Node) keepDefaults(options []any) error {
	for _, option := range options {
		var defaults yaml.Node
		if err := defaults.Encode(option); err != nil {
			return err
		}
		n.defaults = append(n.defaults, &defaults)
	}
	return nil
}

// Note gives the resolved spec a default that was worked out after Decode, such as the
// names of all corpora. A value that the spec has for the key stays.
func (n *Node) Note(key string, value any) {
	var noted yaml.Node
	if err := noted.Encode(map[string]any{key: value}); err != nil {
		panic(err) // a value that is no YAML is the caller's bug
	}
	for _, defaults := range n.defaults {
		if existing := valueOf(defaults, key); existing != nil {
			*existing = *noted.Content[1]
			return
		}
	}
	n.defaults = append(n.defaults, &noted)
}

func valueOf(mapping *yaml.Node, key string) *yaml.Node {
	for pair := range slices.Chunk(mapping.Content, 2) {
		if mapping.Kind == yaml.MappingNode && pair[0].Value == key {
			return pair[1]
		}
	}
	return nil
}

func (n *Node) resolve() *yaml.Node {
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
		if n.shape == mapping {
			out.Content = append(out.Content, keyOf(child))
		}
		out.Content = append(out.Content, child.resolve())
	}
	for _, defaults := range n.defaults {
		fillIn(out, defaults)
	}
	for _, child := range n.omitted {
		if child.defaults != nil {
			fillIn(out, &yaml.Node{Kind: yaml.MappingNode, Content: []*yaml.Node{keyOf(child), child.resolve()}})
		}
	}
	for _, version := range n.versions {
		n.keepShared(out, version.resolve())
	}
	return out
}

// AddVersion says that the value was also decoded under other settings. The resolved spec leaves
// out the defaults in which the two differ: written down, they would bind those settings too.
func (n *Node) AddVersion(version *Node) { n.versions = append(n.versions, version) }

func (n *Node) keepShared(resolved, other *yaml.Node) {
	if n.shape == list {
		for i, item := range other.Content[:min(len(other.Content), len(n.children))] {
			n.children[i].keepShared(resolved.Content[i], item)
		}
	}
	if resolved.Kind != yaml.MappingNode {
		return
	}
	var kept []*yaml.Node
	for pair := range slices.Chunk(resolved.Content, 2) {
		written, theirs := n.At(pair[0].Value), valueOf(other, pair[0].Value)
		if written.Given() && theirs != nil {
			written.keepShared(pair[1], theirs)
		}
		if written.Given() || theirs != nil && equal(pair[1], theirs) {
			kept = append(kept, pair...)
		}
	}
	resolved.Content = kept
}

func equal(a, b *yaml.Node) bool {
	var first, second any
	return a.Decode(&first) == nil && b.Decode(&second) == nil && reflect.DeepEqual(first, second)
}

func keyOf(n *Node) *yaml.Node { return &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: n.Key} }

// fillIn adds to a value what only the defaults have.
func fillIn(value, defaults *yaml.Node) {
	if value.Tag == "!!null" && defaults.Kind == yaml.MappingNode {
		*value = yaml.Node{Kind: yaml.MappingNode}
	} else if value.Tag == "!!null" {
		*value = *defaults
	}
	if value.Kind != yaml.MappingNode || defaults.Kind != yaml.MappingNode {
		return
	}
	for pair := range slices.Chunk(defaults.Content, 2) {
		if existing := valueOf(value, pair[0].Value); existing != nil {
			fillIn(existing, pair[1])
		} else if pair[1].Tag != "!!null" {
			value.Content = append(value.Content, pair[0], &yaml.Node{Tag: "!!null"})
			fillIn(value.Content[len(value.Content)-1], pair[1])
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
