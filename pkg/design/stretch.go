package design

import "slices"

// Stretch returns the words of some sentences between two places as a document. Starts has the place of
// each sentence, and then the end.
func Stretch(sentences []int32, starts []int, from, to int) Document {
	if from == 0 && to == starts[len(sentences)] {
		return Document{Sentences: sentences}
	}
	first, _ := slices.BinarySearch(starts, from+1)
	end, _ := slices.BinarySearch(starts, to)
	first--
	share := func(place int) float64 { // a little more, since the symbols' places are rounded down
		return min(1, (float64(place-starts[first])+0.01)/float64(starts[end]-starts[first]))
	}
	return Document{Sentences: sentences[first:end], From: share(from), To: share(to)}
}

// Pieces cuts a document of whole sentences into pieces of equally many words. Tokens has the length
// of each sentence, and count says how many pieces so many words make.
func Pieces(whole Document, tokens []int, count func(words int) int) []Document {
	starts := make([]int, len(whole.Sentences)+1)
	for i, sentence := range whole.Sentences {
		starts[i+1] = starts[i] + tokens[sentence]
	}
	words := starts[len(whole.Sentences)]
	pieces := make([]Document, max(1, min(words, count(words))))
	for i := range pieces {
		pieces[i] = Stretch(whole.Sentences, starts, i*words/len(pieces), (i+1)*words/len(pieces))
	}
	return pieces
}

// UnitOf names the unit of one of the corpus's compared texts.
func (d *Design) UnitOf(text int) string { return d.texts[text].unit }
