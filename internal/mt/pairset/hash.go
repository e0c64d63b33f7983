package pairset

import (
	"crypto/sha256"
	"encoding/binary"
	"math/bits"
	"unicode"
	"unicode/utf8"

	"github.com/isogloss/isogloss/internal/text/register"
)

// hasher gives seeded hashes that are the same on every machine.
type hasher struct {
	seed   int64
	buffer []byte
}

// wording hashes a sentence's letters and digits, so that "Go." and "go!" are one sentence.
func (h *hasher) wording(sentence string) uint64 {
	h.start()
	letters := h.buffer
	for _, r := range register.Composed(sentence) {
		switch {
		case 'a' <= r && r <= 'z':
			letters = append(letters, byte(r))
		case r != ' ' && (unicode.IsLetter(r) || unicode.IsNumber(r) || r >= utf8.RuneSelf && unicode.IsMark(r)):
			letters = utf8.AppendRune(letters, unicode.ToLower(r))
		}
	}
	h.buffer = letters
	return h.sum()
}

func (h *hasher) exact(source, target string) uint64 {
	h.start()
	h.buffer = append(append(append(h.buffer, register.Composed(source)...), '\t'), register.Composed(target)...)
	return h.sum()
}

func (h *hasher) start() { h.buffer = binary.LittleEndian.AppendUint64(h.buffer[:0], uint64(h.seed)) }

func (h *hasher) sum() uint64 {
	sum := sha256.Sum256(h.buffer)
	return binary.LittleEndian.Uint64(sum[:])
}

// hashTable maps hashes to parts in about 11 bytes each, a third of what a Go map takes.
// It keeps 62 bits of a hash: among 33 million, two collide with a chance of 1 in 8,000.
// Shards grow one at a time, so that growing never holds the whole table twice.
type hashTable struct{ shards [256]shard }

// shard probes linearly. A slot is a hash with its part plus one in the two lowest bits.
type shard struct {
	slots []uint64
	used  int
}

const partBits = 3

func (t *hashTable) has(hash uint64) bool {
	s := &t.shards[uint8(hash>>2)]
	return s.used > 0 && *s.slot(hash) != 0
}

// add stores a hash unless it is there, and returns the part that it has.
func (t *hashTable) add(hash uint64, part Part) (stored Part, seen bool) {
	s := &t.shards[uint8(hash>>2)]
	if 5*s.used >= 4*len(s.slots) {
		s.grow()
	}
	slot := s.slot(hash)
	if seen = *slot != 0; !seen {
		*slot = hash&^partBits | uint64(part+1)
		s.used++
	}
	return Part(*slot&partBits - 1), seen
}

func (s *shard) slot(hash uint64) *uint64 {
	hash &^= partBits
	// The shard comes from low bits and the place from high ones, so that the two are independent.
	for i, _ := bits.Mul64(hash, uint64(len(s.slots))); ; i++ {
		if i == uint64(len(s.slots)) {
			i = 0
		}
		if slot := &s.slots[i]; *slot == 0 || *slot&^partBits == hash {
			return slot
		}
	}
}

func (s *shard) grow() {
	old := s.slots
	s.slots = make([]uint64, len(old)+len(old)/4+16)
	for _, entry := range old {
		if entry != 0 {
			*s.slot(entry) = entry
		}
	}
}
