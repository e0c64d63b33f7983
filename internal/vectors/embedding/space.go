// Package embedding holds word vectors, finds their nearest neighbours, and
// maps one vector space onto another.
package embedding

import (
	"math"
	"slices"
)

// MaxDimensions is the longest vector that is trained or read.
const MaxDimensions = 4096

// Space gives each of its words a vector.
type Space struct {
	Words []string
	// Counts says how often each word occurred. It is nil for vectors read from a file.
	Counts     []int
	Dimensions int
	// Values holds the vectors one after another, in the order of Words.
	Values []float32
}

// Vector returns the vector of the i-th word. It shares the space's memory.
func (s *Space) Vector(i int) []float32 {
	return s.Values[i*s.Dimensions : (i+1)*s.Dimensions : (i+1)*s.Dimensions]
}

// Index maps each word to its position.
func (s *Space) Index() map[string]int {
	index := make(map[string]int, len(s.Words))
	for i, word := range s.Words {
		index[word] = i
	}
	return index
}

// Select returns a space of the words at the given positions.
func (s *Space) Select(positions []int) *Space {
	selected := &Space{Dimensions: s.Dimensions, Values: make([]float32, 0, len(positions)*s.Dimensions)}
	for _, i := range positions {
		selected.Words = append(selected.Words, s.Words[i])
		selected.Values = append(selected.Values, s.Vector(i)...)
		if s.Counts != nil {
			selected.Counts = append(selected.Counts, s.Counts[i])
		}
	}
	return selected
}

// First returns the space of the first n words, or of all if there are fewer. It shares the space's memory.
func (s *Space) First(n int) *Space {
	n = min(n, len(s.Words))
	return &Space{Words: s.Words[:n], Counts: s.Counts[:min(n, len(s.Counts))], Dimensions: s.Dimensions, Values: s.Values[:n*s.Dimensions]}
}

// Unit returns the space with every vector at length 1. A zero vector stays zero.
func (s *Space) Unit() *Space {
	unit := s.withValues(slices.Clone(s.Values))
	for i := range unit.Words {
		vector := unit.Vector(i)
		var squares float64
		for _, value := range vector {
			squares += float64(value) * float64(value)
		}
		if squares == 0 {
			continue
		}
		scale := 1 / math.Sqrt(squares)
		for d, value := range vector {
			vector[d] = float32(float64(value) * scale)
		}
	}
	return unit
}

// CentredOn returns the space with its origin at the mean of the vectors at the given positions.
func (s *Space) CentredOn(positions []int) *Space {
	mean := make([]float64, s.Dimensions)
	for _, i := range positions {
		for d, value := range s.Vector(i) {
			mean[d] += float64(value) / float64(len(positions))
		}
	}
	centred := s.withValues(slices.Clone(s.Values))
	for i := range centred.Words {
		vector := centred.Vector(i)
		for d := range vector {
			vector[d] -= float32(mean[d])
		}
	}
	return centred
}

func (s *Space) withValues(values []float32) *Space {
	return &Space{Words: s.Words, Counts: s.Counts, Dimensions: s.Dimensions, Values: values}
}
