package chart

import (
	"image/color"
	"sort"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// style is the look of text.
type style struct {
	size  float64
	bold  bool
	color color.NRGBA
}

func titleStyle() style   { return style{10, true, ink()} }
func headingStyle() style { return style{8.5, true, ink()} }
func labelStyle() style   { return style{8.5, false, ink()} }
func smallStyle() style   { return style{7.5, false, ink()} }

func (s style) in(c color.NRGBA) style    { return style{s.size, s.bold, c} }
func (s style) leading() float64          { return 1.25 * s.size }
func (s style) width(line string) float64 { return s.size * s.set(line).width }

func (s style) widest(lines []string) float64 {
	widest := 0.0
	for _, line := range lines {
		widest = max(widest, s.width(line))
	}
	return widest
}

// clean makes any text one line that both XML and the font can take.
func clean(text string) string {
	const maxRunes = 600
	runes := []rune(strings.Join(strings.FieldsFunc(norm.NFC.String(text), isGap), " "))
	return string(runes[:min(len(runes), maxRunes)])
}

func isGap(r rune) bool {
	return unicode.IsSpace(r) || unicode.IsControl(r) || r == 0xfffe || r == 0xffff
}

// pieces cuts text at the places where a line may end.
func pieces(text string) []string {
	var out []string
	start := 0
	for i, r := range text {
		if i > start && strings.ContainsRune(" +-/", r) {
			out = append(out, text[start:i+1])
			start = i + 1
		}
	}
	return append(out, text[start:])
}

// wrap breaks text into at most maxLines lines. What cannot fit is dropped from
// the middle of the last line, since labels that begin alike often end differently.
func (s style) wrap(text string, width float64, maxLines int) []string {
	var lines []string
	for rest := clean(text); rest != ""; {
		line := s.firstLine(rest, width)
		if len(lines) == maxLines-1 && line != rest {
			return append(lines, s.shorten(rest, width))
		}
		lines = append(lines, strings.TrimSpace(line))
		rest = strings.TrimSpace(rest[len(line):])
	}
	return lines
}

// firstLine returns the longest start of text that fits, and at least a letter.
func (s style) firstLine(text string, width float64) string {
	if s.width(text) <= width {
		return text
	}
	if line := s.fitting(pieces(text), width); line != "" {
		return line
	}
	letters := lettersOf(text)
	return letters[0] + s.fitting(letters[1:], width-s.width(letters[0]))
}

// fitting joins as many of the first parts as fit.
func (s style) fitting(parts []string, width float64) string {
	count := sort.Search(len(parts), func(i int) bool { return !s.fits(parts[:i+1], width) })
	return strings.Join(parts[:count], "")
}

func (s style) fits(parts []string, width float64) bool {
	return s.width(strings.TrimSpace(strings.Join(parts, ""))) <= width
}

func (s style) shorten(text string, width float64) string {
	letters := lettersOf(text)
	half := (width - s.width("…")) / 2
	from := sort.Search(len(letters), func(i int) bool { return s.fits(letters[i:], half) })
	return s.fitting(letters, half) + "…" + strings.Join(letters[from:], "")
}

// lettersOf cuts text into characters, each with the marks that follow it.
func lettersOf(text string) (letters []string) {
	for _, r := range text {
		if last := len(letters) - 1; last >= 0 && (unicode.IsMark(r) || unicode.Is(unicode.Cf, r)) {
			letters[last] += string(r)
		} else {
			letters = append(letters, string(r))
		}
	}
	return letters
}

// Alignments: the share of a line's width that lies left of its anchor.
const (
	alignLeft   = 0
	alignCenter = 0.5
	alignRight  = 1
)

// text writes lines of clean text, centred vertically on the anchor.
func (p pen) text(s style, anchor point, align float64, lines ...string) {
	baseline := anchor.y - float64(len(lines)-1)*s.leading()/2 + 0.35*s.size
	for i, line := range lines {
		start := point{anchor.x - align*s.width(line), baseline + float64(i)*s.leading()}
		if line != "" {
			p.put(mark{stroke: solid(s.color, 0), at: start, text: line, style: s})
		}
	}
}

// textBelow writes lines of clean text downwards from the anchor.
func (p pen) textBelow(s style, anchor point, align float64, lines ...string) {
	p.text(s, point{anchor.x, anchor.y + s.heightOf(lines)/2}, align, lines...)
}

func (s style) heightOf(lines []string) float64 { return float64(len(lines)) * s.leading() }

// textUp writes lines of clean text that read from the bottom up.
func (p pen) textUp(s style, anchor point, align float64, lines ...string) {
	var level []mark
	pen{&level}.text(s, point{}, align, lines...)
	for _, m := range level {
		m.upright, m.pivot = true, anchor
		p.put(m)
	}
}
