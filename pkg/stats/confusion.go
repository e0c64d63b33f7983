package stats

// Confusion counts documents by true class (rows) and predicted class (columns).
type Confusion [][]float64

// NewConfusion returns an empty matrix.
func NewConfusion(classes int) Confusion {
	c := make(Confusion, classes)
	for i := range c {
		c[i] = make([]float64, classes)
	}
	return c
}

// MacroF1 is the mean F1 of the classes that have a document.
func (c Confusion) MacroF1() float64 {
	return c.meanF1(func(float64) float64 { return 1 })
}

// WeightedF1 is the mean of the classes' F1, each weighted by its number of documents.
func (c Confusion) WeightedF1() float64 {
	return c.meanF1(func(support float64) float64 { return support })
}

func (c Confusion) meanF1(weight func(support float64) float64) float64 {
	var sum, total float64
	for class := range c {
		var support, predicted float64
		for other := range c {
			support += c[class][other]
			predicted += c[other][class]
		}
		if support > 0 {
			sum += weight(support) * 2 * c[class][class] / (support + predicted)
			total += weight(support)
		}
	}
	return sum / total
}

// Accuracy is the share of documents that got their own class.
func (c Confusion) Accuracy() float64 {
	var right, total float64
	for class, row := range c {
		right += row[class]
		for _, count := range row {
			total += count
		}
	}
	return right / total
}

// Guessing returns what a uniformly random guess makes of the same documents, on average.
func (c Confusion) Guessing() Confusion {
	guessed := NewConfusion(len(c))
	for class, row := range c {
		for _, count := range row {
			for guess := range c {
				guessed[class][guess] += count / float64(len(c))
			}
		}
	}
	return guessed
}
