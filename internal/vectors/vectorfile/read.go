package vectorfile

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"strconv"

	"github.com/isogloss/isogloss/internal/vectors/embedding"
)

// Limits, set above the largest vector files in common use.
const (
	MaxWords     = 20_000_000
	maxLineBytes = 256 << 10
	maxValues    = 1 << 30
)

const fastTextModel = "\xba\x16\x4f\x2f"

// reader gathers the vectors of one file.
type reader struct {
	in    *bufio.Reader
	keep  Keep
	space embedding.Space
	seen  map[string]bool
	// declared is the header's number of words, or 0 where there is no header.
	declared, words, line int
}

// Read reads uncompressed vectors and tells the format from the content. Errors begin with name.
func Read(content io.Reader, name string, keep Keep) (*embedding.Space, error) {
	r := &reader{in: bufio.NewReaderSize(content, maxLineBytes), keep: keep, seen: map[string]bool{}}
	if err := r.read(); err != nil {
		return nil, fmt.Errorf("%s:%d: %w", name, max(1, r.line), err)
	}
	return &r.space, nil
}

func (r *reader) read() error {
	if err := r.readHeader(); err != nil {
		return err
	}
	readAll := r.readText
	if r.declared > 0 && r.looksBinary() {
		readAll = r.readBinary
	}
	switch err := readAll(); {
	case err != nil:
		return err
	case r.words == 0 || r.keep == nil && len(r.space.Words) == 0:
		return errors.New("no word vectors: give a word2vec, fastText (.vec) or GloVe file")
	case r.declared > 0 && r.words != r.declared:
		return fmt.Errorf("the header promises %d words and the file has %d: fetch it again, or correct its first line", r.declared, r.words)
	}
	return nil
}

// readHeader takes the line "WORDS DIMENSIONS", which GloVe's files lack.
func (r *reader) readHeader() error {
	start, err := r.in.Peek(256)
	if err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	if bytes.HasPrefix(start, []byte(fastTextModel)) {
		return errors.New("this is a whole fastText model: give its .vec file")
	}
	line, _, _ := bytes.Cut(bytes.TrimLeft(start, "\ufeff\r\n "), []byte("\n"))
	fields := bytes.Fields(line)
	if len(fields) != 2 {
		return nil
	}
	words, wordsErr := strconv.Atoi(string(fields[0]))
	dimensions, dimensionsErr := strconv.Atoi(string(fields[1]))
	if wordsErr != nil || dimensionsErr != nil || words < 1 || words > MaxWords {
		return fmt.Errorf("expected the number of words (at most %d) and of dimensions, or a word and its vector, not %.40q", MaxWords, line)
	}
	r.declared = words
	if _, err := r.nextLine(); err != nil {
		return err
	}
	return r.setDimensions(dimensions)
}

func (r *reader) setDimensions(dimensions int) error {
	if dimensions < 2 || dimensions > embedding.MaxDimensions {
		return fmt.Errorf("%d dimensions: each line needs a word and 2 to %d numbers, with spaces between them", dimensions, embedding.MaxDimensions)
	}
	r.space.Dimensions = dimensions
	return nil
}

// add counts a word and, if it is wanted, lets fill write its vector.
func (r *reader) add(word string, fill func(vector []float32) error) error {
	if r.words++; r.words > MaxWords || len(r.space.Values) > maxValues {
		return fmt.Errorf("more than %d words or %d numbers: keep the most frequent words only", MaxWords, maxValues)
	}
	wanted := true
	if r.keep != nil {
		word, wanted = r.keep(word)
	}
	if !wanted || r.seen[word] {
		return nil
	}
	r.seen[word] = true
	r.space.Words = append(r.space.Words, word)
	r.space.Values = append(r.space.Values, make([]float32, r.space.Dimensions)...)
	vector := r.space.Vector(len(r.space.Words) - 1)
	if err := fill(vector); err != nil {
		return err
	}
	for _, value := range vector {
		if !(math.Abs(float64(value)) <= math.MaxFloat32) {
			return fmt.Errorf("the vector of %.40q holds %v: remove the word", word, value)
		}
	}
	return nil
}
