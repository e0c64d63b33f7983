package token

// Index numbers strings from 0, in the order in which it meets them. The zero value is empty.
type Index struct {
	// Strings holds the string of each number.
	Strings []string
	ids     map[string]int32
}

// ID returns a string's number, and gives it the next if it is new.
func (x *Index) ID(text string) int32 {
	id, known := x.ids[text]
	if !known {
		if x.ids == nil {
			x.ids = map[string]int32{}
		}
		id = int32(len(x.Strings))
		x.ids[text], x.Strings = id, append(x.Strings, text)
	}
	return id
}

// Find returns a string's number, if it has one.
func (x *Index) Find(text string) (id int32, known bool) {
	id, known = x.ids[text]
	return id, known
}
