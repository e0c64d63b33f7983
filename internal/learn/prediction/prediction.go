// Package prediction holds the record of a classification experiment, and derives scores,
// agreement, intervals and comparisons from it.
package prediction

// Key names a condition.
type Key struct{ Corpus, Features, Model, Classes string }

// Record is the prediction for one test document.
type Record struct {
	Seed   int64
	Sample string
	Fold   int
	// Document is equal across conditions, translations and runs where its sentences are.
	Document string
	// Unit is what intervals take as independent: the document's group, its text, or itself.
	Unit string
	// Pooled marks a document that this seed alone put together, of the same texts that
	// other seeds' documents are made of.
	Pooled           bool
	Label, Predicted string
}

// Cell is a condition with all its predictions, in the order of seed, sample and fold.
type Cell struct {
	Key
	Records []Record
	// Several means that a label, true or predicted, is a list of classes.
	Several bool
}
