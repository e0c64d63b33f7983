package design

import (
	"errors"
	"slices"
	"strings"
)

// ErrUnmatched says that too few pairs have a version in all the classes to train and to test on.
var ErrUnmatched = errors.New("too few pairs have a version in each class; compare fewer `classes` at a time, or remove `pair`")

// partial lists the classes of a pair that lacks a version in some other. Pairs of the same classes share one.
type partial []string

// markPartial gives the texts of such pairs their list.
func (d *Design) markPartial() {
	labels, all := map[string][]string{}, map[string]bool{}
	for _, t := range d.texts {
		labels[t.Pair], all[t.Label] = append(labels[t.Pair], t.Label), true
	}
	lists, ofPair := map[string]*partial{}, map[string]*partial{}
	for pair, own := range labels {
		slices.Sort(own)
		list := partial(slices.Compact(own))
		if pair == "" || len(list) == len(all) {
			continue
		}
		key := strings.Join(list, "\x00")
		if lists[key] == nil {
			lists[key] = &list
		}
		ofPair[pair] = lists[key]
	}
	for i := range d.texts {
		d.texts[i].partial = ofPair[d.texts[i].Pair]
	}
}

// unmatched reports whether a document's pairs lack a version in one of some classes. A model
// that was given such documents would learn which items a class has, and not how it words them.
func (l *Layout) unmatched(d *Document, classes []string) bool {
	return d.partial != nil && l.Target == Class && slices.ContainsFunc(classes, func(class string) bool {
		_, has := slices.BinarySearch(*d.partial, class)
		return !has
	})
}

// Unmatched counts the documents of some classes that are not sampled, since their pairs lack a version in one of them.
func (l *Layout) Unmatched(classes []string) (count int) {
	for i := range l.Documents {
		d := &l.Documents[i]
		if l.unmatched(d, classes) && slices.Contains(classes, d.Label) && (l.Split != Given || d.Fold != testFold) {
			count++
		}
	}
	return count
}
