package register

import (
	"fmt"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"
)

// ruleFile is a rules file as written.
type ruleFile struct {
	Language string             `yaml:"language"`
	Extends  string             `yaml:"extends"`
	Lists    map[string]entries `yaml:"lists"`
	Ignore   entries            `yaml:"ignore"`
	Formal   []ruleEntry        `yaml:"formal"`
	Informal []ruleEntry        `yaml:"informal"`

	name string
	text []byte
}

type ruleEntry struct {
	Words       entries `yaml:"words"`
	Except      entries `yaml:"except"`
	Case        string  `yaml:"case"`
	When        entries `yaml:"when"`
	Unless      entries `yaml:"unless"`
	SourceHas   entries `yaml:"source-has"`
	SourceLacks entries `yaml:"source-lacks"`
	Weak        bool    `yaml:"weak"`

	line int
}

// entries is a list of strings, or a single one.
type entries []string

func parseFile(name string, text []byte) (*ruleFile, error) {
	file := &ruleFile{name: name, text: text}
	if err := yaml.Unmarshal(text, file); err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return file, nil
}

func (f *ruleFile) rules(register Label) []ruleEntry {
	if register == Formal {
		return f.Formal
	}
	return f.Informal
}

func (f *ruleFile) UnmarshalYAML(node *yaml.Node) error {
	type plain ruleFile
	return decodeKnown(node, (*plain)(f), "language", "extends", "lists", "ignore", "formal", "informal")
}

// UnmarshalYAML takes a bare word as a rule without conditions.
func (e *ruleEntry) UnmarshalYAML(node *yaml.Node) error {
	e.line = node.Line
	if node.Kind == yaml.ScalarNode {
		return node.Decode(&e.Words)
	}
	type plain ruleEntry
	return decodeKnown(node, (*plain)(e), "words", "except", "case", "when", "unless", "source-has", "source-lacks", "weak")
}

func (e *entries) UnmarshalYAML(node *yaml.Node) error {
	if node.Kind == yaml.ScalarNode {
		*e = entries{node.Value}
		return nil
	}
	return node.Decode((*[]string)(e))
}

// words splits the entries at spaces, so that a long list can be written as a paragraph.
func (e entries) words() []string { return strings.Fields(strings.Join(e, " ")) }

func decodeKnown(node *yaml.Node, value any, keys ...string) error {
	if node.Kind != yaml.MappingNode {
		return fmt.Errorf("line %d: expected the keys %s", node.Line, strings.Join(keys, ", "))
	}
	for i := 0; i < len(node.Content); i += 2 {
		if key := node.Content[i]; !slices.Contains(keys, key.Value) {
			return fmt.Errorf("line %d: unknown key %q: use %s", key.Line, key.Value, strings.Join(keys, ", "))
		}
	}
	return node.Decode(value)
}
