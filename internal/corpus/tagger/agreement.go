package tagger

import (
	"math"
	"strings"
)

// Agreement says how closely a tagger follows the labels of some examples.
type Agreement struct {
	Words int
	// Tokens is the F1 of the tokens that the tagger cuts from the examples' text.
	Tokens float64
	// UPOS is the share of the examples' words that get their tag.
	UPOS float64
	// Entities is the F1, over words, of entity against non-entity. EntityTypes also
	// asks for the same type. Both are NaN where the examples label no entity.
	Entities, EntityTypes float64
}

// Measure compares the tagger's tokens and labels with those of the examples.
func (t *Tagger) Measure(examples []Example) Agreement {
	var tokens, tags, entities, types tally
	for _, example := range examples {
		tokens.addTokens(t.Tokenizer.split(nil, example.text()), example.tokensIn(t.Code))
		tagged := t.tagWords(example.forms())
		for i, w := range example.words {
			found, wanted := tagged.Entities[i] != "", w.entity != ""
			tags.add(true, true, tagged.UPOS[i] == w.tag)
			entities.add(found, wanted, true)
			types.add(found, wanted, tagged.Entities[i] == w.entity)
		}
	}
	if entities.wanted == 0 {
		entities, types = tally{}, tally{}
	}
	return Agreement{tags.wanted, tokens.f1(), tags.f1(), entities.f1(), types.f1()}
}

type tally struct{ found, wanted, right int }

func (t *tally) add(found, wanted, same bool) {
	if found {
		t.found++
	}
	if wanted {
		t.wanted++
	}
	if found && wanted && same {
		t.right++
	}
}

// addTokens counts as right the tokens that start and end where a wanted one does.
func (t *tally) addTokens(found []string, wanted []surfaceToken) {
	ends, at := map[int]int{}, 0
	for _, token := range wanted {
		end := at + len(strings.Join(strings.Fields(token.form), ""))
		ends[at], at = end, end
	}
	t.wanted += len(wanted)
	t.found += len(found)
	at = 0
	for _, token := range found {
		if ends[at] == at+len(token) {
			t.right++
		}
		at += len(token)
	}
}

func (t *tally) f1() float64 {
	if t.found+t.wanted == 0 {
		return math.NaN()
	}
	return 2 * float64(t.right) / float64(t.found+t.wanted)
}
