package feature

import (
	"slices"

	"github.com/isogloss/isogloss/internal/lists"
)

// Members returns the sets that a union joins, or else the set itself.
func (s *Set) Members() []*Set {
	if s.Union == nil {
		return []*Set{s}
	}
	return s.members
}

// join finds the members of a union, which may stand anywhere in the section.
func (c *Catalog) join(union *Set) error {
	node := union.Node.At("union")
	entries, _ := union.Node.Entries() // it was decoded as a mapping
	for _, entry := range entries {
		if !slices.Contains([]string{"union", "weighting", "model", "title"}, entry.Key) {
			return entry.Errorf("a union takes %s from each of its members; move it there", entry.Key)
		}
	}
	if len(union.Union) < 2 {
		return node.Errorf("a union joins two or more feature sets, such as [words, chars]")
	}
	names := lists.Map(c.Sets, func(set *Set) string { return set.Name })
	for i, name := range union.Union {
		switch at := slices.Index(names, name); {
		case at < 0:
			return node.Item(i).Unknown("feature set", name, names)
		case c.Sets[at].Union != nil:
			return node.Item(i).Errorf("%s is a union itself; list its members here", name)
		case slices.Contains(union.members, c.Sets[at]):
			return node.Item(i).Errorf("union has %s twice", name)
		default:
			union.members = append(union.members, c.Sets[at])
		}
	}
	return nil
}
