package parallel

import (
	"cmp"
	"encoding/xml"
	"maps"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/internal/file/textfile"
	"github.com/isogloss/isogloss/internal/file/xmlfile"
)

// xliffReader reads XLIFF 1.2, whose pairs are <trans-unit>s or their segments, and 2, whose are <segment>s.
type xliffReader struct {
	*xmlReader
	wanted Text
	out    emit
	// passed holds the languages of the files that are not wanted.
	passed map[string]bool
	found  bool
}

// scope is what an element inherits from those around it.
type scope struct {
	source, target string
	untranslatable bool
	// copied is set where the target that is being filled in is a copy of the source.
	copied bool
}

func (s scope) inside(element xml.StartElement) scope {
	attribute := func(name string) string { return xmlfile.Attribute(element, name) }
	s.source = cmp.Or(attribute("srcLang"), attribute("source-language"), s.source)
	s.target = cmp.Or(attribute("trgLang"), attribute("target-language"), s.target)
	if translate := attribute("translate"); translate != "" {
		s.untranslatable = translate == "no"
	}
	return s
}

func readXLIFF(text *textfile.Reader, t Text, out emit) error {
	return readXML(text, "xliff", func(x *xmlReader, root xml.StartElement) error {
		r := &xliffReader{xmlReader: x, wanted: t, out: out, passed: map[string]bool{}}
		if err := r.container(scope{}.inside(root)); err != nil || r.found || len(r.passed) == 0 {
			return err
		}
		wanted := t.TargetLanguage
		if t.SourceLanguage != "" {
			wanted = cmp.Or(wanted, "any") + " from " + t.SourceLanguage
		}
		return textfile.Errorf(x.name, 0, "the file translates into %s, not %s; ask for a language that it has",
			strings.Join(slices.Sorted(maps.Keys(r.passed)), ", "), wanted)
	})
}

func (r *xliffReader) container(outer scope) error {
	return r.elements(func(element xml.StartElement) error {
		inner := outer.inside(element)
		switch element.Name.Local {
		case "file", "group", "unit", "bin-unit":
			return r.container(inner)
		case "trans-unit", "segment":
			if inner.untranslatable || xmlfile.Attribute(element, "restype") == "x-gettext-domain-header" {
				return r.skip()
			}
			return r.unit(element, inner)
		}
		return nil
	})
}

// xliffUnit is a <trans-unit> or a <segment>.
type xliffUnit struct {
	source, segmented, target inlineText
	state, language           string
	// drafts has the segments that Trados calls unconfirmed.
	drafts map[string]bool
}

func (r *xliffReader) unit(start xml.StartElement, s scope) error {
	u := xliffUnit{target: inlineText{line: r.Line()}, state: xmlfile.Attribute(start, "state"), drafts: map[string]bool{}}
	if err := r.elements(func(element xml.StartElement) error { return r.readPart(&u, element) }); err != nil {
		return err
	}
	target := cmp.Or(s.target, u.language)
	reversed, fits := r.wanted.direction(s.source, target)
	if r.found = r.found || fits; !fits {
		if r.wanted.SourceLanguage != "" {
			target += " from " + s.source
		}
		r.passed[target] = true
		return nil
	}
	for _, pair := range u.pairs() {
		if reversed {
			pair.Source, pair.Target = pair.Target, pair.Source
		}
		if err := r.out(pair); err != nil {
			return err
		}
	}
	return nil
}

func (r *xliffReader) readPart(u *xliffUnit, element xml.StartElement) (err error) {
	switch element.Name.Local {
	case "source":
		u.source, err = r.inline()
	case "seg-source":
		u.segmented, err = r.inline()
	case "target":
		u.state, u.language = cmp.Or(xmlfile.Attribute(element, "state"), u.state), xmlfile.Attribute(element, "lang")
		u.target, err = r.inline()
	case "seg-defs":
	case "seg":
		status := xmlfile.Attribute(element, "conf")
		u.drafts[xmlfile.Attribute(element, "id")] = status == "Draft" || strings.HasPrefix(status, "Rejected")
	default:
		// Suggestions in <alt-trans> have a source and a target of their own.
		err = r.skip()
	}
	return err
}

// pairs gives one for each marked segment, unless some of the translation would then be lost.
func (u xliffUnit) pairs() []Pair {
	draft := u.state == "new" || u.state == "initial" || strings.HasPrefix(u.state, "needs-")
	targets := map[string]markedSegment{}
	for _, segment := range u.target.segments {
		targets[segment.id] = segment
	}
	var pairs []Pair
	paired := 0
	for _, source := range u.segmented.segments {
		target, found := targets[source.id]
		if delete(targets, source.id); found {
			paired++
		}
		pairs = append(pairs, Pair{Source: source.text, Target: target.text, Line: cmp.Or(target.line, u.target.line), Draft: draft || u.drafts[source.id]})
	}
	if pairs == nil || u.target.hasLooseWords || paired < len(u.target.segments) {
		return []Pair{{Source: u.source.text, Target: u.target.text, Line: u.target.line, Draft: draft}}
	}
	return pairs
}
