// Package rating has people judge translations, on the scales of Viswanathan et al.
//
// [Draw] samples segments into blinded items; [Sheet] is what raters get and [Key] what
// they must not see. A [Collector] takes the filled sheets back. [Share] gives each system's
// results with intervals, and [Alpha] the agreement between raters.
package rating

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Scale is a question with its answers, from lowest to highest.
type Scale struct {
	Name     string
	Question string
	Answers  []string
	Level    Level
	// Numbered scales also take the answers' places, from 1.
	Numbered bool
}

// The places of the scales in [Scales] and in a [Rating].
const (
	Adequacy = iota
	Fluency
	Formality
)

// Scales returns the three questions.
func Scales() [3]Scale {
	return [3]Scale{
		{"adequacy", "How much of the source's meaning does the translation keep?", []string{"none", "little", "most", "all"}, Ordinal, true},
		{"fluency", "How does the translation read, whatever it means?", []string{"nonsense", "poor", "good", "flawless"}, Ordinal, true},
		{"formality", "How does the translation address its reader?", []string{"informal", "neutral", "formal"}, Nominal, false},
	}
}

// choices lists the answers as raters are told them.
func (s Scale) choices() string {
	choices := slices.Clone(s.Answers)
	for i, answer := range choices {
		if s.Numbered {
			choices[i] = fmt.Sprintf("%d %s", i+1, answer)
		}
	}
	return strings.Join(choices, ", ")
}

// parse returns an answer's place from 1, or 0 for no answer. It takes "Most", "3",
// "3.0" and "3 - most", and for a scale without numbers the first letter.
func (s Scale) parse(cell string) (int, error) {
	if isMissing(cell) {
		return 0, nil
	}
	text := strings.TrimSuffix(strings.ToLower(norm.NFKC.String(cell)), ".")
	if number, err := parseNumber(text); err == nil && s.Numbered {
		text = strconv.FormatFloat(number, 'f', -1, 64)
	}
	places := map[int]bool{}
	for word := range strings.FieldsFuncSeq(text, isSeparator) {
		places[s.place(word)] = true
	}
	for place := 1; place <= len(s.Answers); place++ {
		if len(places) == 1 && places[place] && text[0] != '-' {
			return place, nil
		}
	}
	return 0, fmt.Errorf("%s is %.40q; write one of %s, or leave it empty", s.Name, cell, s.choices())
}

func (s Scale) place(word string) int {
	for i, answer := range s.Answers {
		if word == answer || s.Numbered && word == strconv.Itoa(i+1) || !s.Numbered && word == answer[:1] {
			return i + 1
		}
	}
	return 0
}

func isSeparator(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune("-–:=()", r) }

func isMissing(cell string) bool {
	return slices.Contains([]string{"", "-", "–", "—", "na", "n/a", "#n/a", "nan", "null"}, strings.ToLower(cell))
}

// parseNumber takes a decimal comma too. No rating runs to thousands, so it is never a separator.
func parseNumber(text string) (float64, error) {
	return strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
}
