//go:build !purego

package word2vec

import "golang.org/x/sys/cpu"

func accelerated() (sets []kernels) {
	if cpu.X86.HasAVX512F {
		sets = append(sets, kernels{16, score512, update512, gather512, scatter512})
	}
	if cpu.X86.HasAVX2 && cpu.X86.HasFMA {
		sets = append(sets, kernels{8, score256, update256, gather256, scatter256})
	}
	return sets
}

func score512(m matrix, batch *batch, rate float32)
func update512(m matrix, batch *batch)
func gather512(m matrix, batch *batch)
func scatter512(m matrix, batch *batch)

func score256(m matrix, batch *batch, rate float32)
func update256(m matrix, batch *batch)
func gather256(m matrix, batch *batch)
func scatter256(m matrix, batch *batch)
