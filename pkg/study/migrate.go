package study

import (
	"fmt"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/pkg/spec"
)

// retiredKeys lists, by kind, the keys that earlier releases wrote into their trees' specs, and that nothing reads.
var retiredKeys = map[string][]string{"score": {"resamples", "seed"}, "ratings": {"resamples"}, "describe": {"seed"}}

// migrate drops the retired keys from the spec, and says so.
func (s *Study) migrate() {
	s.keepNamesOfBins()
	experiments, _ := s.root.At("experiments").Entries() // planning reports what is no mapping
	for _, e := range experiments {
		options, _ := e.Entries()
		kind := e.At("kind").Text()
		for _, option := range options {
			if slices.Contains(retiredKeys[kind], option.Key) && s.Request.Log != nil {
				fmt.Fprintln(s.Request.Log, option.Errorf("dropped `%s`, which %s no longer has; you can delete it", option.Key, kind))
			}
		}
		e.Drop(retiredKeys[kind]...)
	}
}

// keepNamesOfBins gives bins the names that earlier releases did, where the spec calls a class by one of those.
func (s *Study) keepNamesOfBins() {
	corpora, _ := s.root.At("corpora").Entries()
	for _, c := range corpora {
		label := c.At("label")
		var names []string
		for i, bin := range label.At("bins").Items() {
			if i == 0 {
				names = append(names, "before "+bin.Text())
			} else {
				names[i] += " until " + bin.Text()
			}
			names = append(names, "from "+bin.Text())
		}
		if names != nil && !label.At("names").Given() && mentions(s.root, names) {
			_ = label.Put("names", label.With(names)) // it is a mapping, since it has bins
		}
	}
}

func mentions(node *spec.Node, classes []string) bool {
	below, _ := node.Entries()
	if node.IsList() {
		below = node.Items()
	}
	return slices.ContainsFunc(strings.Split(node.Text(), "+"), func(text string) bool { return slices.Contains(classes, text) }) ||
		slices.ContainsFunc(below, func(child *spec.Node) bool { return mentions(child, classes) })
}
