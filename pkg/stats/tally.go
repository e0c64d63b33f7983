package stats

import "slices"

// Tally counts predictions class by class. It is all that a score needs, and unlike a
// confusion matrix it grows only as fast as the classes do.
type Tally []ClassCount

// ClassCount counts the documents that have a class, that were given it, and both.
type ClassCount struct {
	Support, Predicted, Right float64
	// further counts the documents of Support that have an earlier class too.
	further float64
}

// Add counts a prediction some times over. A negative number takes it out again.
func (t Tally) Add(truth, predicted int, times float64) {
	t[truth].Support += times
	t[predicted].Predicted += times
	if truth == predicted {
		t[truth].Right += times
	}
}

// AddMultiLabel is Add for a document that has several classes, or was given several.
func (t Tally) AddMultiLabel(truth, predicted []int, times float64) {
	for i, class := range truth {
		if t[class].Support += times; i > 0 {
			t[class].further += times
		}
	}
	for _, class := range predicted {
		if t[class].Predicted += times; slices.Contains(truth, class) {
			t[class].Right += times
		}
	}
}

// MacroF1 is the mean F1 of the classes that have a document.
func (t Tally) MacroF1() float64 {
	return t.meanF1(func(float64) float64 { return 1 })
}

// WeightedF1 is the mean of the classes' F1, each weighted by its number of documents.
func (t Tally) WeightedF1() float64 {
	return t.meanF1(func(support float64) float64 { return support })
}

func (t Tally) meanF1(weight func(support float64) float64) float64 {
	var sum, total float64
	for _, class := range t {
		if class.Support > 0 {
			sum += weight(class.Support) * 2 * class.Right / (class.Support + class.Predicted)
			total += weight(class.Support)
		}
	}
	return sum / total
}

// Accuracy is the share of documents that got their own class. Where they have or get
// several, it is the F1 of all decisions together.
func (t Tally) Accuracy() float64 {
	var right, total float64
	for _, class := range t {
		right, total = right+class.Right, total+(class.Support+class.Predicted)/2
	}
	return right / total
}

// Expected returns what the same predictions would give, on average, if they were assigned
// to the documents at random. A model that mostly names the commonest class of a skewed
// test part has that much without knowing anything.
func (t Tally) Expected() Tally {
	total := 0.0
	for _, class := range t {
		total += class.Support - class.further
	}
	expected := make(Tally, len(t))
	for i, class := range t {
		expected[i] = ClassCount{class.Support, class.Predicted, class.Support * class.Predicted / total, class.further}
	}
	return expected
}
