// Package spec reads strict YAML. It knows no keys of its own: Parse gives a tree of
// nodes that remember their lines, each part of the program decodes its own options
// from its node, and Resolved writes the tree back with their defaults filled in.
package spec

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/isogloss/isogloss/internal/lists"
)

type shape int

const (
	absent shape = iota
	scalar
	list
	mapping
)

// Node is a value in a spec, or the place of one that was left out.
type Node struct {
	// Key is the node's name in its mapping.
	Key string

	shape    shape
	text     string
	quoted   bool
	children []*Node
	where    string // "file:line", or the --set that put the node there
	// asked holds what the program made of the node, for Resolved and Schema.
	asked
}

// asked is what was decoded from a node, and checked at it.
type asked struct {
	// defaults holds the decoded options as they were when Decode returned.
	defaults []*yaml.Node
	// omitted holds the absent nodes that options took, to decode later.
	omitted []*Node
	// versions holds the same value as other settings had it decoded.
	versions []*Node
	types    []reflect.Type
	choices  map[string][]string
	bounds   map[string][2]int
}

// Error is a mistake in a spec or a call, as opposed to a failed run.
type Error struct {
	Where, Message string
	// Cause is the error that Message quotes, if any.
	Cause error
}

func (e *Error) Unwrap() error { return e.Cause }

func (e *Error) Error() string {
	if e.Where == "" {
		return e.Message
	}
	return e.Where + ": " + e.Message
}

// Errorf returns an *Error at the node's line. It wraps as fmt.Errorf does.
func (n *Node) Errorf(format string, args ...any) error {
	err := fmt.Errorf(format, args...)
	return &Error{Where: n.where, Message: err.Error(), Cause: errors.Unwrap(err)}
}

// Unknown returns an *Error that offers the valid name nearest to a wrong one.
func (n *Node) Unknown(what, name string, valid []string) error {
	return n.Errorf("%s", Unknown(what, name, valid))
}

// OneOf returns an *Error at a key unless its value is among the valid ones.
func (n *Node) OneOf(key, value string, valid ...string) error {
	if n.choices == nil {
		n.choices = map[string][]string{}
	}
	n.choices[key] = valid
	if slices.Contains(valid, value) {
		return nil
	}
	return n.At(key).Unknown(key, value, valid)
}

// Within returns an *Error at a key unless its value lies between two bounds.
func (n *Node) Within(key string, value, least, most int) error {
	if n.bounds == nil {
		n.bounds = map[string][2]int{}
	}
	n.bounds[key] = [2]int{least, most}
	if value < least || value > most {
		return n.At(key).Errorf("%s is %d; it must be from %d to %d", key, value, least, most)
	}
	return nil
}

// At returns the value of a key. Where there is none it returns an absent node,
// whose errors point at n.
func (n *Node) At(key string) *Node {
	if child := n.child(key); child != nil {
		return child
	}
	return &Node{Key: key, where: n.where}
}

func (n *Node) child(key string) *Node {
	if n.shape != mapping {
		return nil
	}
	if child := lists.Find(n.children, func(child *Node) bool { return child.Key == key }); child != nil {
		return child
	}
	return lists.Find(n.children, func(child *Node) bool { return hyphenated(child.Key) == hyphenated(key) })
}

// hyphenated gives the spelling that options use: in a key, _ and - are the same.
func hyphenated(key string) string { return strings.ReplaceAll(key, "_", "-") }

// Item returns a list's item, or n itself where there is no such item.
func (n *Node) Item(i int) *Node {
	if n.shape == list && i < len(n.children) {
		return n.children[i]
	}
	return n
}

// Items returns a list's items. A single value counts as a list of one.
func (n *Node) Items() []*Node {
	switch {
	case !n.Given():
		return nil
	case n.shape == list:
		return n.children
	}
	return []*Node{n}
}

// Entries returns a mapping's values in the order of the file.
func (n *Node) Entries() ([]*Node, error) {
	if !n.Given() {
		return nil, nil
	}
	if n.shape != mapping {
		return nil, n.Errorf("%s must hold lines of the form `name: value`", n.name())
	}
	return n.children, nil
}

// Given reports whether the spec has a value here. It accepts a nil node.
func (n *Node) Given() bool { return n != nil && n.shape != absent }

// IsList reports whether the value is a list.
func (n *Node) IsList() bool { return n.shape == list }

// IsMapping reports whether the value has keys.
func (n *Node) IsMapping() bool { return n.shape == mapping }

// Text returns a single value as it is written, and "" for anything else.
func (n *Node) Text() string { return n.text }

// SetText replaces a single value in the resolved spec.
func (n *Node) SetText(text string) { n.text, n.quoted = text, true }

// Default gives a mapping's key a value, in place of none or of an empty list.
func (n *Node) Default(key, text string) {
	if n.child(key) == nil {
		n.children = append(n.children, n.At(key))
	}
	n.child(key).shape, n.child(key).text = scalar, text
}

// KeepAsWritten keeps the defaults of what was decoded from n out of the resolved spec.
func (n *Node) KeepAsWritten() { n.defaults, n.omitted = nil, nil }

// Retain drops all of a mapping's keys but the given ones.
func (n *Node) Retain(keys []string) {
	n.children = slices.DeleteFunc(n.children, func(child *Node) bool { return !slices.Contains(keys, child.Key) })
}

// Drop takes some keys out of a mapping.
func (n *Node) Drop(keys ...string) {
	n.children = slices.DeleteFunc(n.children, func(child *Node) bool { return slices.Contains(keys, child.Key) })
}

func (n *Node) name() string { return cmp.Or(n.Key, "this value") }
