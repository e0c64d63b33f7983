package delimited

// UseHeader passes over the first row below any title, and takes these names for the columns in its place.
func (r *Reader) UseHeader(names []string) {
	r.header, r.width, r.needed, r.next = names, len(names), filled(names), r.titles+1
}
