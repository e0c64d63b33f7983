package register

import "slices"

// rule is a compiled entry of a rules file.
type rule struct {
	index    int
	register Label
	words    []string
	except   *wordSet
	// letterCase is "", lowerCase or capitalised.
	letterCase             string
	when, unless           []environment
	sourceHas, sourceLacks []phrase
	weak                   bool
}

const lowerCase, capitalised = "lower", "capital"

func (r *rule) needsSource() bool { return len(r.sourceHas) > 0 }

// segment is the working state for one pair, reused from pair to pair.
type segment struct {
	target, source tokens
	sourceText     string
	sourceSplit    bool
	// sourceAllows keeps each rule's verdict on the source, so that it is read once.
	sourceAllows []verdict
	candidates   []*rule
	markers      []Marker
	weak         []bool
}

type verdict uint8

const (
	undecided verdict = iota
	allowed
	refused
)

func (r *Rules) scan(source, target string) *segment {
	s, reused := r.segments.Get().(*segment)
	if !reused {
		s = &segment{sourceAllows: make([]verdict, len(r.rules))}
	}
	clear(s.sourceAllows)
	s.sourceText, s.sourceSplit = source, false
	s.markers, s.weak = s.markers[:0], s.weak[:0]
	s.target.split(target)
	for at := range s.target.list {
		if rule := r.ruleAt(s, at); rule != nil {
			s.markers = append(s.markers, Marker{s.target.spelling(at), rule.register})
			s.weak = append(s.weak, rule.weak)
		}
	}
	s.dropOverruled()
	return s
}

// ruleAt returns the first rule that holds for a token; a weak one only if no other does.
func (r *Rules) ruleAt(s *segment, at int) *rule {
	if !s.target.list[at].isWord {
		return nil
	}
	word := s.target.folded(at)
	s.candidates = r.byEnding.appendMatches(append(s.candidates[:0], r.byWord[string(word)]...), word)
	var found *rule
	for _, rule := range s.candidates {
		if (found == nil || found.weak && !rule.weak) && s.satisfies(rule, at) {
			found = rule
		}
	}
	if found != nil && anyHolds(r.ignored, &s.target, at) {
		return nil
	}
	return found
}

func (s *segment) satisfies(rule *rule, at int) bool {
	switch {
	case rule.needsSource() && s.sourceText == "", s.sourceAllows[rule.index] == refused:
		return false
	case rule.letterCase == lowerCase && s.target.looksLikeName(at):
		return false
	case rule.letterCase == capitalised && !s.target.isCapitalised(at):
		return false
	case rule.except.contains(s.target.folded(at)):
		return false
	case len(rule.when) > 0 && !anyHolds(rule.when, &s.target, at):
		return false
	}
	return !anyHolds(rule.unless, &s.target, at) && s.sourceSatisfies(rule)
}

func (s *segment) sourceSatisfies(rule *rule) bool {
	if s.sourceAllows[rule.index] == undecided {
		s.sourceAllows[rule.index] = refused
		if (!rule.needsSource() || s.sourceHasAny(rule.sourceHas)) && !s.sourceHasAny(rule.sourceLacks) {
			s.sourceAllows[rule.index] = allowed
		}
	}
	return s.sourceAllows[rule.index] == allowed
}

func (s *segment) sourceHasAny(phrases []phrase) bool {
	if !s.sourceSplit && len(phrases) > 0 {
		s.source.split(s.sourceText)
		s.sourceSplit = true
	}
	return slices.ContainsFunc(phrases, func(p phrase) bool { return p.occursIn(&s.source) })
}

// dropOverruled removes weak markers that the other register contradicts: by a firm
// marker, or by a weak one where their own register has no firm marker.
func (s *segment) dropOverruled() {
	if LabelOf(s.markers) != Mixed {
		return
	}
	firm := map[Label]bool{}
	for i, marker := range s.markers {
		firm[marker.Register] = firm[marker.Register] || !s.weak[i]
	}
	kept := s.markers[:0]
	for i, marker := range s.markers {
		if !s.weak[i] || firm[marker.Register] && !firm[marker.Register.Opposite()] {
			kept = append(kept, marker)
		}
	}
	s.markers = kept
}
