package parallel

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/internal/file/textfile"
	"github.com/isogloss/isogloss/internal/text/lang"
)

// variant is a translation unit's segment in one language.
type variant struct {
	language, text string
	line           int
}

type tmxReader struct {
	name   string
	wanted Text
	// stated is the header's source language.
	stated               string
	languages            map[string]bool
	anySource, anyTarget bool
	// lacking is the source language of the last unit that had no segment in it.
	lacking string
}

func readTMX(text *textfile.Reader, t Text, out emit) error {
	r := &tmxReader{name: text.Name(), wanted: t, languages: map[string]bool{}}
	err := readXML(text, "tmx", []string{"header", "tu"}, func(n *node) error {
		if n.Name.Local == "tu" {
			return r.unit(n, out)
		}
		r.stated = n.attribute("srclang")
		return nil
	})
	return cmp.Or(err, r.checkFound())
}

func (r *tmxReader) checkFound() error {
	has := strings.Join(slices.Sorted(maps.Keys(r.languages)), ", ")
	switch {
	case has == "":
	case !r.anyTarget && r.wanted.TargetLanguage != "":
		return textfile.Errorf(r.name, 0, "no segment is in %s; the file has %s", r.wanted.TargetLanguage, has)
	case !r.anySource && r.lacking != "":
		return textfile.Errorf(r.name, 0, "no source segment is in %s; the file has %s, so give one of them with --source-language or `source-language`",
			r.lacking, has)
	}
	return nil
}

// unit gives no pair if it lacks the source language, since its other segments translate something else.
func (r *tmxReader) unit(unit *node, out emit) error {
	var variants []variant
	for _, tuv := range unit.children {
		if tuv.Name.Local != "tuv" {
			continue
		}
		language, segment := strings.ToLower(tuv.attribute("lang")), inline(tuv.child("seg"))
		r.languages[language] = true
		if segment.line > 0 {
			variants = append(variants, variant{language, segment.text, segment.line})
		}
	}
	stated := cmp.Or(unit.attribute("srclang"), r.stated)
	if stated == "*all*" {
		stated = ""
	}
	source, target, err := r.sides(variants, stated)
	if err != nil {
		return err
	}
	r.anySource, r.anyTarget = r.anySource || source.line > 0, r.anyTarget || target.line > 0
	if source.line == 0 && source.language != "" {
		r.lacking = source.language
		return nil
	}
	return out(Pair{Source: source.text, Target: target.text, Line: cmp.Or(target.line, unit.line)})
}

// sides picks the two variants. The side that is named less exactly takes what the other leaves.
func (r *tmxReader) sides(variants []variant, stated string) (source, target variant, err error) {
	from, into := cmp.Or(r.wanted.SourceLanguage, r.sourceOf(variants, stated)), r.wanted.TargetLanguage
	exact := slices.ContainsFunc(variants, func(v variant) bool { return sameTag(v.language, into) })
	if into == "" || from != "" && !exact {
		if source, variants, err = r.takeSource(variants, from, stated); err == nil {
			target, _, err = r.take(variants, into, stated)
		}
	} else if target, variants, err = r.take(variants, into, stated); err == nil {
		source, _, err = r.takeSource(variants, from, stated)
	}
	return source, target, err
}

// sourceOf returns the language to look for as a unit's source, or "" for any.
func (r *tmxReader) sourceOf(variants []variant, stated string) string {
	into := r.wanted.TargetLanguage
	foreign := slices.ContainsFunc(variants, func(v variant) bool { return !sameLanguage(v.language, into) })
	switch {
	case sameTag(stated, into), into != "" && serves(stated, into) && foreign:
		return "" // the stated source is wanted as the target, so the memory is read backward
	case !sameLanguage(stated, into) && !slices.ContainsFunc(variants, func(v variant) bool { return serves(v.language, stated) }):
		return lang.Base(stated) // headers are careless about regions
	}
	return stated
}

// takeSource takes the first variant's language where none is given.
func (r *tmxReader) takeSource(variants []variant, language, stated string) (variant, []variant, error) {
	if language == "" && len(variants) > 0 {
		language = variants[0].language
	}
	return r.take(variants, language, stated)
}

// take removes a language's variants: those with the very tag, or else the stated source's,
// or else any that serve. Of alternative translations it returns the first, and without any
// a variant that has only the language.
func (r *tmxReader) take(variants []variant, language, stated string) (variant, []variant, error) {
	for _, fits := range []func(variant) bool{
		func(v variant) bool { return sameTag(v.language, language) },
		func(v variant) bool {
			return sameTag(v.language, stated) && language != "" && serves(v.language, language)
		},
		func(v variant) bool { return language == "" || v.language != "" && serves(v.language, language) },
	} {
		first := slices.IndexFunc(variants, fits)
		if first < 0 {
			continue
		}
		found := variants[first]
		if other := slices.IndexFunc(variants, func(v variant) bool { return fits(v) && v.language != found.language }); other >= 0 {
			return found, nil, textfile.Errorf(r.name, variants[other].line, "this unit has both %s and %s; give one of them as the language",
				found.language, variants[other].language)
		}
		return found, slices.DeleteFunc(variants, fits), nil
	}
	return variant{language: language}, variants, nil
}
