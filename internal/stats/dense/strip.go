package dense

import "math/bits"

// WidestStrip is as many numbers as the processor's registers hold while a sparse row goes by.
const WidestStrip = 64

// StripWidth returns the width of the narrowest strip that holds so many numbers. A table is strips, one after another.
func StripWidth(numbers int) int {
	if numbers == 1 {
		return 1
	}
	return max(4, 1<<bits.Len(uint(numbers-1)))
}

// Gather adds some of a table's strips to one, each so many times.
func Gather(strip, table []float32, places []int32, times []float32) {
	times = times[:len(places)]
	if len(strip) == 1 {
		sum := strip[0]
		for k, place := range places {
			sum += times[k] * table[place]
		}
		strip[0] = sum
		return
	}
	done := gather(strip, table, places, times)
	for lane := 0; lane < len(strip) && done < len(places); lane += 4 {
		a, b, c, d := strip[lane], strip[lane+1], strip[lane+2], strip[lane+3]
		for k := done; k < len(places); k++ {
			four, each := table[int(places[k])*len(strip)+lane:][:4], times[k]
			a, b, c, d = a+each*four[0], b+each*four[1], c+each*four[2], d+each*four[3]
		}
		strip[lane], strip[lane+1], strip[lane+2], strip[lane+3] = a, b, c, d
	}
}

// Scatter adds a strip to some of a table's, so many times to each.
func Scatter(strip, table []float32, places []int32, times []float32) {
	times = times[:len(places)]
	if len(strip) == 1 {
		value := strip[0]
		for k, place := range places {
			table[place] += times[k] * value
		}
		return
	}
	done := scatter(strip, table, places, times)
	for lane := 0; lane < len(strip) && done < len(places); lane += 4 {
		a, b, c, d := strip[lane], strip[lane+1], strip[lane+2], strip[lane+3]
		for k := done; k < len(places); k++ {
			four, each := table[int(places[k])*len(strip)+lane:][:4], times[k]
			four[0], four[1], four[2], four[3] = four[0]+each*a, four[1]+each*b, four[2]+each*c, four[3]+each*d
		}
	}
}
