package ngram

// slots numbers keys from 0 in the order that they are met. Tags and characters have few
// enough keys for an array, which is several times as fast as a map.
type slots struct {
	array []int32 // holds the slot plus 1
	table map[int]int32
	used  int32
}

func newSlots(keys int) *slots {
	const largestArray = 1 << 23
	if keys <= largestArray {
		return &slots{array: make([]int32, keys)}
	}
	return &slots{table: map[int]int32{}}
}

func (s *slots) of(key int) int32 {
	if s.table != nil {
		return s.fromTable(key)
	}
	if s.array[key] == 0 {
		s.used++
		s.array[key] = s.used
	}
	return s.array[key] - 1
}

func (s *slots) fromTable(key int) int32 {
	slot, met := s.table[key]
	if !met {
		slot = int32(len(s.table))
		s.table[key] = slot
	}
	return slot
}
