package diff

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/internal/lists"
	"github.com/isogloss/isogloss/pkg/spec"
)

// Difference is a key of the spec, an input, the release or a part of the build, as each tree has it.
type Difference struct{ What, A, B string }

const absent = "(none)"

// setup holds what differs in how two trees were made.
type setup struct {
	a, b   *side
	keys   []keyDifference
	inputs []string
}

type keyDifference struct {
	path []string
	a, b *spec.Node
}

// relation says what differs that an experiment's results depend on.
type relation struct {
	// data stands for the corpora and the content of any input, and options for the rest of the spec.
	seeds, data, options bool
	// machine is set where the builds round otherwise, unless a tree was edited.
	machine bool
}

// other reports whether anything but the seeds differs.
func (r relation) other() bool { return r.data || r.options }

func compareSetups(a, b *side) *setup {
	return &setup{a, b, compareNodes(nil, a.spec, b.spec), differingKeys(a.Manifest.Inputs, b.Manifest.Inputs)}
}

func compareNodes(path []string, a, b *spec.Node) (differences []keyDifference) {
	if !a.IsMapping() || !b.IsMapping() {
		if written(a) == written(b) {
			return nil
		}
		return []keyDifference{{path, a, b}}
	}
	for _, entry := range entries(a) {
		differences = append(differences, compareNodes(append(slices.Clip(path), entry.Key), entry, b.At(entry.Key))...)
	}
	for _, entry := range entries(b) {
		if !a.At(entry.Key).Given() {
			differences = append(differences, compareNodes(append(slices.Clip(path), entry.Key), a.At(entry.Key), entry)...)
		}
	}
	return differences
}

func entries(mapping *spec.Node) []*spec.Node {
	children, _ := mapping.Entries() // only what is no mapping gives an error
	return children
}

// written returns a value on one line, with the keys of a mapping in order.
func written(n *spec.Node) string {
	switch {
	case n.IsMapping():
		parts := lists.Map(entries(n), func(entry *spec.Node) string { return entry.Key + ": " + written(entry) })
		slices.Sort(parts)
		return "{" + strings.Join(parts, ", ") + "}"
	case n.IsList():
		return "[" + strings.Join(lists.Map(n.Items(), written), ", ") + "]"
	case !n.Given():
		return absent
	}
	return n.Text()
}

// differingKeys lists the keys that have different values, or that one map lacks.
func differingKeys(a, b map[string]string) []string {
	keys := slices.AppendSeq(slices.Collect(maps.Keys(a)), maps.Keys(b))
	slices.Sort(keys)
	return slices.DeleteFunc(slices.Compact(keys), func(key string) bool { return a[key] == b[key] })
}

func (s *setup) differences() (all []Difference) {
	a, b := s.a.Manifest, s.b.Manifest
	if a.Release != b.Release {
		all = append(all, Difference{"release", a.Release, b.Release})
	}
	all = append(all, buildDifferences(a.Build, b.Build)...)
	for _, key := range s.keys {
		all = append(all, Difference{strings.Join(key.path, "."), written(key.a), written(key.b)})
	}
	short := func(sum string) string { return cmp.Or(fmt.Sprintf("%.12s", sum), absent) }
	for _, name := range s.inputs {
		all = append(all, Difference{"input " + name, short(a.Inputs[name]), short(b.Inputs[name])})
	}
	return all
}

// equal reports whether both trees have the same spec and inputs.
func (s *setup) equal() bool { return s.keys == nil && len(s.inputs) == 0 }

func (s *side) wasEdited(experiment string) bool {
	return slices.ContainsFunc(s.edited, func(name string) bool { return strings.HasPrefix(name, s.Locate(experiment)+"/") })
}

func (s *setup) relation(experiment string) (r relation) {
	experiment, _, _ = strings.Cut(experiment, "/") // a sweep's point
	r.machine = s.machine() != nil && !s.a.wasEdited(experiment) && !s.b.wasEdited(experiment)
	// Whatever only one tree has read, its spec names; so that is among the keys.
	r.data = slices.ContainsFunc(s.inputs, func(name string) bool {
		return s.keys == nil || s.a.Manifest.Inputs[name] != "" && s.b.Manifest.Inputs[name] != ""
	})
	for _, key := range s.keys {
		top, last := key.path[0], key.path[len(key.path)-1]
		switch {
		case slices.Contains([]string{"name", "about", "published", "caveats", "claims", "slurm", "explorer", "pdf"}, top), last == "title" && len(key.path) <= 3:
		case top == "corpora":
			r.data = true
		case top != "experiments" || len(key.path) == 1:
			r.options = true
		case key.path[1] != experiment:
		case last == "seed" || last == "seeds":
			r.seeds = true
		default:
			r.options = true
		}
	}
	return r
}
