package engine

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/isogloss/isogloss/internal/text/message"
)

// A model mangles placeholders and drops characters that it lacks, so it never sees them.
// Each way of hiding them is tried in turn, until the translation has them all in a valid order.
const (
	asNames   = iota // X1, X2; and quotation marks for tags, since those stay around their phrase
	asNumbers        // 731, 742
	inPieces         // the text between them goes piece by piece, which cannot fail
)

// maxStandIns is more than a model copies faithfully in one sentence.
const maxStandIns = 30

const quotationMarks = `"«»“”„`

var standIn = regexp.MustCompile(`X?\d+|[` + quotationMarks + `]`)

// plainer has a stand-in for the typography that a model may lack.
var plainer = map[rune]rune{'’': '\'', '‘': '\'', '“': '"', '”': '"', '„': '"', '«': '"', '»': '"', '–': '-', '—': '-', '‑': '-'}

// draft is a sentence on its way to a translation.
type draft struct {
	source string
	way    int
	// unknown holds the characters that the model has said it cannot read.
	unknown string

	// head and tail are markup at the sentence's ends, which needs no stand-in.
	head, text, tail string
	kept             []kept
	names            []string // the stand-in of each kept stretch
	questions        []string
}

// ask returns the texts that the model is to translate next.
func (d *draft) ask() []string {
	d.head, d.text, d.tail = "", d.source, ""
	unknown := strings.Map(func(r rune) rune {
		if plain, found := plainer[r]; found && !strings.ContainsRune(d.unknown, plain) {
			return -1
		}
		return r
	}, d.unknown)
	d.kept = keptIn(d.text, unknown)
	if d.peel(); len(d.kept) > maxStandIns {
		d.way = inPieces
	}
	if d.way == inPieces {
		d.questions, _ = cut(d.text, d.kept)
		for i, piece := range d.questions {
			d.questions[i] = strings.TrimFunc(piece, isNoWordRune)
		}
	} else {
		d.questions = []string{d.masked()}
	}
	for i, question := range d.questions {
		d.questions[i] = strings.Map(d.plain, question)
	}
	return d.questions
}

func (d *draft) plain(r rune) rune {
	if plain, found := plainer[r]; found && strings.ContainsRune(d.unknown, r) {
		return plain
	}
	return r
}

func (d *draft) peel() {
	if n := len(d.kept); n > 0 && d.kept[n-1].wordless && d.kept[n-1].end == len(d.text) {
		d.text, d.kept = strings.TrimRightFunc(d.text[:d.kept[n-1].start], unicode.IsSpace), d.kept[:n-1]
		d.tail = d.source[len(d.text):]
	}
	if len(d.kept) > 0 && d.kept[0].wordless && d.kept[0].start == 0 {
		size := len(d.text) - len(strings.TrimLeftFunc(d.text[d.kept[0].end:], unicode.IsSpace))
		d.head, d.text, d.kept = d.text[:size], d.text[size:], d.kept[1:]
		for i := range d.kept {
			d.kept[i].start, d.kept[i].end = d.kept[i].start-size, d.kept[i].end-size
		}
	}
}

func (d *draft) masked() string {
	pieces, _ := cut(d.text, d.kept)
	prose := strings.Join(pieces, " ")
	if d.names = nil; len(d.kept) == 0 {
		return prose
	}
	if !hasLetter(prose) {
		return ""
	}
	quotes := d.way == asNames && !strings.ContainsAny(prose, quotationMarks)
	var text strings.Builder
	number := 0
	for i, k := range d.kept {
		name := `"`
		for taken := !quotes || !k.wordless || !k.ordered; taken; taken = strings.Contains(prose, name) {
			if number++; d.way == asNames {
				name = "X" + strconv.Itoa(number)
			} else {
				name = strconv.Itoa(720 + 11*number)
			}
		}
		d.names = append(d.names, name)
		before, after := k.beside(d.text)
		text.WriteString(pieces[i] + gap(name, before) + name + gap(name, after))
	}
	return text.String() + pieces[len(d.kept)]
}

// gap keeps a stand-in apart from a word that its original touches.
func gap(name string, neighbour rune) string {
	if name != `"` && isWordRune(neighbour) {
		return " "
	}
	return ""
}

// read takes the model's answers. It returns false if the draft must ask again.
func (d *draft) read(answers map[string]answer) (Translation, bool) {
	var texts, notes []string
	for _, question := range d.questions {
		a, asked := answers[question]
		if strings.ContainsFunc(a.Unknown, func(r rune) bool { return strings.ContainsRune(d.source, r) && !strings.ContainsRune(d.unknown, r) }) {
			d.unknown += a.Unknown
			return Translation{}, false
		}
		if a.Unknown != "" && d.way != inPieces { // the stand-ins are unknown too
			d.way++
			return Translation{}, false
		}
		if !asked || a.Unknown != "" {
			a.Text = question
		}
		if a.Unknown != "" {
			notes = append(notes, "unknown-characters")
		} else if asked && strings.TrimSpace(a.Text) == "" {
			notes = append(notes, "empty")
		}
		texts, notes = append(texts, a.Text), append(notes, a.Notes...)
	}
	isUnknownLetter := func(r rune) bool { return unicode.IsLetter(r) && strings.ContainsRune(d.unknown, r) }
	if slices.ContainsFunc(d.kept, func(k kept) bool { return !k.wordless && strings.ContainsFunc(d.text[k.start:k.end], isUnknownLetter) }) {
		notes = append(notes, "unknown-characters")
	}
	text, whole := d.restore(texts)
	if !whole {
		d.way++
	} else if d.way == inPieces {
		notes = append(notes, "pieces")
	}
	return Translation{d.head + text + d.tail, notes}, whole
}

func (d *draft) restore(translations []string) (text string, whole bool) {
	switch {
	case d.way == inPieces:
		return d.interleave(translations), true
	case len(d.kept) == 0:
		return translations[0], true
	case d.questions[0] == "":
		return d.text, true
	case len(message.Placeholders(translations[0])) > 0: // the model made one up
		return "", false
	}
	return d.unmask(translations[0])
}

func (d *draft) interleave(translations []string) string {
	pieces, own := cut(d.text, d.kept)
	for i, piece := range pieces {
		if words := strings.TrimFunc(piece, isNoWordRune); hasLetter(words) {
			pieces[i] = strings.Replace(piece, words, strings.TrimRight(translations[i], "."), 1)
		}
	}
	return uncut(pieces, own)
}

// unmask puts each kept stretch where its stand-in is.
func (d *draft) unmask(translation string) (text string, whole bool) {
	open, lastOrdered, at := slices.Clone(d.names), -1, 0
	for _, place := range standIn.FindAllStringIndex(translation, -1) {
		name := translation[place[0]:place[1]]
		if strings.ContainsAny(name, quotationMarks) {
			name = `"`
		}
		if !slices.Contains(d.names, name) {
			continue
		}
		i := slices.Index(open, name)
		if i < 0 || d.kept[i].ordered && i < lastOrdered {
			return "", false
		}
		if open[i] = ""; d.kept[i].ordered {
			lastOrdered = i
		}
		text, at = d.place(i, text+translation[at:place[0]], translation, place[1])
	}
	return text + translation[at:], strings.Join(open, "") == ""
}

// place appends a kept stretch, close to its neighbours where the source has it so.
// It returns where the translation goes on.
func (d *draft) place(i int, text, translation string, at int) (string, int) {
	k := d.kept[i]
	before, after := k.beside(d.text)
	quote := d.names[i] == `"`
	if isWordRune(before) || quote && !unicode.IsSpace(before) {
		text = strings.TrimRightFunc(text, unicode.IsSpace)
	}
	if isWordRune(after) {
		at = len(translation) - len(strings.TrimLeftFunc(translation[at:], unicode.IsSpace))
	}
	return text + d.text[k.start:k.end], at
}
