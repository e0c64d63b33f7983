//go:build !purego

package word2vec

import "golang.org/x/sys/cpu"

func accelerated() (sets []kernels) {
	if cpu.X86.HasAVX512F {
		sets = append(sets, kernels{score512, update512, gather512, scatter512})
	}
	if cpu.X86.HasAVX2 && cpu.X86.HasFMA {
		sets = append(sets, kernels{score256, update256, gather256, scatter256})
	}
	return sets
}

func score512(m matrix, steps []step, rate float32)
func update512(m matrix, steps []step)
func gather512(m matrix, to uint32, rows []uint32)
func scatter512(m matrix, from uint32, rows []uint32)

func score256(m matrix, steps []step, rate float32)
func update256(m matrix, steps []step)
func gather256(m matrix, to uint32, rows []uint32)
func scatter256(m matrix, from uint32, rows []uint32)
