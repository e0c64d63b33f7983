//go:build !purego

package word2vec

import "golang.org/x/sys/cpu"

func accelerated() []kernels {
	if cpu.X86.HasAVX2 && cpu.X86.HasFMA {
		return []kernels{{8, score256, update256, gather256, scatter256}}
	}
	return nil
}

func score256(m matrix, batch *batch, rate float32)
func update256(m matrix, batch *batch)
func gather256(m matrix, batch *batch)
func scatter256(m matrix, batch *batch)
