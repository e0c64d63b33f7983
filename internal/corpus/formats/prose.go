package formats

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/isogloss/isogloss/internal/corpus/conllu"
	"github.com/isogloss/isogloss/internal/file/xmlfile"
	"github.com/isogloss/isogloss/internal/text/sentence"
	"github.com/isogloss/isogloss/pkg/corpus"
	"github.com/isogloss/isogloss/pkg/text/token"
)

const blockBreak = "\n\n"

// prose gathers TEI's running text, with single spaces and a blank line after each block.
type prose struct {
	text []byte
	// leading is the white space before the text, and pending that before the next character.
	leading, pending string
	// joined is set while white space is only the layout of the XML.
	joined bool
	// visible counts the bytes of the text that are no white space, which stay as it is cut.
	visible int
	words   []taggedWord
	// inSentence counts the <s> elements that are open, and hasSentences is set by the first.
	inSentence   int
	hasSentences bool
}

// taggedWord is a <w> or a <pc>. It starts and ends after so many visible bytes.
type taggedWord struct {
	start, end         int
	lemma, tag, entity string
}

func (p *prose) write(data string) {
	for _, r := range data {
		if unicode.IsSpace(r) {
			p.separate(" ")
			continue
		}
		p.flush()
		p.text, p.visible = utf8.AppendRune(p.text, r), p.visible+utf8.RuneLen(r)
	}
}

func (p *prose) flush() {
	if p.joined {
		p.pending = ""
	}
	if len(p.text) == 0 {
		p.leading, p.pending = p.pending, ""
	}
	p.text, p.pending, p.joined = append(p.text, p.pending...), "", false
}

// append continues the text with another.
func (p *prose) append(other *prose) {
	if len(other.text) > 0 {
		p.separate(other.leading)
		p.flush()
	}
	for _, word := range other.words {
		word.start, word.end = word.start+p.visible, word.end+p.visible
		p.words = append(p.words, word)
	}
	p.text, p.visible, p.joined = append(p.text, other.text...), p.visible+other.visible, p.joined || other.joined
	p.separate(other.pending)
}

func (p *prose) separate(space string) {
	if space == blockBreak && p.inSentence > 0 {
		space = " "
	}
	if len(space) > len(p.pending) {
		p.pending = space
	}
}

func (p *prose) open(element xml.StartElement) {
	p.bound(element, "left")
	switch element.Name.Local {
	case "w":
		// A word follows an opening quote or bracket at once, and another word after a space.
		if last, _ := utf8.DecodeLastRune(p.text); !unicode.In(last, unicode.Ps, unicode.Pi) {
			p.separate(" ")
		}
	case "s":
		p.inSentence, p.hasSentences = p.inSentence+1, true
	case "lb", "pb", "cb":
		if p.joined = p.joined || bytes.HasSuffix(p.text, []byte("\u00ad")); p.joined {
			p.dropHyphen()
		} else if bytes.HasSuffix(p.text, []byte("-")) && xmlfile.Attribute(element, "break") != "yes" && p.pending == " " {
			p.pending = "\n" // whether the word is broken is for the rest of the corpus to say
		}
	}
}

// dropHyphen takes back a hyphen that only marks the break of a word.
func (p *prose) dropHyphen() {
	if last, size := utf8.DecodeLastRune(p.text); strings.ContainsRune("-‐\u00ad¬⸗=", last) {
		p.text, p.visible = p.text[:len(p.text)-size], p.visible-size
		if n := len(p.words) - 1; n >= 0 && p.words[n].end > p.visible {
			if p.words[n].end = p.visible; p.words[n].start >= p.visible {
				p.words = p.words[:n]
			}
		}
	}
}

func (p *prose) close(e *teiElement) {
	name := e.Name.Local
	if name == "s" {
		p.inSentence--
	}
	if name != "lb" && name != "pb" && name != "cb" {
		p.bound(e.StartElement, "right")
	}
	// Of words inside a word, the inner ones count.
	if name != "w" && name != "pc" || e.start >= p.visible || len(p.words) > 0 && p.words[len(p.words)-1].end > e.start {
		return
	}
	attribute := func(name string) string { return strings.TrimSpace(xmlfile.Attribute(e.StartElement, name)) }
	word := taggedWord{start: e.start, end: p.visible, entity: e.entity}
	tags := cmp.Or(attribute("pos"), universalTag(attribute("msd")), attribute("ana"))
	word.tag = strings.Join(strings.Fields(strings.ToUpper(strings.ReplaceAll(tags, "#", ""))), "+")
	if name == "w" {
		word.lemma = cmp.Or(attribute("lemma"), attribute("hw"))
	}
	p.words = append(p.words, word)
}

// universalTag reads an msd as ParlaMint writes it: UPosTag=NOUN|Case=Nom.
func universalTag(msd string) string {
	_, rest, _ := strings.Cut(msd, "UPosTag=")
	tag, _, _ := strings.Cut(rest, "|")
	return tag
}

var (
	teiBlocks = strings.Fields("p ab s lg sp u div div0 div1 div2 div3 div4 div5 div6 div7 body group floatingText item list row table " +
		"opener closer dateline salute signed byline epigraph argument postscript address")
	teiLines = strings.Fields("l lb pb cb cell label addrLine bibl cit space pause")
)

func (p *prose) bound(element xml.StartElement, side string) {
	if slices.Contains(teiBlocks, element.Name.Local) {
		p.separate(blockBreak)
		p.joined = false
	} else if slices.Contains(teiLines, element.Name.Local) {
		p.separate(" ")
	}
	join := xmlfile.Attribute(element, "join")
	p.joined = p.joined || join == side || join == "both" || xmlfile.Attribute(element, "break") == "no"
}

// fill gives a text the running text or, where its words are marked, its sentences.
func (p *prose) fill(rec *Text, language string) {
	if !slices.ContainsFunc(p.words, func(word taggedWord) bool { return word.tag+word.lemma != "" }) {
		rec.Running = bordered(string(p.text), p.words, 0)
		return
	}
	if rec.Sentences = strings.Split(string(p.text), blockBreak); !p.hasSentences {
		rec.Sentences = sentence.Split(string(p.text), language)
	}
	words, passed := p.words, 0
	hasTags := slices.ContainsFunc(words, func(word taggedWord) bool { return word.tag != "" })
	for i, text := range rec.Sentences {
		visible, own := strings.Join(strings.Fields(text), ""), words
		var tagged corpus.Tagged
		var lemmas []string
		for ; len(words) > 0 && words[0].start < passed+len(visible); words = words[1:] {
			word := words[0]
			form, tag := visible[word.start-passed:min(word.end-passed, len(visible))], cmp.Or(word.tag, conllu.Blank)
			if word.tag == "" && hasTags && (token.Tokenizer{}).Count(form) == 0 {
				tag = "PUNCT"
			}
			tagged.Tokens, tagged.UPOS, tagged.Entities = append(tagged.Tokens, form), append(tagged.UPOS, tag), append(tagged.Entities, word.entity)
			lemmas = append(lemmas, word.lemma)
		}
		rec.Sentences[i] = bordered(strings.ReplaceAll(text, "\n", " "), own[:len(own)-len(words)], passed)
		rec.Tags, rec.Lemmas, passed = append(rec.Tags, tagged), append(rec.Lemmas, joinLemmas(lemmas, tagged.Tokens)), passed+len(visible)
	}
}

// bordered marks a sentence, which starts after so many visible bytes, so that a tokenizer
// finds just these words in it.
func bordered(text string, words []taggedWord, passed int) string {
	take := func(until int) string {
		at := 0
		for at < len(text) && passed < until {
			r, size := utf8.DecodeRuneInString(text[at:])
			if at += size; !unicode.IsSpace(r) {
				passed += size
			}
		}
		taken := text[:at]
		text = text[at:]
		return taken
	}
	var out strings.Builder
	for _, word := range words {
		out.WriteString(take(word.start))
		spaced := take(word.end)
		form := strings.TrimSpace(spaced)
		out.WriteString(spaced[:len(spaced)-len(form)])
		out.WriteString(token.Between(out.String(), form) + token.Whole(form))
	}
	return out.String() + text
}

// joinLemmas spells a sentence's lemmas as words, or returns "" if it has none. A word
// without a lemma stands for itself.
func joinLemmas(lemmas, forms []string) string {
	isGiven := func(lemma string) bool { return lemma != "" && lemma != conllu.Blank && lemma != "<unknown>" }
	if !slices.ContainsFunc(lemmas, isGiven) {
		return ""
	}
	for i, lemma := range lemmas {
		if !isGiven(lemma) {
			lemma = forms[i]
		}
		lemmas[i] = token.Whole(lemma)
	}
	return strings.Join(lemmas, " ")
}
