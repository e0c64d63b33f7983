package message

import (
	"regexp"
	"slices"
	"strings"
)

var (
	// A choice of ICU's, such as {n, plural, one {# file} other {# files}}, has text only in its inner braces.
	choice       = regexp.MustCompile(`\{\s*[\w.]+\s*,\s*(?:plural|select|selectordinal)\s*,(?:\s*offset:\s*\d+)?`)
	choiceSyntax = regexp.MustCompile(`^(?:` + choice.String() + `|\})\s*(?:=\d+|[\w-]+)\s*\{|^\}\s*\}`)
	// Java's own is {0,choice,0#no files|1<{0} files}.
	javaChoice       = regexp.MustCompile(`\{\d+,\s*choice,(?:[^{}]|\{[^{}]*\})*\}`)
	javaChoiceSyntax = regexp.MustCompile(`(?:^\{\d+,\s*choice,|\|)\s*-?[\d.]+[#<≤]|\}$`)
)

// HasICUChoice reports whether a text has a plural or select of ICU's.
func HasICUChoice(text string) bool { return choice.MatchString(text) }

// ChoiceSyntax returns the start and end of all that stands around the branches of choices, in order.
// A brace that closes a simple argument is none of it.
func ChoiceSyntax(text string) (syntax [][2]int) {
	if !strings.Contains(text, "{") {
		return nil
	}
	for _, whole := range javaChoice.FindAllStringIndex(text, -1) {
		for _, at := range javaChoiceSyntax.FindAllStringIndex(text[whole[0]:whole[1]], -1) {
			syntax = append(syntax, [2]int{whole[0] + at[0], whole[0] + at[1]})
		}
	}
	if !HasICUChoice(text) {
		return syntax
	}
	for at, argument := 0, false; at < len(text); at++ {
		if text[at] != '{' && text[at] != '}' {
			continue
		}
		if size := len(choiceSyntax.FindString(text[at:])); size > 0 && !argument {
			syntax, at = append(syntax, [2]int{at, at + size}), at+size-1
		} else {
			argument = text[at] == '{'
		}
	}
	slices.SortFunc(syntax, func(a, b [2]int) int { return a[0] - b[0] })
	return syntax
}

// withBranches puts the branches of each choice side by side, as in "your key | your keys".
func withBranches(text string) string {
	syntax := ChoiceSyntax(text)
	if syntax == nil {
		return text
	}
	var plain strings.Builder
	from := 0
	for _, s := range syntax {
		plain.WriteString(text[from:max(from, s[0])])
		if text[s[0]] != '{' && text[s[1]-1] != '}' {
			plain.WriteString(" | ")
		}
		from = max(from, s[1])
	}
	return plain.String() + text[from:]
}
