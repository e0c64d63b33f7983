//go:build !purego

package embedding

import "golang.org/x/sys/cpu"

var hasTiles = cpu.X86.HasAVX2 && cpu.X86.HasFMA

// tile writes the products of tileQueries consecutive vectors with a panel's words, in rows of a width.
//
//go:noescape
func tile(rows *float32, width int, queries, panel *float32, dimensions int)
