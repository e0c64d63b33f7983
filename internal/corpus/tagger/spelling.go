package tagger

import (
	"strings"

	"github.com/isogloss/isogloss/internal/lists"
)

// spell appends the forms under which the words of a sentence are looked up: English
// contractions in full, and a single quotation mark as a double one.
func (t *Tagger) spell(spelled, forms []string) []string {
	marks := lists.Count(forms, isSingleMark) // single quotation marks and apostrophes still to come
	previous, open := "", false
	for _, form := range forms {
		switch {
		case isSingleMark(form) && t.format > 1:
			if marks--; t.isApostropheAfter(previous, open || marks%2 == 1) {
				spelled = append(spelled, "'")
			} else {
				spelled, open = append(spelled, `"`), !open
			}
		case t.Code == english:
			spelled = append(spelled, spellOut(previous, form))
		case t.standIns != nil:
			spelled = append(spelled, t.standIn(previous, form))
		default:
			spelled = append(spelled, form)
		}
		previous = form
	}
	return spelled
}

// mayRespell reports whether spell changes a form in any context.
func (t *Tagger) mayRespell(form string) bool {
	return isSingleMark(form) || t.Code == english && spellOut("it", form) != form || t.standIn("", form) != form
}

func isSingleMark(form string) bool { return form == "'" || form == "’" || form == "‘" }

// isApostropheAfter knows "l '" and "the ships '". A mark that has a partner is no possessive.
func (t *Tagger) isApostropheAfter(previous string, paired bool) bool {
	if t.Code == english {
		return !paired && (strings.HasSuffix(previous, "s") || strings.HasSuffix(previous, "S"))
	}
	return t.Tokenizer.Proclitics[fold(previous)+"'"]
}
