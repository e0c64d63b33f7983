package corpus

import "slices"

// Fields are what a text's table, metadata or path says about it, such as its year or its author's gender.
// Coordinates and columns of prose are not among them.
type Fields struct {
	// Names is shared by the texts of one corpus. Values has an entry for each name, which is empty where it is missing.
	Names, Values []string
}

// Field returns the value of one of the text's fields, or "".
func (t *Text) Field(name string) string {
	if at := slices.Index(t.Fields.Names, name); at >= 0 {
		return t.Fields.Values[at]
	}
	return ""
}

// FieldNames returns the names of the texts' fields.
func (c *Corpus) FieldNames() []string {
	if len(c.Texts) == 0 {
		return nil
	}
	return c.Texts[0].Fields.Names
}
