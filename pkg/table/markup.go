package table

import (
	"bytes"
	"fmt"
	"strings"
	"unicode"

	"github.com/isogloss/isogloss/internal/table/plain"
)

var (
	markdownEscaper = strings.NewReplacer(`\`, `\\`, "|", `\|`, "*", `\*`, "_", `\_`, "`", "\\`", "[", `\[`, "]", `\]`,
		"~", `\~`, "$", `\$`, "<", "&lt;", ">", "&gt;", "&", "&amp;")
	latexEscaper = strings.NewReplacer(`\`, `\textbackslash{}`, "&", `\&`, "%", `\%`, "$", `\$`, "#", `\#`, "_", `\_`,
		"{", `\{`, "}", `\}`, "~", `\textasciitilde{}`, "^", `\textasciicircum{}`, "<", `\textless{}`,
		">", `\textgreater{}`, "|", `\textbar{}`, "[", "{[}", "]", "{]}", "*", "{*}", "--", "-{}-{}", "`", "{`}",
		"\u202f", `\,`, "−", "$-$", "≤", `$\leq$`, "≥", `$\geq$`, "α", `$\alpha$`)
)

// EscapeMarkdown returns a text as one line of Markdown that has no markup.
func EscapeMarkdown(text string) string { return markdownEscaper.Replace(plain.OneLine(text)) }

// EscapeLaTeX returns a text as one line of LaTeX that has no commands of its own.
func EscapeLaTeX(text string) string { return latexEscaper.Replace(plain.OneLine(text)) }

// Markdown returns the table in GitHub's dialect.
func (t *Table) Markdown() []byte {
	var out bytes.Buffer
	for i, record := range t.records(EscapeMarkdown) {
		fmt.Fprintf(&out, "| %s |\n", strings.Join(record, " | "))
		if i == 0 {
			fmt.Fprintf(&out, "|%s\n", t.alignments(" --- |", " ---: |"))
		}
	}
	return out.Bytes()
}

// LaTeX returns a tabular environment that needs no package.
func (t *Table) LaTeX() []byte {
	var out bytes.Buffer
	fmt.Fprintf(&out, "\\begin{tabular}{%s}\n\\hline\n", t.alignments("l", "r"))
	for i, record := range t.records(EscapeLaTeX) {
		fmt.Fprintf(&out, "%s \\\\\n", strings.Join(record, " & "))
		if i == 0 {
			out.WriteString("\\hline\n")
		}
	}
	out.WriteString("\\hline\n\\end{tabular}\n")
	return NoteEngine(out.Bytes())
}

// NoteEngine starts LaTeX with a comment if pdfLaTeX cannot set its letters.
func NoteEngine(latex []byte) []byte {
	if bytes.ContainsFunc(latex, func(r rune) bool { return r > 'ž' && unicode.IsLetter(r) }) {
		return append([]byte("% This has letters that need XeLaTeX or LuaLaTeX, and a font that covers them.\n"), latex...)
	}
	return latex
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
