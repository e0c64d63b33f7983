package parallel

import (
	"slices"
	"strings"
)

// locked knows the attribute as Trados, memoQ and Phrase write it.
func (n *node) locked() bool {
	return slices.Contains([]string{"true", "locked", "yes", "1"}, n.attribute("locked"))
}

// keepLockedSegments marks the segments of a <trans-unit> that are locked, or not to be translated.
func keepLockedSegments(unit *node) {
	source, definitions := unit.child("seg-source"), unit.segmentDefinitions()
	if source == nil {
		return
	}
	for _, segment := range source.segments() {
		id := strings.ReplaceAll(segment.attribute("mid"), "_x0020_", " ") // Trados's "3 a", for a segment that was split
		segment.kept = definitions[id].locked() || segment.locked() || segment.attribute("translate") == "no"
	}
}

// keepSpans marks the source text of an XLIFF 2 unit between <sm translate="no"/> and its <em/>, which may
// lie in another element or segment. It takes and returns the open <sm/>s that have a say; the last one decides.
func keepSpans(n *node, open []*node) []*node {
	for _, child := range n.children {
		switch child.Name.Local {
		case "":
			child.kept = len(open) > 0 && open[len(open)-1].attribute("translate") == "no"
		case "sm":
			if child.attribute("translate") != "" {
				open = append(open, child)
			}
		case "em":
			open = slices.DeleteFunc(open, func(start *node) bool { return start.attribute("id") == child.attribute("startRef") })
		case "segment", "ignorable", "source", "pc", "mrk":
			open = keepSpans(child, open)
		}
	}
	return open
}
