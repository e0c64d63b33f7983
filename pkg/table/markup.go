package table

import (
	"bytes"
	"fmt"
	"strings"
	"unicode"
)

// Markdown returns the table in GitHub's dialect.
func (t *Table) Markdown() []byte {
	escaper := strings.NewReplacer(`\`, `\\`, "|", `\|`, "*", `\*`, "_", `\_`, "`", "\\`", "[", `\[`, "]", `\]`,
		"~", `\~`, "$", `\$`, "<", "&lt;", ">", "&gt;", "&", "&amp;")
	var out bytes.Buffer
	for i, record := range t.records(func(text string) string { return escaper.Replace(oneLine(text)) }) {
		fmt.Fprintf(&out, "| %s |\n", strings.Join(record, " | "))
		if i == 0 {
			fmt.Fprintf(&out, "|%s\n", t.alignments(" --- |", " ---: |"))
		}
	}
	return out.Bytes()
}

// LaTeX returns a tabular environment that needs no package.
func (t *Table) LaTeX() []byte {
	escaper := strings.NewReplacer(`\`, `\textbackslash{}`, "&", `\&`, "%", `\%`, "$", `\$`, "#", `\#`, "_", `\_`,
		"{", `\{`, "}", `\}`, "~", `\textasciitilde{}`, "^", `\textasciicircum{}`, "<", `\textless{}`,
		">", `\textgreater{}`, "|", `\textbar{}`, "[", "{[}", "]", "{]}", "*", "{*}", "--", "-{}-{}", "`", "{`}",
		"\u202f", `\,`, "−", "$-$", "≤", `$\leq$`, "≥", `$\geq$`, "α", `$\alpha$`)
	var out bytes.Buffer
	fmt.Fprintf(&out, "\\begin{tabular}{%s}\n\\hline\n", t.alignments("l", "r"))
	for i, record := range t.records(func(text string) string { return escaper.Replace(oneLine(text)) }) {
		fmt.Fprintf(&out, "%s \\\\\n", strings.Join(record, " & "))
		if i == 0 {
			out.WriteString("\\hline\n")
		}
	}
	out.WriteString("\\hline\n\\end{tabular}\n")
	if bytes.ContainsFunc(out.Bytes(), func(r rune) bool { return r > 'ž' && unicode.IsLetter(r) }) {
		return append([]byte("% This table has letters that need XeLaTeX or LuaLaTeX, and a font that covers them.\n"), out.Bytes()...)
	}
	return out.Bytes()
}

func (t *Table) alignments(left, right string) string {
	var out strings.Builder
	for column := range t.Columns {
		if t.Numeric(column) {
			out.WriteString(right)
		} else {
			out.WriteString(left)
		}
	}
	return out.String()
}

// oneLine blanks line breaks and the control characters that a terminal would obey.
func oneLine(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)
}
