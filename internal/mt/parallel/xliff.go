package parallel

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/internal/file/textfile"
)

func (n *node) sourceLanguage() string { return n.inherited("srcLang", "source-language") }
func (n *node) targetLanguage() string { return n.inherited("trgLang", "target-language") }

func (n *node) translatable() bool {
	return n.inherited("translate") != "no" && n.attribute("restype") != "x-gettext-domain-header"
}

// state is on the target in XLIFF 1.2, and on the segment in 2.
func (n *node) state() string {
	return cmp.Or(n.child("target").attribute("state"), n.attribute("state"))
}

// readXLIFF reads XLIFF 1.2, whose pairs are <trans-unit>s or their segments, and 2, whose are <segment>s.
func readXLIFF(text *textfile.Reader, t Text, out emit) error {
	// passed holds the languages of the files that are not wanted.
	passed, found := map[string]bool{}, false
	err := readXML(text, "xliff", []string{"trans-unit", "segment"}, func(unit *node) error {
		if !unit.translatable() {
			return nil
		}
		source, target := unit.sourceLanguage(), cmp.Or(unit.targetLanguage(), unit.child("target").attribute("lang"))
		reversed, fits := t.direction(source, target)
		if !fits {
			passed[t.nameDirection(source, target)] = true
			return nil
		}
		found = true
		for _, pair := range pairsOf(unit) {
			if reversed {
				pair.Source, pair.Target = pair.Target, pair.Source
			}
			if err := out(pair); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil || found || len(passed) == 0 {
		return err
	}
	return textfile.Errorf(text.Name(), 0, "the file translates into %s, not %s; ask for a language that it has",
		strings.Join(slices.Sorted(maps.Keys(passed)), ", "), t.nameDirection(t.SourceLanguage, cmp.Or(t.TargetLanguage, "any")))
}

// nameDirection names the source only if one was asked for.
func (t Text) nameDirection(source, target string) string {
	if t.SourceLanguage == "" {
		return target
	}
	return target + " from " + source
}

// pairsOf gives one for each marked segment of a unit, unless some of the translation would then be lost.
func pairsOf(unit *node) []Pair {
	state, whole := unit.state(), inline(unit.child("target"))
	draft, line := state == "new" || state == "initial" || strings.HasPrefix(state, "needs-"), cmp.Or(whole.line, unit.line)
	targets, definitions := map[string]markedSegment{}, unit.segmentDefinitions()
	for _, segment := range whole.segments {
		targets[segment.id] = segment
	}
	var pairs []Pair
	paired := 0
	for _, source := range inline(unit.child("seg-source")).segments {
		target, found := targets[source.id]
		delete(targets, source.id)
		if found {
			paired++
		}
		status := definitions[source.id].attribute("conf")
		unconfirmed := status == "Draft" || strings.HasPrefix(status, "Rejected")
		pairs = append(pairs, Pair{Source: source.text, Target: target.text, Line: cmp.Or(target.line, line), Draft: draft || unconfirmed})
	}
	if pairs == nil || whole.hasLooseWords || paired < len(whole.segments) {
		return []Pair{{Source: inline(unit.child("source")).text, Target: whole.text, Line: line, Draft: draft}}
	}
	return pairs
}

// segmentDefinitions returns what Trados notes of a unit's segments, by their ids.
func (n *node) segmentDefinitions() map[string]*node {
	definitions := map[string]*node{}
	for _, segment := range cmp.Or(n.child("seg-defs"), &node{}).children {
		definitions[segment.attribute("id")] = segment
	}
	return definitions
}
