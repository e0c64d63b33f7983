package register

import (
	"bytes"
	"strings"

	"github.com/isogloss/isogloss/pkg/spec"
)

// ruleFile is a rules file as written.
type ruleFile struct {
	Language string             `yaml:"language"`
	Extends  string             `yaml:"extends"`
	Lists    map[string]entries `yaml:"lists"`
	Ignore   []*spec.Node       `yaml:"ignore"`
	Formal   []*spec.Node       `yaml:"formal"`
	Informal []*spec.Node       `yaml:"informal"`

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
}

// entries is a list of strings, or a single one.
type entries []string

// words splits the entries at spaces, so that a long list can be written as a paragraph.
func (e entries) words() []string { return strings.Fields(strings.Join(e, " ")) }

func parseFile(name string, text []byte) (*ruleFile, error) {
	root, err := spec.Parse(name, bytes.NewReader(text))
	if err != nil {
		return nil, err
	}
	file := &ruleFile{name: name, text: text}
	return file, root.Decode(file)
}

func (f *ruleFile) rules(register Label) []*spec.Node {
	if register == Formal {
		return f.Formal
	}
	return f.Informal
}

// entryOf takes bare words as a rule without conditions.
func entryOf(node *spec.Node) (entry ruleEntry, err error) {
	if node.IsMapping() {
		err = node.Decode(&entry)
	} else {
		err = node.Decode(&entry.Words)
	}
	return entry, err
}
