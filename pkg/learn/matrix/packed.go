package matrix

import (
	"slices"
	"sync"

	"github.com/tphakala/simd/f32"
)

// packed holds sparse rows in fours of about one length, value by value. On short rows a
// pass so loses no time to guessing where each ends, and adds up four sums at once.
type packed struct {
	order []int32
	// lengths says how many cells each four takes.
	lengths []int32
	cells   []fourCells
}

// sparePacked holds what earlier fits packed. Memory that is new costs more than filling it does.
var sparePacked = sync.Pool{New: func() any { return new(packed) }}

// fourCells holds a value of each of four rows. A row that has ended has zeros.
type fourCells struct {
	columns [4]int32
	values  [4]float32
}

// pack sorts rows only within stretches, which stay in the cache while they are filled.
func pack(m *Matrix) *packed {
	const stretch = 1024
	p := sparePacked.Get().(*packed)
	p.order, p.lengths, p.cells = resized(p.order, len(m.Rows)), p.lengths[:0], resized(p.cells, m.Filled()/4)[:0]
	places := make([]int, stretch) // each row's first cell times 4, plus its lane
	for from := 0; from < len(m.Rows); from += stretch {
		rows, end := m.Rows[from:min(from+stretch, len(m.Rows))], len(p.cells)
		for four := range slices.Chunk(sortByLength(p.order[from:], rows), 4) {
			length := 0
			for lane, i := range four {
				length, places[i], four[lane] = max(length, len(rows[i].Columns)), 4*end+lane, i+int32(from)
			}
			p.lengths, end = append(p.lengths, int32(length)), end+length
		}
		p.cells = append(p.cells, make([]fourCells, end-len(p.cells))...)
		for i := range rows {
			rows[i].spread(p.cells[places[i]/4:], places[i]%4)
		}
	}
	return p
}

func (r *Row) spread(cells []fourCells, lane int) {
	cells, values := cells[:len(r.Columns)], r.Values[:len(r.Columns)]
	for k, column := range r.Columns {
		cells[k].columns[lane&3], cells[k].values[lane&3] = column, values[k]
	}
}

// sortByLength lists some rows by a counting sort, in which the longest all count as equal.
func sortByLength(order []int32, rows []Row) []int32 {
	const longest = 1023
	var starts [longest + 2]int32
	for i := range rows {
		starts[min(len(rows[i].Columns), longest)+1]++
	}
	for length := range longest {
		starts[length+1] += starts[length]
	}
	for i := range rows {
		start := &starts[min(len(rows[i].Columns), longest)]
		order[*start] = int32(i)
		*start++
	}
	return order[:len(rows)]
}

// pass takes each step for a batch of rows, so that none waits for the step before.
func (p *packed) pass(out, in []float32, shift float32, factors rowFactors) (total float64) {
	const fours = 32
	times, rest := make([]float32, 4*fours), p.cells
	for from := 0; from < len(p.lengths); from += fours {
		batch, cells, rows := p.lengths[from:min(from+fours, len(p.lengths))], rest, min(len(times), len(p.order)-4*from)
		for at, length := range batch {
			a, b, c, d := dotFour(rest[:length], in)
			t := times[4*at:][:4]
			t[0], t[1], t[2], t[3] = shift+a, shift+b, shift+c, shift+d
			rest = rest[length:]
		}
		factors(4*from, times[:rows])
		total += float64(f32.Sum(times[:rows]))
		for at, length := range batch {
			t := times[4*at:][:4]
			addFour(cells[:length], out, t[0], t[1], t[2], t[3])
			cells = cells[length:]
		}
	}
	return total
}

func dotFour(cells []fourCells, vector []float32) (a, b, c, d float32) {
	for k := range cells {
		cell := &cells[k]
		a += cell.values[0] * vector[cell.columns[0]]
		b += cell.values[1] * vector[cell.columns[1]]
		c += cell.values[2] * vector[cell.columns[2]]
		d += cell.values[3] * vector[cell.columns[3]]
	}
	return a, b, c, d
}

func addFour(cells []fourCells, vector []float32, a, b, c, d float32) {
	for k := range cells {
		cell := &cells[k]
		p, q, r, s := &vector[cell.columns[0]], &vector[cell.columns[1]], &vector[cell.columns[2]], &vector[cell.columns[3]]
		*p += a * cell.values[0]
		*q += b * cell.values[1]
		*r += c * cell.values[2]
		*s += d * cell.values[3]
	}
}
