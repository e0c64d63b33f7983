// Package methods sets a study's methods paragraph as text, Markdown and LaTeX, with its references.
//
// A paragraph cites as Pandoc does, in the form [@holm1979], and the keys are those of references.bib.
package methods

import (
	_ "embed"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/internal/lists"
	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/table"
)

// bibliography has an entry in each paragraph, and a field on each line.
//
//go:embed references.bib
var bibliography string

var (
	citation = regexp.MustCompile(`\[@(\w+)\]`)
	key      = regexp.MustCompile(`^@\w+\{(\w+),`)
	field    = regexp.MustCompile(`(?m)^ +(\w+) = \{(.*)\},$`)
)

// Methods is what a study did, in paragraphs.
type Methods []string

type reference struct {
	key, bibtex string
	fields      map[string]string
}

func references() map[string]reference {
	all := map[string]reference{}
	plain := strings.NewReplacer(`{\'c}`, "ć", "{", "", "}", "", "--", "–")
	for entry := range strings.SplitSeq(strings.TrimSpace(strings.ReplaceAll(bibliography, "\r", "")), "\n\n") {
		r := reference{key.FindStringSubmatch(entry)[1], entry + "\n", map[string]string{}}
		for _, match := range field.FindAllStringSubmatch(entry, -1) {
			r.fields[match[1]] = plain.Replace(match[2])
		}
		all[r.key] = r
	}
	return all
}

// short gives the authors and the year, as in Benjamini and Hochberg 1995.
func (r reference) short() string {
	var names []string
	for author := range strings.SplitSeq(r.fields["author"], " and ") {
		family, _, _ := strings.Cut(author, ",")
		names = append(names, family)
	}
	if len(names) > 2 {
		names = []string{names[0] + " et al."}
	}
	return strings.Join(names, " and ") + " " + r.fields["year"]
}

func (r reference) String() string {
	f := r.fields
	venue := slices.DeleteFunc([]string{f["journal"] + f["booktitle"], f["volume"], f["pages"]}, func(part string) bool { return part == "" })
	return fmt.Sprintf("%s (%s). %s. %s.", f["author"], f["year"], strings.TrimSuffix(f["title"], "."), strings.Join(venue, ", "))
}

// set escapes the paragraphs' text and writes their citations, which it also returns in the order of their keys.
func (m Methods) set(escape func(string) string, cite func(reference) string) (paragraphs []string, cited []reference) {
	known := references()
	for _, paragraph := range m {
		var out strings.Builder
		done := 0
		for _, at := range citation.FindAllStringSubmatchIndex(paragraph, -1) {
			if r, is := known[paragraph[at[2]:at[3]]]; is {
				out.WriteString(escape(paragraph[done:at[0]]) + cite(r))
				done, cited = at[1], append(cited, r)
			}
		}
		paragraphs = append(paragraphs, out.String()+escape(paragraph[done:]))
	}
	slices.SortFunc(cited, func(a, b reference) int { return strings.Compare(a.key, b.key) })
	return paragraphs, slices.CompactFunc(cited, func(a, b reference) bool { return a.key == b.key })
}

func inBrackets(r reference) string { return "(" + r.short() + ")" }

// Text returns the paragraphs and their references as plain text.
func (m Methods) Text() (paragraphs, listed []string) {
	paragraphs, cited := m.set(func(text string) string { return text }, inBrackets)
	listed = lists.Map(cited, reference.String)
	return paragraphs, listed
}

// Files returns methods.md, methods.tex and, if they cite anything, methods.bib.
func (m Methods) Files() []results.File {
	markdown, cited := m.set(table.EscapeMarkdown, inBrackets)
	latex, _ := m.set(table.EscapeLaTeX, func(r reference) string { return `\cite{` + r.key + "}" })
	var listed, entries []string
	for _, r := range cited {
		listed, entries = append(listed, "- "+table.EscapeMarkdown(r.String())), append(entries, r.bibtex)
	}
	if cited != nil {
		markdown = append(markdown, "## References", strings.Join(listed, "\n"))
	}
	files := []results.File{
		{Name: "methods.md", Data: []byte("## Methods\n\n" + strings.Join(markdown, "\n\n") + "\n")},
		{Name: "methods.tex", Data: table.NoteEngine([]byte(strings.Join(latex, "\n\n") + "\n"))},
	}
	if cited == nil {
		return files
	}
	return append(files, results.File{Name: "methods.bib", Data: []byte(strings.Join(entries, "\n"))})
}

// List joins items as prose does, and gives only the number of those past the twelfth.
func List(items []string) string {
	const most = 12
	if len(items) > most+1 {
		items = append(items[:most:most], fmt.Sprint(len(items)-most, " more"))
	}
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:len(items)-1], ", ") + " and " + items[len(items)-1]
}
