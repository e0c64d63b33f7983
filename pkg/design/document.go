package design

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/isogloss/isogloss/pkg/corpus"
	"github.com/isogloss/isogloss/pkg/stats/seed"
)

// DocumentSettings say how documents are made. The zero value keeps each text as one document.
type DocumentSettings struct {
	// Tokens or Sentences, not both, is the size to aim at.
	Tokens    int `yaml:"tokens,omitempty"`
	Sentences int `yaml:"sentences,omitempty"`
	// Shuffle puts sentences in random order before they are cut.
	Shuffle bool `yaml:"shuffle,omitempty"`
}

// Size returns the size to aim at, or 0 where texts are not cut.
func (s DocumentSettings) Size() int { return s.Tokens + s.Sentences }

// Document is some sentences of one class and one fold.
type Document struct {
	ID, Label string
	// Value is nil unless the target is numeric.
	Value *corpus.Value
	// Stratum joins the levels of the covariates.
	Stratum string
	// Unit names what the document is not independent of: its group, its text or itself.
	Unit string
	Fold int
	// Pooled marks a document that this seed alone put together, of several units.
	Pooled bool
	// version tells apart what a class has of the same pairs, which no document should hold twice.
	version   int32
	partial   *partial
	Sentences []int32
	// Words is its length, where that is known.
	Words int
	// From and To, unless To is 0, are the shares of its symbols between which it is read.
	From, To float64
}

// Cutter cuts passages, which it takes as documents of any size.
type Cutter struct {
	DocumentSettings
	// Tokens gives the length of each sentence. Only cutting by tokens needs it.
	Tokens []int
	Seed   int64
	// paired means that the passages are versions of pairs.
	paired bool
}

// Loss counts what cutting left over.
type Loss struct{ Dropped, Of, Overlong int }

// Cut joins each unit's passages of a class and cuts them at sentence ends. Units too
// short for that are pooled within their class and fold. An end of less than half a
// document is dropped.
func (c Cutter) Cut(passages []Document) (documents []Document, loss Loss) {
	// Shuffling a unit of one document would change nothing.
	enough := c.Size()
	if c.Shuffle {
		enough *= 2
	}
	if c.paired {
		passages, enough = c.bundle(passages), 0
	}
	var runs, short []Document
	for _, unit := range join(passages) {
		if c.size(unit.Sentences) >= enough {
			runs = append(runs, unit)
		} else {
			unit.Unit, unit.Pooled = "", true
			short = append(short, unit)
		}
	}
	numbers := map[string]int{}
	for _, run := range append(runs, join(short)...) {
		stem, nameless := c.stem(run), run.Unit == ""
		for _, sentences := range c.pieces(run.Sentences, seed.Stream(c.Seed, "shuffle", stem, fmt.Sprint(run.Fold)), &loss) {
			numbers[stem]++
			run.ID, run.Sentences = fmt.Sprintf("%s#%d", stem, numbers[stem]), sentences
			if run.Words = c.words(sentences); nameless {
				run.Unit = run.ID
			}
			documents = append(documents, run)
		}
	}
	return documents, loss
}

// bundle makes one unit of as many short ones of a fold as fill a document. So each class gets
// documents of the same pairs, and those can be compared with each other.
func (c Cutter) bundle(passages []Document) []Document {
	type extent struct{ size, versions int }
	extents := map[string]extent{}
	for _, version := range join(passages) {
		e := extents[version.Unit]
		extents[version.Unit] = extent{e.size + c.size(version.Sentences), e.versions + 1}
	}
	type bundle struct {
		name string
		size float64
	}
	open, names, made := map[[3]any]bundle{}, map[string]string{}, 0
	for i := range passages {
		p := &passages[i]
		size := float64(extents[p.Unit].size) / float64(extents[p.Unit].versions)
		if size >= float64(c.Size()) {
			continue
		}
		if place := [3]any{p.Fold, p.Stratum, p.partial}; names[p.Unit] == "" {
			b := open[place]
			if b.name == "" || b.size >= float64(c.Size()) {
				made++
				b = bundle{name: fmt.Sprintf("pairs %d/seed %d", made, c.Seed)}
			}
			names[p.Unit], open[place] = b.name, bundle{b.name, b.size + size}
		}
		p.Unit, p.Pooled = names[p.Unit], true
	}
	return passages
}

// stem starts the IDs of a run's documents. It has the seed wherever their content follows it.
func (c Cutter) stem(run Document) string {
	stem := run.Label + "/" + run.Unit
	if run.Unit == "" {
		stem += "pool"
	}
	if run.Unit == "" || c.Shuffle {
		stem += fmt.Sprintf("/seed %d", c.Seed)
	}
	return stem
}

// join merges the passages that share target, unit, stratum, version, classes of their pairs and fold, in the order of their first.
func join(passages []Document) []Document {
	type key struct {
		label, unit, stratum string
		version              int32
		partial              *partial
		value                *corpus.Value
		fold                 int
	}
	var joined []Document
	at := map[key]int{}
	for _, passage := range passages {
		k := key{passage.Label, passage.Unit, passage.Stratum, passage.version, passage.partial, passage.Value, passage.Fold}
		if i, met := at[k]; met {
			joined[i].Sentences = append(joined[i].Sentences, passage.Sentences...)
			continue
		}
		at[k], passage.Sentences = len(joined), slices.Clone(passage.Sentences)
		joined = append(joined, passage)
	}
	return joined
}

func (c Cutter) size(sentences []int32) int {
	if c.DocumentSettings.Tokens == 0 {
		return len(sentences)
	}
	return c.words(sentences)
}

func (c Cutter) words(sentences []int32) (words int) {
	if c.Tokens == nil {
		return 0
	}
	for _, sentence := range sentences {
		words += c.Tokens[sentence]
	}
	return words
}

// pieces ends each document at the sentence end that is nearest to the size.
func (c Cutter) pieces(sentences []int32, random *rand.Rand, loss *Loss) (pieces [][]int32) {
	if c.Shuffle {
		sentences = seed.Shuffled(random, sentences)
	}
	start, size := 0, 0
	for i := range sentences {
		next := c.size(sentences[i : i+1])
		if 2*size >= c.Size() && 2*size+next > 2*c.Size() {
			pieces, start, size = append(pieces, sentences[start:i:i]), i, 0
		}
		if next > 2*c.Size() {
			loss.Overlong++
		}
		size, loss.Of = size+next, loss.Of+next
	}
	if 2*size >= c.Size() {
		return append(pieces, sentences[start:])
	}
	loss.Dropped += size
	return pieces
}
