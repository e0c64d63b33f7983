package register

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/internal/file/checksum"
	"github.com/isogloss/isogloss/internal/lists"
)

// compile joins files, each of which extends the next. The first file's rules come first.
func compile(files ...*ruleFile) (*Rules, error) {
	n := &notation{lists: map[string]entries{}, sets: map[string]*wordSet{}}
	var texts []byte
	for _, file := range files {
		texts = fmt.Appendf(texts, "%d:%s", len(file.text), file.text)
		for name, words := range file.Lists {
			n.lists[name] = append(n.lists[name], words...)
		}
	}
	rules := &Rules{Language: files[0].Language, Digest: checksum.Bytes(texts), byWord: map[string][]*rule{}}
	for _, file := range files {
		if err := rules.addFile(n, file); err != nil {
			return nil, err
		}
	}
	if len(rules.rules) == 0 {
		return nil, fmt.Errorf("%s has no rules: add some under formal or informal, or write \"extends: default\"", files[0].name)
	}
	return rules, nil
}

func (r *Rules) addFile(n *notation, file *ruleFile) error {
	for _, register := range []Label{Formal, Informal} {
		for _, node := range file.rules(register) {
			entry, err := entryOf(node)
			if err != nil {
				return err
			}
			compiled, err := n.rule(entry)
			if err != nil {
				return node.Errorf("%w", err)
			}
			compiled.register = register
			r.add(compiled)
		}
	}
	for _, node := range file.Ignore {
		if err := r.ignore(n, node.Text()); err != nil {
			return node.Errorf("ignore: %w", err)
		}
	}
	return nil
}

func (r *Rules) add(compiled *rule) {
	compiled.index = len(r.rules)
	r.rules = append(r.rules, compiled)
	for _, word := range compiled.words {
		if ending, isEnding := strings.CutPrefix(word, "*"); isEnding {
			r.byEnding.add(ending, compiled)
		} else if rules := r.byWord[word]; !slices.Contains(rules, compiled) {
			r.byWord[word] = append(rules, compiled)
		}
	}
}

// ignore keeps every word of a phrase, written as in running text, from being a marker.
func (r *Rules) ignore(n *notation, text string) error {
	var t tokens
	t.split(text)
	if len(t.list) == 0 || len(t.list) > longestGap {
		return fmt.Errorf("%q must have 1 to %d words", text, longestGap)
	}
	places := make([]string, len(t.list))
	for at := range places {
		places[at] = string(t.folded(at))
	}
	for at, place := range places {
		e, err := n.around(places, at)
		if err != nil {
			return err
		}
		e.word = &wordSet{words: map[string]bool{place: true}}
		r.ignored = append(r.ignored, e)
	}
	return nil
}

func (n *notation) rule(entry ruleEntry) (*rule, error) {
	if len(entry.Words.words()) == 0 {
		return nil, errors.New("the rule has no words")
	}
	if entry.Case != "" && entry.Case != lowerCase && entry.Case != capitalised {
		return nil, fmt.Errorf("unknown case %q: use %s or %s", entry.Case, lowerCase, capitalised)
	}
	r := &rule{letterCase: entry.Case, weak: entry.Weak}
	var errs [6]error
	r.words, errs[0] = n.tokenForms(entry.Words.words())
	r.except, errs[1] = n.set(entry.Except.words()...)
	r.when, errs[2] = lists.TryMap(entry.When, n.environment)
	r.unless, errs[3] = lists.TryMap(entry.Unless, n.environment)
	r.sourceHas, errs[4] = lists.TryMap(entry.SourceHas, n.sourcePhrase)
	r.sourceLacks, errs[5] = lists.TryMap(entry.SourceLacks, n.sourcePhrase)
	return r, errors.Join(errs[:]...)
}

func (n *notation) sourcePhrase(text string) (phrase, error) {
	places := strings.Fields(text)
	if len(places) == 0 {
		return nil, errors.New("a phrase for the source is empty")
	}
	return n.phrase(places)
}
