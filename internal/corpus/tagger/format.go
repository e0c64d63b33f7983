package tagger

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/bits"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/internal/file/packed"
)

// A stored tagger is the line "isogloss tagger VERSION" and a gzip stream. That holds
// the header as a line of JSON, then the classifiers for tags and for entities. Each is
// its number of features and, in order of their keys, each feature's distance from the
// last key, its number of weights, and their labels and values: all as varints.
// Format 1 lacks the last template for tags, keeps single quotation marks as they are, and
// does not tell pronouns apart in shortcuts.
const (
	signature     = "isogloss tagger "
	formatVersion = 2
	// Both limits are over twenty times the size of a built-in tagger.
	maxStoredBytes    = 128 << 20
	maxStoredFeatures = 8 << 20
)

// Write stores the tagger. The same tagger gives the same bytes.
func (t *Tagger) Write(w io.Writer) error {
	body, err := json.Marshal(t.header)
	if err != nil {
		return err
	}
	body = t.entities.appendTo(t.tags.appendTo(append(body, '\n')))
	if _, err := fmt.Fprintf(w, "%s%d\n", signature, t.format); err != nil {
		return err
	}
	stream := gzip.NewWriter(w)
	_, err = stream.Write(body)
	return errors.Join(err, stream.Close())
}

func (c *classifier) appendTo(body []byte) []byte {
	body = binary.AppendVarint(body, int64(len(c.blocks[0])-1))
	previous := uint32(0)
	for _, cell := range c.rows.cells {
		if cell.value == 0 {
			continue
		}
		key, weights := cell.key, c.weights(cell.value)
		body = binary.AppendVarint(binary.AppendVarint(body, int64(key-previous)), int64(len(weights)))
		for _, w := range weights {
			body = binary.AppendVarint(binary.AppendVarint(body, int64(w.label)), int64(w.value))
		}
		previous = key
	}
	return body
}

// Read loads a tagger that [Tagger.Write] stored.
func Read(r io.Reader) (*Tagger, error) {
	stored := bufio.NewReader(r)
	var version int
	line, _ := stored.ReadSlice('\n')
	if _, err := fmt.Sscanf(string(line), signature+"%d\n", &version); err != nil {
		return nil, errors.New("this is not a tagger; make one with isogloss train-tagger")
	}
	if version < 1 || version > formatVersion {
		return nil, fmt.Errorf("the tagger has format %d and this release reads up to format %d; update isogloss", version, formatVersion)
	}
	body, err := packed.Limit{Free: maxStoredBytes, Most: maxStoredBytes, Ratio: 1}.ReadAll(stored)
	var t *Tagger
	if err == nil {
		t, err = decode(body)
	}
	if err != nil {
		return nil, fmt.Errorf("the tagger is damaged (%w); copy or train it again", err)
	}
	t.format = version
	return t, nil
}

func decode(body []byte) (*Tagger, error) {
	t := &Tagger{format: formatVersion}
	head, weights, _ := bytes.Cut(body, []byte("\n"))
	if err := json.Unmarshal(head, &t.header); err != nil {
		return nil, err
	}
	if !t.isConsistent() {
		return nil, errors.New("its tables disagree")
	}
	numbers := varints{rest: weights}
	t.tags, t.entities = numbers.classifier(len(t.Tags)), numbers.classifier(t.entityLabels())
	if numbers.failed || len(numbers.rest) > 0 {
		return nil, errors.New("its weights are out of range")
	}
	t.Tokenizer.straighten()
	t.indexWords()
	t.settleWords()
	t.indexShortcuts()
	return t, nil
}

func (h *header) isConsistent() bool {
	ok := len(h.Tags) > 0 && len(h.Tags) <= maxTags && len(h.EntityTypes) <= maxEntityTypes
	for _, known := range h.Lexicon {
		ok = ok && bits.Len64(known.Tags) <= len(h.Tags) && (known.Tags != 0 || !known.Certain)
	}
	for _, tag := range h.TagShortcuts {
		ok = ok && int(tag) < len(h.Tags)
	}
	for _, entity := range h.EntityShortcuts {
		ok = ok && int(entity) < h.entityLabels()
	}
	for chunk, parts := range h.Tokenizer.Exceptions {
		ok = ok && strings.Join(parts, "") == chunk && !slices.Contains(parts, "")
	}
	for _, words := range h.Tokenizer.Contractions {
		ok = ok && len(words) > 1 && !slices.Contains(words, "")
	}
	return ok
}

// varints reads numbers. After a bad one it stays failed and returns the lowest allowed.
type varints struct {
	rest   []byte
	failed bool
}

func (v *varints) next(low, high int64) int64 {
	value, size := binary.Varint(v.rest)
	if v.failed = v.failed || size <= 0 || value < low || value > high; v.failed {
		return low
	}
	v.rest = v.rest[size:]
	return value
}

func (v *varints) classifier(labels int) *classifier {
	count := int(v.next(0, int64(min(maxStoredFeatures, len(v.rest)/4))))
	c := newClassifier(labels, count)
	var key int64
	var weights []weight
	for i := 0; i < count && !v.failed; i++ {
		key += v.next(1, 1<<32-1-key)
		weights = weights[:0]
		label := int64(-1)
		for range v.next(1, int64(labels)) {
			label = v.next(label+1, int64(labels-1))
			weights = append(weights, weight{uint8(label), int16(v.next(-maxWeight, maxWeight))})
		}
		if !v.failed {
			c.add(uint32(key), weights)
		}
	}
	return c
}
