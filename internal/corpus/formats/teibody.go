package formats

import (
	"bytes"
	"encoding/xml"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/internal/file/xmlfile"
)

// teiElement is an element that is open inside a <text>.
type teiElement struct {
	xml.StartElement
	// text is where its words go: the document's, or those of the speech that it lies in.
	text *prose
	// options holds the children of a <choice>, <app> or <rdgGrp>, of which one is kept.
	options []teiOption
	// isOption is set where text is the element's own, to be offered to its parent.
	isOption bool
	entity   string
	// start is where the element's words begin in text, and line where in the file.
	start, line int
}

type teiOption struct {
	rank int
	text *prose
}

// optionRank prefers the base text, then what the source has, then what an editor made of it.
func optionRank(name string) int {
	switch name {
	case "lem":
		return 0
	case "corr", "reg", "expan", "ex", "supplied":
		return 2
	}
	return 1
}

// body reads a <text> element: the words of the author or speaker, as first written.
func (t *teiReader) body(fields map[string]string) error {
	stack := []*teiElement{{text: &prose{}, line: t.Line()}}
	for {
		token, err := t.Token()
		if err != nil {
			return err
		}
		top := stack[len(stack)-1]
		switch token := token.(type) {
		case xml.CharData:
			// White space between the parts of a <subst> is only layout, as it is between options.
			if !top.offersOptions() && (top.Name.Local != "subst" || len(bytes.TrimSpace(token)) > 0) {
				top.text.write(string(token))
			}
		case xml.StartElement:
			if !isEditorial(token.Name.Local, top.Name.Local) {
				stack = append(stack, t.open(token, top))
			} else if err := t.skip(token, top.text); err != nil {
				return err
			}
		case xml.EndElement:
			if stack = stack[:len(stack)-1]; len(stack) > 0 {
				t.close(top, stack[len(stack)-1], fields)
				continue
			}
			if !t.bySpeech {
				t.emit(top, fields)
			}
			return nil
		}
	}
}

func (e *teiElement) offersOptions() bool {
	return e.Name.Local == "choice" || e.Name.Local == "app" || e.Name.Local == "rdgGrp"
}

func (t *teiReader) open(start xml.StartElement, parent *teiElement) *teiElement {
	e := &teiElement{StartElement: start.Copy(), text: parent.text, isOption: parent.offersOptions(), entity: parent.entity, line: t.Line()}
	if e.isOption || t.isSpeech(start) {
		e.text = &prose{}
	}
	if start.Name.Local == "include" {
		t.options.Losses.Add("Included files left out (`xmllint --xinclude` writes them into the text)", t.file.Place(e.line))
	}
	if kind := entityOf(start); kind != "" {
		e.entity = kind
	}
	e.text.open(start)
	e.start = e.text.visible
	return e
}

func (t *teiReader) close(e, parent *teiElement, fields map[string]string) {
	if len(e.options) > 0 {
		best := slices.MinFunc(e.options, func(a, b teiOption) int { return a.rank - b.rank })
		if e.text.append(best.text); e.isOption && best.rank == 0 {
			e.Name.Local = "lem" // the group of readings that holds it
		}
	}
	e.text.close(e)
	switch {
	case e.isOption:
		parent.options = append(parent.options, teiOption{optionRank(e.Name.Local), e.text})
	case t.isSpeech(e.StartElement):
		t.emit(e, fields)
		parent.text.separate(" ")
	}
}

// skip passes over an element, which still keeps the words around it apart if it is a block.
func (t *teiReader) skip(start xml.StartElement, text *prose) error {
	if name := start.Name.Local; name == "head" || name == "stage" || name == "speaker" || name == "gap" || name == "vocal" ||
		name == "incident" || name == "kinesic" {
		text.separate(" ")
	}
	_, err := t.Text()
	return err
}

func (t *teiReader) isSpeech(element xml.StartElement) bool {
	return t.bySpeech && (element.Name.Local == "sp" || element.Name.Local == "u")
}

// isEditorial reports whether an element holds something other than the text itself.
func isEditorial(name, parent string) bool {
	switch name {
	case "front", "back", "head", "trailer", "note", "noteGrp", "fw", "del", "speaker", "stage", "castList", "figure", "desc", "gap",
		"incident", "kinesic", "vocal", "linkGrp", "spanGrp", "interpGrp", "interp", "span", "index", "fs", "metamark", "wit", "witDetail",
		"listPerson", "listPlace", "listWit", "listApp", "listBibl", "timeline", "formula", "binaryObject":
		return true
	}
	return parent == "app" && name != "lem" && name != "rdg" && name != "rdgGrp"
}

// entityOf returns the type of the name that an element marks, or "".
func entityOf(element xml.StartElement) string {
	switch element.Name.Local {
	case "persName":
		return "PERSON"
	case "placeName", "geogName":
		return "LOC"
	case "orgName":
		return "ORG"
	case "name", "rs":
		if kind := strings.Fields(strings.ToUpper(xmlfile.Attribute(element, "type"))); len(kind) > 0 {
			return kind[0]
		}
		return "NAME"
	}
	return ""
}
