package parallel

import (
	"cmp"
	"encoding/xml"
	"maps"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/pkg/file/textfile"
	"github.com/isogloss/isogloss/pkg/file/xmlfile"
)

// variant is a translation unit's segment in one language.
type variant struct {
	language, text string
	line           int
}

type tmxReader struct {
	*xmlReader
	wanted Text
	// stated is the header's source language.
	stated               string
	languages            map[string]bool
	anySource, anyTarget bool
}

func readTMX(text *textfile.Reader, t Text, out emit) error {
	return readXML(text, "tmx", func(x *xmlReader, _ xml.StartElement) error {
		r := &tmxReader{xmlReader: x, wanted: t, languages: map[string]bool{}}
		err := x.elements(func(element xml.StartElement) error {
			switch element.Name.Local {
			case "header":
				r.stated = xmlfile.Attribute(element, "srclang")
			case "tu":
				return r.unit(out)
			}
			return nil
		})
		return cmp.Or(err, r.checkFound())
	})
}

func (r *tmxReader) checkFound() error {
	missing := ""
	if !r.anyTarget {
		missing = r.wanted.TargetLanguage
	} else if !r.anySource {
		missing = r.wanted.SourceLanguage
	}
	if missing == "" || len(r.languages) == 0 {
		return nil
	}
	return textfile.Errorf(r.name, 0, "no segment is in %s; the file has %s", missing, strings.Join(slices.Sorted(maps.Keys(r.languages)), ", "))
}

func (r *tmxReader) unit(out emit) error {
	line := r.Line()
	variants, err := r.variants()
	if err != nil {
		return err
	}
	source, target, err := r.sides(variants)
	if err != nil {
		return err
	}
	r.anySource, r.anyTarget = r.anySource || source.line > 0, r.anyTarget || target.line > 0
	return out(Pair{Source: source.text, Target: target.text, Line: cmp.Or(target.line, line)})
}

func (r *tmxReader) variants() (variants []variant, err error) {
	language := ""
	err = r.elements(func(element xml.StartElement) error {
		switch element.Name.Local {
		case "tuv":
			language = strings.ToLower(xmlfile.Attribute(element, "lang"))
			r.languages[language] = true
		case "seg":
			line := r.Line()
			text, err := r.segment()
			variants = append(variants, variant{language, text, line})
			return err
		}
		return nil
	})
	return variants, err
}

// sides picks the two variants. A side without a language takes what the other leaves.
func (r *tmxReader) sides(variants []variant) (source, target variant, err error) {
	if r.wanted.TargetLanguage != "" {
		if target, variants, err = r.take(variants, r.wanted.TargetLanguage); err != nil {
			return source, target, err
		}
	}
	language := cmp.Or(r.wanted.SourceLanguage, r.stated)
	present := slices.ContainsFunc(variants, func(v variant) bool { return sameLanguage(v.language, language) })
	if r.wanted.SourceLanguage == "" && !present && len(variants) > 0 {
		language = variants[0].language
	}
	source, variants, err = r.take(variants, language)
	if err == nil && r.wanted.TargetLanguage == "" {
		target, _, err = r.take(variants, "")
	}
	return source, target, err
}

// take removes a language's variants: those with the very tag, or else the header's, or
// else those of any region. Of alternative translations it returns the first.
func (r *tmxReader) take(variants []variant, language string) (variant, []variant, error) {
	for _, fits := range []func(variant) bool{
		func(v variant) bool { return sameTag(v.language, language) },
		func(v variant) bool { return sameTag(v.language, r.stated) && sameLanguage(v.language, language) },
		func(v variant) bool { return language == "" || sameLanguage(v.language, language) },
	} {
		first := slices.IndexFunc(variants, fits)
		if first < 0 {
			continue
		}
		found := variants[first]
		if other := slices.IndexFunc(variants, func(v variant) bool { return fits(v) && v.language != found.language }); other >= 0 {
			return found, nil, r.Errorf("this unit has both %s and %s; give one of them as the language", found.language, variants[other].language)
		}
		return found, slices.DeleteFunc(variants, fits), nil
	}
	return variant{}, variants, nil
}
