package spec

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/isogloss/isogloss/internal/lists"
)

// Limits on a spec, far above any written in earnest.
const (
	MaxBytes = 1 << 20
	MaxDepth = 32
	// MaxNodes counts values after aliases are expanded.
	MaxNodes = 100_000
)

// Parse reads a YAML document. The name stands in its errors.
func Parse(name string, r io.Reader) (*Node, error) {
	root, err := parse(r, func(line int) string { return fmt.Sprintf("%s:%d", name, line) })
	if err == nil && !root.IsMapping() {
		return nil, root.Errorf("expected lines of the form `key: value`")
	}
	return root, err
}

func parse(r io.Reader, where func(line int) string) (*Node, error) {
	data, err := io.ReadAll(io.LimitReader(r, MaxBytes+1))
	if err != nil {
		return nil, &Error{Where: where(1), Message: err.Error()}
	}
	if len(data) > MaxBytes {
		return nil, &Error{Where: where(1), Message: "the file is larger than the limit of 1 MiB; is it a spec?"}
	}
	var document, second yaml.Node
	decoder := yaml.NewDecoder(bytes.NewReader(data))
	if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
		return &Node{where: where(1)}, nil
	} else if err != nil {
		return nil, syntaxError(err, data, where)
	}
	if err := decoder.Decode(&second); err != nil && !errors.Is(err, io.EOF) {
		return nil, syntaxError(err, data, where)
	} else if err == nil && second.Content[0].Tag != "!!null" {
		return nil, &Error{Where: where(second.Line), Message: "a second YAML document starts here; remove the --- line"}
	}
	return (&expander{where: where}).expand(document.Content[0], 0)
}

// countedFromZero matches the errors of the YAML library's parser. Only its scanner counts lines from 1.
var countedFromZero = regexp.MustCompile(`^did not find expected (','|'-'|key|node content|<document start>)`)

// syntaxError adds the remedy for the slips that the YAML library words obscurely.
func syntaxError(err error, data []byte, where func(int) string) error {
	line, message := 1, strings.TrimPrefix(err.Error(), "yaml: ")
	if _, failed := fmt.Sscanf(message, "line %d:", &line); failed == nil {
		_, message, _ = strings.Cut(message, ": ")
		if countedFromZero.MatchString(message) {
			line++
		}
	}
	remedy := "check the indentation and brackets, and put text with : # ? or [ in quotes"
	switch {
	case strings.Contains(message, "UTF-8"):
		remedy = "save the file as UTF-8"
	case strings.Contains(message, "escape") || strings.Contains(message, "hexdecimal"):
		remedy = "write paths with / or in single quotes"
	case bytes.Contains(data, []byte("\n\t")):
		remedy = "indent with spaces, not tabs"
	case bytes.Contains(data, []byte("\n\u00a0")) || bytes.Contains(data, []byte(":\u00a0")):
		remedy = "use plain spaces, not no-break spaces, to indent and after a colon"
	}
	return &Error{Where: where(line), Message: message + "; " + remedy}
}

// expander copies a YAML tree, replacing aliases and merge keys by what they name.
type expander struct {
	where func(line int) string
	nodes int
}

func (e *expander) expand(from *yaml.Node, depth int) (*Node, error) {
	n := &Node{where: e.where(from.Line)}
	if e.nodes++; e.nodes > MaxNodes {
		return nil, n.Errorf("more than %d values once aliases are expanded; use fewer aliases", MaxNodes)
	}
	if depth > MaxDepth {
		return nil, n.Errorf("values are nested more than %d deep, or an alias names itself", MaxDepth)
	}
	switch from.Kind {
	case yaml.AliasNode:
		return e.expand(from.Alias, depth+1)
	case yaml.MappingNode:
		n.shape = mapping
		return n, e.expandEntries(n, from, depth)
	case yaml.SequenceNode:
		children, err := lists.TryMap(from.Content, func(item *yaml.Node) (*Node, error) { return e.expand(item, depth+1) })
		n.shape, n.children = list, children
		return n, err
	default:
		n.text, n.quoted = from.Value, from.Tag == "!!str"
		if n.quoted || n.text != "" {
			n.shape = scalar
		}
	}
	return n, nil
}

func (e *expander) expandEntries(n *Node, from *yaml.Node, depth int) error {
	var merged []*Node
	seen := map[string]bool{}
	for pair := range slices.Chunk(from.Content, 2) {
		child, err := e.expand(pair[1], depth+1)
		if err != nil {
			return err
		}
		child.Key, child.where = pair[0].Value, e.where(pair[0].Line)
		switch {
		case pair[0].Tag == "!!merge":
			for _, item := range child.Items() {
				if !item.IsMapping() {
					return child.Errorf("<< takes an alias of a mapping")
				}
				merged = append(merged, item.children...)
			}
		case pair[0].Kind != yaml.ScalarNode:
			return child.Errorf("a key must be a name")
		case seen[child.Key]:
			return child.Errorf("the key %q stands twice; keep one", child.Key)
		default:
			seen[child.Key] = true
			n.children = append(n.children, child)
		}
	}
	for _, child := range merged {
		if !seen[child.Key] {
			seen[child.Key] = true
			n.children = append(n.children, child)
		}
	}
	return nil
}
