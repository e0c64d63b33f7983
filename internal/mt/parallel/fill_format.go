package parallel

import (
	"regexp"
	"slices"
	"strings"
)

var (
	printfFlag = regexp.MustCompile(`^\s*#,(?:.*,)?\s*(?:c|objc|python|php|perl|ruby|awk|lua|javascript|java-printf)-format`)
	javaFlag   = regexp.MustCompile(`^\s*#,(?:.*,)?\s*java-format`)

	// directive is looser than message.Placeholders, since here a flag says that each % starts one.
	directive = regexp.MustCompile(`%(?:%|\{\w+\}|<PRI\w+>|(?:\([^()]*\)|<\w+>)?[-+ #'\d*$.]*(?:<PRI\w+>|[hlLqjzZt]*[A-Za-z@]))`)
	named     = regexp.MustCompile(`^%(?:\d+\$|[({]|<[^P])`)

	apostrophes = regexp.MustCompile(`''?`)
)

// escapeFor returns the escape for the format that the comments of a PO entry name, if any.
func escapeFor(comments []string) func(source, translation string) (string, bool) {
	switch {
	case slices.ContainsFunc(comments, printfFlag.MatchString):
		return forPrintf
	case slices.ContainsFunc(comments, javaFlag.MatchString):
		return forMessageFormat
	}
	return nil
}

// forPrintf doubles the percent signs that are none of the source's directives, as in
// "100 % sûr". It reports whether all those are there, the unnumbered ones in their order.
func forPrintf(source, translation string) (string, bool) {
	if strings.Contains(directive.ReplaceAllString(source, ""), "%") { // no format that is known here
		return translation, true
	}
	wanted := directives(source)
	var out strings.Builder
	for {
		before, after, found := strings.Cut(translation, "%")
		if out.WriteString(before); !found {
			return out.String(), slices.Equal(wanted, directives(out.String()))
		}
		if own := directive.FindString("%" + after); strings.HasPrefix("%"+after, own) && slices.Contains(wanted, own) {
			out.WriteString(own)
			translation = after[len(own)-1:]
		} else {
			out.WriteString("%%")
			translation = strings.TrimPrefix(after, "%")
		}
	}
}

// directives lists those of a format, so that two lists are equal if they take the same arguments.
func directives(format string) []string {
	var inOrder, byName []string
	for _, found := range directive.FindAllString(format, -1) {
		if named.MatchString(found) {
			byName = append(byName, found)
		} else if found != "%%" {
			inOrder = append(inOrder, found)
		}
	}
	slices.Sort(byName)
	return append(inOrder, byName...)
}

// forMessageFormat doubles apostrophes. To Java a single one opens a quotation, in which {0} is text.
func forMessageFormat(source, translation string) (string, bool) {
	if apostrophes.ReplaceAllString(source, "''") != source { // it has such a quotation
		return translation, true
	}
	return apostrophes.ReplaceAllString(translation, "''"), true
}
