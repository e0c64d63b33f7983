package tagger

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"github.com/isogloss/isogloss/internal/corpus/conllu"
	"github.com/isogloss/isogloss/internal/lists"
)

// Annotate tokenises and labels a sentence, with its text and spacing kept.
func (t *Tagger) Annotate(text string) conllu.Sentence {
	text = strings.TrimSpace(text)
	var buffer [usualLength]string
	tokens := t.Tokenizer.split(buffer[:0], text)
	sentence := conllu.Sentence{Comments: []string{"# text = " + text}, Rows: make([]conllu.Row, 0, len(tokens))}
	count := 0
	for i, token := range tokens {
		words, at := t.Tokenizer.expand(tokens[i:i+1]), len(sentence.Rows)
		if len(words) > 1 {
			sentence.Rows = append(sentence.Rows, conllu.Row{ID: fmt.Sprintf("%d-%d", count+1, count+len(words)), Form: token})
		}
		for _, form := range words {
			count++
			sentence.Rows = append(sentence.Rows, conllu.Row{ID: strconv.Itoa(count), Form: form})
		}
		text = strings.TrimLeftFunc(text, unicode.IsSpace)[len(token):]
		if text != "" && !unicode.IsSpace(first(text)) {
			sentence.Rows[at].Misc = "SpaceAfter=No"
		}
	}
	t.Relabel(&sentence)
	return sentence
}

// Relabel replaces the UPOS tags of a sentence's words and, if the tagger finds
// entities, their NER attributes. Everything else stays.
func (t *Tagger) Relabel(sentence *conllu.Sentence) {
	words := sentence.Words()
	forms := lists.Map(words, func(row *conllu.Row) string { return row.Form })
	var buffer [usualLength]slot
	for i, s := range t.label(buffer[:0], forms) {
		words[i].UPOS = t.Tags[s.tag]
		if t.findsEntities() {
			words[i].SetAttribute("NER", t.entityLabel(s.entity))
		}
	}
}

func (t *Tagger) entityLabel(label uint8) string {
	switch {
	case label == 0:
		return ""
	case label%2 == 1:
		return "B-" + t.entityType(label)
	}
	return "I-" + t.entityType(label)
}
