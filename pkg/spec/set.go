package spec

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/isogloss/isogloss/internal/lists"
)

// hash stands for # while the value of an override is parsed, where no comment is meant.
const hash = "\U0010FFFD"

// Set applies an override of the form key.path=value, whose value is YAML.
func (n *Node) Set(override string) error {
	where := "--set " + override
	path, text, ok := strings.Cut(override, "=")
	if !ok || path == "" {
		return &Error{Where: where, Message: "expected key.path=value"}
	}
	value, err := parse(strings.NewReader(strings.ReplaceAll(text, "#", hash)), func(int) string { return where })
	if err != nil {
		return err
	}
	value.restoreHashes()
	return n.Put(path, value)
}

func (n *Node) restoreHashes() {
	n.Key, n.text = strings.ReplaceAll(n.Key, hash, "#"), strings.ReplaceAll(n.text, hash, "#")
	for _, child := range n.children {
		child.restoreHashes()
	}
}

// Put replaces what a path of keys leads to by a copy of a value, which its errors point at.
// A key may hold dots. In a list, it is an item's name or kind, or its position from 1.
func (n *Node) Put(path string, value *Node) error {
	for keys, depth := strings.Split(path, "."), 0; len(keys) > 0; depth++ {
		next, used := n.descend(keys)
		switch {
		case next != nil:
		case n.Given() && !n.IsMapping():
			return value.Errorf("%s has no key or item %s; set it as a whole", n.name(), keys[0])
		case depth == 1 && len(keys) > 1 && n.slipFor(keys[0]) != "":
			return value.Errorf("%s has no %s; did you mean %q? To add it, set %[1]s.%[2]s as a whole", n.name(), keys[0], n.slipFor(keys[0]))
		default:
			next = &Node{Key: keys[0], where: value.where}
			n.shape, n.children = mapping, append(n.children, next)
		}
		n, keys = next, keys[used:]
	}
	key := n.Key
	*n = *value.Clone()
	n.Key = key
	return nil
}

// slipFor returns a key so like a new name that the name is probably a slip, which would
// add an entry to a section and leave the one meant as it was.
func (n *Node) slipFor(name string) string {
	for _, child := range n.children {
		if edits := distance(name, child.Key); edits <= 2 && 2*edits < len(name) {
			return child.Key
		}
	}
	return ""
}

// descend returns the child that the most of some keys name together, and how many did.
func (n *Node) descend(keys []string) (*Node, int) {
	for used := len(keys); used > 0; used-- {
		name := strings.Join(keys[:used], ".")
		if child := n.child(name); child != nil {
			return child, used
		}
		if item := n.itemCalled(name); item != nil && used < len(keys) {
			return item, used
		}
	}
	if at, err := strconv.Atoi(keys[0]); err == nil && n.IsList() && at >= 1 && at <= len(n.children) {
		return n.children[at-1], 1
	}
	return nil, 1
}

// itemCalled spells out an item that is a bare name, so that it can take options.
func (n *Node) itemCalled(name string) *Node {
	items := n.Items()
	at := slices.IndexFunc(items, func(item *Node) bool {
		return name != "" && cmp.Or(item.text, item.At("name").text, item.At("kind").text) == name
	})
	if at < 0 {
		return nil
	}
	if item := items[at]; item.shape == scalar {
		item.children = []*Node{{Key: "kind", shape: scalar, text: name, where: item.where}}
		item.shape, item.text, item.quoted = mapping, "", false
	}
	return items[at]
}

// Clone returns a copy of the value as it was written, of which nothing has been decoded.
func (n *Node) Clone() *Node {
	return &Node{Key: n.Key, shape: n.shape, text: n.text, quoted: n.quoted, where: n.where, children: lists.Map(n.children, (*Node).Clone)}
}

// With returns another value that stands at the node's line: a number, a text, or a list or
// map of such.
func (n *Node) With(value any) *Node {
	var encoded yaml.Node
	if err := encoded.Encode(value); err != nil {
		panic(err) // a value that is no YAML is the caller's bug
	}
	made, _ := (&expander{where: func(int) string { return n.where }}).expand(&encoded, 0) // it has no aliases
	return made
}

// String returns the value as written, on one line.
func (n *Node) String() string {
	parts := make([]string, len(n.children))
	for i, child := range n.children {
		if parts[i] = child.String(); n.shape == mapping {
			parts[i] = child.Key + ": " + parts[i]
		}
	}
	switch n.shape {
	case list:
		return "[" + strings.Join(parts, ", ") + "]"
	case mapping:
		return "{" + strings.Join(parts, ", ") + "}"
	}
	return n.text
}

// Replaced returns a Clone of a mapping in which a key has another node's value, at that node's line.
func (n *Node) Replaced(key string, value *Node) *Node {
	changed, entry := n.Clone(), value.Clone()
	former := changed.child(key)
	entry.Key = key
	changed.children = append(slices.DeleteFunc(changed.children, func(child *Node) bool { return child == former }), entry)
	return changed
}
