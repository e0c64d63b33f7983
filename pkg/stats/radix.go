package stats

// SortByUpper orders entries by their upper 32 bits, and keeps ties in their order. On very many it
// is several times as fast as comparing them. It uses up its argument.
func SortByUpper(entries []uint64) []uint64 {
	const digit = 11
	sorted := make([]uint64, len(entries))
	for shift := 32; shift < 64; shift += digit {
		var starts [1<<digit + 1]int
		for _, entry := range entries {
			starts[entry>>shift%(1<<digit)+1]++
		}
		for i := range 1 << digit {
			starts[i+1] += starts[i]
		}
		for _, entry := range entries {
			start := &starts[entry>>shift%(1<<digit)]
			sorted[*start] = entry
			*start++
		}
		entries, sorted = sorted, entries
	}
	return entries
}
