package register

// longestGap is how many tokens "..." may stand for.
const longestGap = 12

// element is one place of a phrase.
type element struct {
	kind  elementKind
	words *wordSet
}

type elementKind uint8

const (
	oneOf elementKind = iota
	anyWord
	sentenceEdge
	gap
)

// phrase is a sequence of elements, in the order in which they are tried.
type phrase []element

// environment is what must stand around a word. Both sides run outward from it.
type environment struct {
	word          *wordSet
	before, after phrase
}

func anyHolds(environments []environment, t *tokens, at int) bool {
	for i := range environments {
		e := &environments[i]
		if (e.word == nil || e.word.contains(t.folded(at))) && e.before.matches(t, at-1, -1) && e.after.matches(t, at+1, 1) {
			return true
		}
	}
	return false
}

func (p phrase) occursIn(t *tokens) bool {
	for at := range t.list {
		if p[0].kind == sentenceEdge {
			if t.list[at].opensSentence && p[1:].matches(t, at, 1) {
				return true
			}
		} else if p.matches(t, at, 1) {
			return true
		}
	}
	return false
}

// matches tries the phrase from a token on, going forward (step 1) or back (step -1).
func (p phrase) matches(t *tokens, at, step int) bool {
	for i := range p {
		switch e := &p[i]; {
		case e.kind == gap:
			return p[i+1:].matchesAfterGap(t, at, step)
		case e.kind == sentenceEdge:
			return t.leavesSentence(at, step)
		case at < 0 || at >= len(t.list):
			return false
		case e.kind == anyWord && !t.list[at].isWord, e.kind == oneOf && !e.words.contains(t.folded(at)):
			return false
		}
		at += step
	}
	return true
}

func (p phrase) matchesAfterGap(t *tokens, at, step int) bool {
	for range longestGap {
		if p.matches(t, at, step) {
			return true
		}
		if t.leavesSentence(at, step) {
			return false
		}
		at += step
	}
	return false
}

// leavesSentence reports whether stepping onto a token passes the sentence's first or last word.
func (t *tokens) leavesSentence(at, step int) bool {
	if at < 0 || at >= len(t.list) {
		return true
	}
	if step < 0 {
		return at+1 < len(t.list) && t.list[at+1].opensSentence
	}
	return t.list[at].opensSentence || !t.list[at].isWord && opensSentence(string(t.folded(at)), false)
}
