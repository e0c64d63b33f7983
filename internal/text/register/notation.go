package register

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// Limits on what a rules file may spell out.
const (
	maxForms     = 1_000_000
	maxListDepth = 16
)

// notation reads the words and phrases of rules, given the lists that they may name.
type notation struct {
	lists map[string]entries
	sets  map[string]*wordSet
	forms int
}

// expand spells out words: "a|b" is either, "$name" a list, and "$stems+as|es" every
// stem with every ending.
func (n *notation) expand(words []string, depth int) ([]string, error) {
	var all []string
	for _, word := range words {
		forms := []string{""}
		for part := range strings.SplitSeq(word, "+") {
			pieces, err := n.alternatives(part, depth)
			if err != nil {
				return nil, err
			}
			if n.forms += max(len(forms)*len(pieces), 1); n.forms > maxForms {
				return nil, fmt.Errorf("the rules spell out more than %d forms: use endings such as *ez", maxForms)
			}
			forms = product(forms, pieces)
		}
		all = append(all, forms...)
	}
	return all, nil
}

func (n *notation) alternatives(part string, depth int) ([]string, error) {
	var pieces []string
	for piece := range strings.SplitSeq(part, "|") {
		name, isList := strings.CutPrefix(piece, "$")
		if !isList {
			pieces = append(pieces, strings.ReplaceAll(Composed(strings.ToLower(piece)), "’", "'"))
			continue
		}
		list, known := n.lists[name]
		if !known {
			return nil, fmt.Errorf("no list is named %q: add it under lists", name)
		}
		if depth >= maxListDepth {
			return nil, fmt.Errorf("list %q contains itself, or lists nest more than %d deep", name, maxListDepth)
		}
		words, err := n.expand(list.words(), depth+1)
		if err != nil {
			return nil, err
		}
		pieces = append(pieces, words...)
	}
	return pieces, nil
}

func product(stems, endings []string) []string {
	forms := make([]string, 0, len(stems)*len(endings))
	for _, stem := range stems {
		for _, ending := range endings {
			forms = append(forms, stem+ending)
		}
	}
	return forms
}

// tokenForms is expand for words that must each be able to match one token.
func (n *notation) tokenForms(words []string) ([]string, error) {
	forms, err := n.expand(words, 0)
	for _, form := range forms {
		if !isOneToken(strings.TrimPrefix(form, "*")) {
			return nil, fmt.Errorf("%q can never match, since it is not one word: write a phrase with spaces, as in \"rendez - _\"", form)
		}
	}
	return forms, err
}

func isOneToken(form string) bool {
	if slices.Contains([]string{"{}", "-", "—", ".", ",", ";", ":", "!", "?", "¿", "¡", "/", ")"}, form) {
		return true
	}
	form = strings.TrimSuffix(form, "'")
	return form != "" && !strings.ContainsFunc(form, func(r rune) bool { return !isWordRune(r) })
}

func (n *notation) set(words ...string) (*wordSet, error) {
	key := strings.Join(words, " ")
	if set, known := n.sets[key]; known {
		return set, nil
	}
	forms, err := n.tokenForms(words)
	set := &wordSet{words: map[string]bool{}}
	for _, form := range forms {
		if ending, isEnding := strings.CutPrefix(form, "*"); isEnding {
			set.endings = append(set.endings, []byte(ending))
		} else {
			set.words[form] = true
		}
	}
	n.sets[key] = set
	return set, err
}

func (n *notation) phrase(places []string) (phrase, error) {
	kinds := map[string]elementKind{"*": anyWord, "^": sentenceEdge, "$": sentenceEdge, "...": gap}
	elements, gaps := make(phrase, len(places)), 0
	for i, place := range places {
		var err error
		switch elements[i].kind = kinds[place]; elements[i].kind {
		case oneOf:
			elements[i].words, err = n.set(place)
		case gap:
			if gaps++; gaps > 1 {
				err = errors.New(`"..." may stand only once on each side`)
			}
		case sentenceEdge:
			if i > 0 && i < len(places)-1 {
				err = errors.New(`"^" is the start of a sentence and "$" its end, so they must stand first and last`)
			}
		case anyWord:
		}
		if err != nil {
			return nil, err
		}
	}
	return elements, nil
}

// environment reads "before _ after".
func (n *notation) environment(text string) (environment, error) {
	places := strings.Fields(text)
	at := slices.Index(places, "_")
	if at < 0 {
		return environment{}, fmt.Errorf("%q does not say where the word stands: write _ in its place, with spaces around it", text)
	}
	return n.around(places, at)
}

func (n *notation) around(places []string, at int) (environment, error) {
	before, err := n.phrase(places[:at])
	if err != nil {
		return environment{}, err
	}
	slices.Reverse(before)
	after, err := n.phrase(places[at+1:])
	return environment{before: before, after: after}, err
}
