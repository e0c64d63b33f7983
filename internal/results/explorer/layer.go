package explorer

import (
	"cmp"
	"encoding/binary"
	"math"
	"slices"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/isogloss/isogloss/internal/corpus/concordance"
	"github.com/isogloss/isogloss/internal/learn/ngram"
	"github.com/isogloss/isogloss/pkg/corpus"
	"github.com/isogloss/isogloss/pkg/text/token"
)

// boundary is the symbol between two passages, or of a word that is not counted. No n-gram crosses it.
const boundary = ngram.Gap

// piece is a word or a mark with the space before it, and the symbols that were counted there.
// Text is stored as a list of pieces, so that a word takes a byte or two whatever its symbols are.
type piece struct {
	text  int32
	items []string
	// spans are in bytes from the piece's start.
	spans [][2]int
}

// plain is a piece that has no symbol, or one. Most are, and most are what their text was the last time.
// This small record tells that without a look at the pieces, which lie far apart in memory.
type plain struct {
	// number is the piece's plus 1.
	number int32
	marked
}

// marked is where a piece's symbol starts, and where it ends plus 1. The item is empty if it is written as it was counted.
type marked struct {
	from, to uint16
	item     string
}

// encoder stores a layer.
type encoder struct {
	Layer
	texts  token.Index
	pieces []piece
	// byText lists the pieces that are written alike.
	byText [][]int32
	plain  []plain
	stream []int32
	// ends has the place in the stream at which each excerpt ends.
	ends []int
}

func newEncoder(layer Layer) *encoder { return &encoder{Layer: layer} }

func (e *encoder) addExcerpt(text corpus.Text, x excerpt) {
	between := concordance.Passage{Text: " "}
	if !e.Continuous {
		between.Add(boundary, 0, 0)
	}
	start := len(e.stream)
	for passage := range e.Read(concordance.Excerpt(text, x.from, x.to), x.first+x.from) {
		if len(e.stream) > start {
			e.addPassage(between)
		}
		e.addPassage(passage)
	}
	e.ends = append(e.ends, len(e.stream))
}

// addPassage cuts nowhere inside a symbol's span.
func (e *encoder) addPassage(p concordance.Passage) {
	for start, next := 0, 0; start < len(p.Text); {
		end, first := pieceEnd(p.Text, start), next
		for ; next < len(p.Items) && (p.Spans[next][0] < end || end == len(p.Text)); next++ {
			end = max(end, p.Spans[next][1])
		}
		e.add(p.Text, start, end, p.Items[first:next], p.Spans[first:next])
		start = end
	}
}

// pieceEnd passes a space, and then a run of letters or any one character.
func pieceEnd(text string, start int) int {
	if text[start] == ' ' {
		start++
	}
	for at, r := range text[start:] {
		if 'a' <= r && r <= 'z' || (unicode.IsLetter(r) || unicode.IsMark(r)) && !token.Unspaced(r) {
			continue
		}
		if at == 0 {
			_, at = utf8.DecodeRuneInString(text[start:])
		}
		return start + at
	}
	return len(text)
}

func (e *encoder) add(passage string, start, end int, items []string, spans [][2]int) {
	text := e.texts.Within(passage, start, end)
	if int(text) == len(e.byText) {
		e.byText, e.plain = append(e.byText, nil), append(e.plain, plain{})
	}
	if len(e.stream) == cap(e.stream) {
		e.stream = slices.Grow(e.stream, len(e.stream)) // append alone would copy it five times over
	}
	if len(items) > 1 || len(items) == 1 && (spans[0][0] < start || end-start >= math.MaxUint16) {
		e.stream = append(e.stream, e.number(text, items, spans, start))
		return
	}
	var mark marked
	if len(items) == 1 {
		mark.from, mark.to = uint16(spans[0][0]-start), uint16(spans[0][1]-start+1)
		if items[0] != passage[spans[0][0]:spans[0][1]] {
			mark.item = cmp.Or(items[0], " ") // no symbol is a space
		}
	}
	known := &e.plain[text]
	if known.number == 0 || known.marked != mark {
		*known = plain{e.number(text, items, spans, start) + 1, mark}
	}
	e.stream = append(e.stream, known.number-1)
}

// number returns a piece's number, and gives it the next if it is new.
func (e *encoder) number(text int32, items []string, spans [][2]int, start int) int32 {
	within := func(span [2]int) [2]int { return [2]int{max(0, span[0]-start), max(0, span[1]-start)} }
	same := func(known, span [2]int) bool { return known == within(span) }
	for _, id := range e.byText[text] {
		if p := &e.pieces[id]; slices.Equal(p.items, items) && slices.EqualFunc(p.spans, spans, same) {
			return id
		}
	}
	added := piece{text: text, items: slices.Clone(items)}
	for _, span := range spans {
		added.spans = append(added.spans, within(span))
	}
	id := int32(len(e.pieces))
	e.byText[text], e.pieces = append(e.byText[text], id), append(e.pieces, added)
	return id
}

// element numbers the pieces by frequency, and writes the stream as varints.
func (e *encoder) element(class string) (string, error) {
	var stored struct {
		Symbols, Pieces []string
		// Marks has, for each piece, its number of symbols and then each one's number, start and end.
		Marks []int
		Ends  []int
	}
	order := make([]int, len(e.pieces))
	for id := range order {
		order[id] = id
	}
	counts := make([]int32, len(e.pieces))
	for _, id := range e.stream {
		counts[id]++
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Or(int(counts[b]-counts[a]), a-b) })
	var symbols token.Index
	symbols.ID(boundary)
	ranks := make([]uint32, len(order))
	for rank, id := range order {
		p := e.pieces[id]
		text := e.texts.Strings[p.text]
		ranks[id] = uint32(rank)
		stored.Pieces, stored.Marks = append(stored.Pieces, token.Unmarked(text)), append(stored.Marks, len(p.items))
		for i, span := range p.spans {
			stored.Marks = append(stored.Marks, int(symbols.ID(p.items[i])), scriptLength(text[:span[0]]), scriptLength(text[:span[1]]))
		}
	}
	stored.Symbols, stored.Ends = symbols.Strings, e.ends
	stream := make([]byte, 0, 2*len(e.stream))
	for _, id := range e.stream {
		stream = binary.AppendUvarint(stream, uint64(ranks[id]))
	}
	return element(class, stored, stream)
}

// scriptLength is the length that JavaScript gives a text as it is shown.
func scriptLength(text string) (length int) {
	for _, r := range token.Unmarked(text) {
		length += utf16.RuneLen(r)
	}
	return length
}
