//go:build !purego

package ridge

import (
	"golang.org/x/sys/cpu"

	"github.com/isogloss/isogloss/pkg/learn/matrix"
)

func gather(row *matrix.Row, cells []cell, start, out *cell) {
	if !cpu.X86.HasFMA {
		plainGather(row, cells, start, out)
		return
	}
	gather256(row.Columns, row.Values, cells, start, out)
}

func scatter(row *matrix.Row, cells []cell, factors *cell, scale float32) {
	if !cpu.X86.HasFMA {
		plainScatter(row, cells, factors, scale)
		return
	}
	scatter256(row.Columns, row.Values, cells, factors, scale)
}

//go:noescape
func gather256(columns []int32, values []float32, cells []cell, start, out *cell)

//go:noescape
func scatter256(columns []int32, values []float32, cells []cell, factors *cell, scale float32)
