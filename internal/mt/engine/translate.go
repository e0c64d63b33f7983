package engine

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/isogloss/isogloss/internal/lists"
)

// requestBytes of text make one request, which is what an interruption can lose.
const requestBytes = 20_000

// Translation is the translation of one segment.
type Translation struct {
	Text string `json:"text"`
	// Notes name what may have been lost; see Explain.
	Notes []string `json:"notes"`
}

// Texts returns translations without their notes.
func Texts(translations []Translation) []string {
	return lists.Map(translations, func(translation Translation) string { return translation.Text })
}

// Explain words a note on a translation, or a reason for skipping a pair.
func Explain(note string) string {
	return cmp.Or(map[string]string{
		"split":              "a sentence was too long for the model and was translated in pieces",
		"unfinished":         "the model did not end its translation, which may repeat itself or lack its end",
		"unknown-characters": "a word has a character that the model does not know, and was copied",
		"pieces":             "the model did not keep a sentence's placeholders or markup, so the text between them was translated piece by piece",
		"empty":              "the model gave no translation for a sentence",
		"too-long":           "a side is longer than the model can read",
	}[note], note)
}

// Warnings counts the translations that bear each note.
func Warnings(translations []Translation) []string {
	counts := map[string]int{}
	for _, translation := range translations {
		for _, note := range translation.Notes {
			counts[note]++
		}
	}
	var warnings []string
	for _, note := range slices.Sorted(maps.Keys(counts)) {
		warnings = append(warnings, fmt.Sprintf("in %d of %d segments, %s", counts[note], len(translations), Explain(note)))
	}
	return warnings
}

// Translate returns one translation for each segment. It goes sentence by sentence, since
// models that were trained on sentences drop some of a paragraph's. Placeholders, markup, addresses
// and characters that the model lacks come through as they are. One beam is greedy search.
func (e *Engine) Translate(ctx context.Context, model Model, segments []string, beams int) ([]Translation, error) {
	split := lists.Map(segments, func(segment string) []string { return splitAroundPlaceholders(segment, model.Source) })
	known, err := e.translateSentences(ctx, model, slices.Concat(split...), beams)
	if err != nil {
		return nil, err
	}
	translations := make([]Translation, len(segments))
	for i, sentences := range split {
		translations[i] = join(sentences, known)
	}
	return translations, nil
}

// answer is what an engine makes of a text.
type answer struct {
	Translation
	// Unknown, in place of a translation, holds the characters that the model cannot read.
	Unknown string `json:"unknown"`
}

func (e *Engine) translateSentences(ctx context.Context, model Model, sentences []string, beams int) (map[string]Translation, error) {
	drafts := lists.Map(byLength(sentences), func(source string) *draft { return &draft{source: source} })
	known := map[string]Translation{}
	for len(drafts) > 0 {
		var questions []string
		for _, d := range drafts {
			questions = append(questions, d.ask()...)
		}
		// Given a bullet or a number, a model invents text.
		questions = slices.DeleteFunc(questions, func(question string) bool { return !hasLetter(question) })
		answers, err := e.translateTexts(ctx, model, byLength(questions), beams)
		if err != nil {
			return nil, err
		}
		drafts = slices.DeleteFunc(drafts, func(d *draft) (done bool) {
			known[d.source], done = d.read(answers)
			return done
		})
	}
	return known, nil
}

// byLength sorts texts and drops repeated ones.
func byLength(texts []string) []string {
	slices.SortFunc(texts, func(a, b string) int { return cmp.Or(len(a)-len(b), strings.Compare(a, b)) })
	return slices.Compact(texts)
}

func (e *Engine) translateTexts(ctx context.Context, model Model, sentences []string, beams int) (map[string]answer, error) {
	known, reported := map[string]answer{}, time.Now()
	for rest := sentences; len(rest) > 0; {
		n := 0
		for size := 0; n < len(rest) && size < requestBytes; n++ {
			size += len(rest[n])
		}
		translations, err := e.translateBatch(ctx, model, rest[:n], beams)
		if err != nil {
			return nil, err
		}
		for i, translation := range translations {
			known[rest[i]] = translation
		}
		if rest = rest[n:]; len(rest) > 0 && time.Since(reported) > time.Minute {
			fmt.Fprintf(e.Progress, "translated %d of %d sentences\n", len(known), len(sentences))
			reported = time.Now()
		}
	}
	return known, nil
}

func (e *Engine) translateBatch(ctx context.Context, model Model, texts []string, beams int) ([]answer, error) {
	request := map[string]any{"texts": texts, "beams": beams}
	return remember(e, model, request, func() ([]answer, error) {
		var reply struct{ Translations []answer }
		if err := e.ask(ctx, "translate", model, request, &reply); err != nil {
			return nil, err
		}
		if len(reply.Translations) != len(texts) {
			return nil, fmt.Errorf("the engine gave %d translations for %d sentences", len(reply.Translations), len(texts))
		}
		return reply.Translations, nil
	})
}

// join puts a segment's translation on one line, so that aligned files stay aligned.
func join(sentences []string, known map[string]Translation) Translation {
	var texts, notes []string
	for _, source := range sentences {
		translation := known[source]
		texts = append(texts, strings.FieldsFunc(translation.Text, breaksLine)...)
		notes = append(notes, translation.Notes...)
	}
	slices.Sort(notes)
	return Translation{strings.Join(texts, " "), slices.Compact(notes)}
}

func breaksLine(r rune) bool { return unicode.IsControl(r) || unicode.In(r, unicode.Zl, unicode.Zp) }
