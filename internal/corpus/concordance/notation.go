package concordance

// Disputed stands for the class of the disputed texts.
const Disputed = "(disputed)"

// Notation says how the items of a Reader's passages are written and joined.
type Notation struct {
	// Key tells the kinds of item apart, and Noun is what readers call them.
	Key, Noun string
	// Spacer stands between the items in an n-gram's name.
	Spacer string
	// Literal means that a star is an item like any other.
	Literal              bool
	Unaccented, KeepCase bool
	// Continuous means that n-grams run from one passage of a text into the next.
	Continuous bool
}
