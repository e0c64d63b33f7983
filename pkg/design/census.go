package design

// Units names the unit of each of the corpus's compared texts.
func (d *Design) Units() []string {
	units := make([]string, len(d.texts))
	for i := range d.texts {
		units[i] = d.texts[i].unit
	}
	return units
}

// Words returns the length of all those texts together.
func (d *Design) Words() (words int) {
	for i := range d.texts {
		words += int(d.texts[i].words)
	}
	return words
}
