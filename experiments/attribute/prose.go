package attribute

import (
	"context"
	"slices"

	"github.com/isogloss/isogloss/internal/learn/ngram"
	"github.com/isogloss/isogloss/pkg/corpus"
	"github.com/isogloss/isogloss/pkg/design"
)

// prose is some sentences in their order, measured in words.
type prose struct {
	sentences []int32
	// starts has the place of each sentence in words, and then the end.
	starts []int
	words  []int32
}

// document returns the stretch between two places.
func (p prose) document(from, to int) design.Document {
	return design.Stretch(p.sentences, p.starts, from, to)
}

// unit is the known texts of one class that are not independent of each other.
type unit struct {
	prose
	class, fold int
	// name is shared by the stretches of one text.
	name string
}

// dataset is the words of the known texts and of those in question.
type dataset struct {
	layout *design.Layout
	units  []unit
	asked  []prose
	// classes holds the candidates that have texts to train on.
	classes []string
	outside []span
	// copyNotes says, for a text in question, what became of a known text that copies it.
	copyNotes map[int]string
	base      *design.Design
	language  language
	// sentences has the words of each sentence.
	sentences ngram.Text
	// longest is the number of words in the longest training document, and mean that in the average one.
	longest, mean int
}

// datasetKey is all that the datasets of one corpus's attributions differ in.
type datasetKey struct {
	base     *design.Design
	sampling string
}

// open returns the dataset, with a layout and a language that the caller may change.
func (a *attribution) open(ctx context.Context) (*dataset, error) {
	base, err := a.Family.Design(ctx, design.Class)
	if err != nil {
		return nil, err
	}
	shared, err := a.datasets.Get(datasetKey{base, a.Design.Sampling}, func() (*dataset, error) { return a.load(ctx, base) })
	if err != nil {
		return nil, err
	}
	d, layout := *shared, *shared.layout
	d.layout, d.language.limits = &layout, map[int]float64{}
	return &d, nil
}

func (a *attribution) load(ctx context.Context, base *design.Design) (d *dataset, err error) {
	d = &dataset{base: base, classes: a.Classes, copyNotes: map[int]string{}}
	if d.layout, err = base.Arrange(a.Design, a.Seed); err != nil {
		return nil, err
	}
	d.layout.Documents = slices.DeleteFunc(d.layout.Documents, func(each design.Document) bool { return !slices.Contains(a.Classes, each.Label) })
	texts, err := a.Words.Corpus.Load(ctx)
	if err != nil {
		return nil, err
	}
	if d.sentences, err = a.Words.Sentences(ctx); err != nil {
		return nil, err
	}
	spans := spansOf(texts.Compared())
	spans, asked := spans[:len(spans)-len(a.Texts)], spans[len(spans)-len(a.Texts):]
	known := spans[:len(spans)-a.Outside]
	d.outside = spans[len(known):]
	for _, text := range asked {
		d.asked = append(d.asked, readProse(text.sentences, d.sentences))
	}
	if err := d.leaveOutCopies(a, known, asked); err != nil {
		return nil, err
	}
	d.gatherUnits(d.classes)
	d.language = newLanguage(d.units, d.sentences.Symbols)
	return d, nil
}

// span is a text with the numbers of its sentences.
type span struct {
	*corpus.Text
	sentences []int32
}

func spansOf(texts []corpus.Text) []span {
	numbers := make([]int32, 0, len(texts))
	spans := make([]span, len(texts))
	for i := range texts {
		first := len(numbers)
		for range texts[i].Sentences {
			numbers = append(numbers, int32(len(numbers)))
		}
		spans[i] = span{&texts[i], slices.Clip(numbers[first:])}
	}
	return spans
}

func readProse(sentences []int32, words ngram.Text) prose {
	p := prose{sentences: sentences, starts: make([]int, len(sentences)+1)}
	for i, sentence := range sentences {
		p.starts[i+1] = p.starts[i] + len(words.Documents[sentence])
	}
	if len(sentences) == 1 {
		p.words = words.Documents[sentences[0]]
		return p
	}
	p.words = make([]int32, 0, p.starts[len(sentences)])
	for _, sentence := range sentences {
		p.words = append(p.words, words.Documents[sentence]...)
	}
	return p
}

func (d *dataset) gatherUnits(classes []string) {
	type key struct {
		label, unit string
		fold        int
	}
	at, total, words := make(map[key]int, len(d.layout.Documents)), 0, d.sentences
	d.units, d.longest = make([]unit, 0, len(d.layout.Documents)), 0
	for i := range d.layout.Documents {
		each := &d.layout.Documents[i]
		k := key{each.Label, each.Unit, each.Fold}
		number, met := at[k]
		if !met {
			number = len(d.units)
			at[k], d.units = number, append(d.units, unit{class: slices.Index(classes, each.Label), fold: each.Fold, name: each.Unit})
		}
		u, length := &d.units[number], 0
		for _, sentence := range each.Sentences {
			length += len(words.Documents[sentence])
		}
		u.sentences, total, d.longest = append(u.sentences, each.Sentences...), total+length, max(d.longest, length)
	}
	for i, u := range d.units {
		d.units[i].prose = readProse(u.sentences, words)
	}
	d.mean = total / max(1, len(d.layout.Documents))
}

// stretchFolds makes each fold one stretch of every class, for want of other texts to hold out.
func (d *dataset) stretchFolds(classes []string) {
	byClass := map[string][]design.Document{}
	for _, each := range d.layout.Documents {
		byClass[each.Label] = append(byClass[each.Label], each)
	}
	d.layout.Documents = nil
	for _, label := range classes {
		var documents []design.Document
		parts := (calibrationFolds-1)/max(1, len(byClass[label])) + 1
		for _, whole := range byClass[label] {
			for i, n := 0, len(whole.Sentences); i < min(parts, n); i++ {
				part := whole
				part.Sentences = whole.Sentences[i*n/min(parts, n) : (i+1)*n/min(parts, n)]
				documents = append(documents, part)
			}
		}
		for i := range documents {
			documents[i].Fold = i * calibrationFolds / len(documents)
		}
		d.layout.Documents = append(d.layout.Documents, documents...)
	}
	d.gatherUnits(classes)
}
