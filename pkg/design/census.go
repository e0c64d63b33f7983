package design

// Units names the unit of each of the corpus's compared texts.
func (d *Design) Units() []string {
	units := make([]string, len(d.texts))
	for i := range d.texts {
		units[i] = d.texts[i].unit
	}
	return units
}

// Census counts the units, and the words of all those texts together.
func (d *Design) Census() (units, words int) {
	for i := range d.texts {
		if int(d.texts[i].start) == i {
			units++
		}
		words += int(d.texts[i].words)
	}
	return units, words
}
