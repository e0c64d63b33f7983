package parallel

import (
	"fmt"
	"slices"
)

// Side is one of several files that hold the same segments, such as a system's output.
type Side struct {
	Name string
	// Sources has empty strings where the file holds only Targets.
	Sources, Targets []string
}

// Align checks that the sides have as many segments, and the same sources where two have
// any. It drops blank lines that only some have at their end. It returns the sources
// that it found, or nil.
func Align(sides ...*Side) ([]string, error) {
	shortest := slices.MinFunc(sides, func(a, b *Side) int { return len(a.Targets) - len(b.Targets) })
	length := len(shortest.Targets)
	var sourced *Side
	for _, side := range sides {
		if slices.ContainsFunc(side.Targets[length:], hasText) {
			return nil, unequal(side.Name, len(side.Targets), shortest.Name, length)
		}
		side.Sources, side.Targets = side.Sources[:length], side.Targets[:length]
		if !slices.ContainsFunc(side.Sources, hasText) {
			continue
		}
		if sourced == nil {
			sourced = side
		}
		for i, source := range side.Sources {
			if OneLine(source) != OneLine(sourced.Sources[i]) {
				return nil, fmt.Errorf("segment %d translates %.60q in %s and %.60q in %s; the files need the same segments in the same order",
					i+1, sourced.Sources[i], sourced.Name, source, side.Name)
			}
		}
	}
	if length == 0 {
		return nil, fmt.Errorf("%s has no segments", shortest.Name)
	}
	if sourced == nil {
		return nil, nil
	}
	return sourced.Sources, nil
}

// AsSource makes a file of one language stand for the sources, not for their translations.
func (s *Side) AsSource() {
	if !slices.ContainsFunc(s.Sources, hasText) {
		s.Sources = s.Targets
	}
}

func hasText(segment string) bool { return !isBlank(segment) }
