package parallel

import (
	"cmp"
	"encoding/xml"

	"github.com/isogloss/isogloss/pkg/file/textfile"
	"github.com/isogloss/isogloss/pkg/file/xmlfile"
)

// xliffReader reads XLIFF 1.2, whose pairs are <trans-unit>s, and 2, whose are <segment>s.
type xliffReader struct {
	*xmlReader
	wanted   Text
	reversed bool
}

func readXLIFF(text *textfile.Reader, t Text, out emit) error {
	return readXML(text, "xliff", func(x *xmlReader, root xml.StartElement) error {
		r := &xliffReader{xmlReader: x, wanted: t}
		if err := r.orient(xmlfile.Attribute(root, "srcLang"), xmlfile.Attribute(root, "trgLang")); err != nil {
			return err
		}
		return x.elements(func(element xml.StartElement) error {
			switch element.Name.Local {
			case "file":
				return r.orient(xmlfile.Attribute(element, "source-language"), xmlfile.Attribute(element, "target-language"))
			case "trans-unit", "segment":
				return r.unit(element, out)
			}
			return nil
		})
	})
}

func (r *xliffReader) orient(source, target string) error {
	if source == "" && target == "" {
		return nil
	}
	var fits bool
	if r.reversed, fits = r.wanted.direction(source, target); !fits {
		return r.Errorf("the file translates into %s, not %s", target, r.wanted.TargetLanguage)
	}
	return nil
}

func (r *xliffReader) unit(unit xml.StartElement, out emit) error {
	pair := Pair{Line: r.Line(), Draft: xmlfile.Attribute(unit, "translate") == "no"}
	err := r.elements(func(element xml.StartElement) (err error) {
		switch element.Name.Local {
		case "source":
			pair.Source, err = r.segment()
		case "target":
			state := cmp.Or(xmlfile.Attribute(element, "state"), xmlfile.Attribute(unit, "state"))
			pair.Draft = pair.Draft || state == "new" || state == "needs-translation" || state == "initial"
			pair.Line = r.Line()
			pair.Target, err = r.segment()
		default:
			// Suggestions in <alt-trans> have a source and a target of their own.
			err = r.skip()
		}
		return err
	})
	if err != nil || xmlfile.Attribute(unit, "restype") == "x-gettext-domain-header" {
		return err
	}
	if r.reversed {
		pair.Source, pair.Target = pair.Target, pair.Source
	}
	return out(pair)
}
