package lab

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// column holds text or numbers. A missing value is "" in texts and NaN in numbers.
type column struct {
	name    string
	texts   []string  // of numbers too, as they were written
	numbers []float64 // nil in a column of text

	flushRight bool // for text that leads up to the next column
}

func numberColumn(name string, numbers []float64) column {
	c := column{name: name, texts: make([]string, len(numbers)), numbers: make([]float64, len(numbers))}
	for i, number := range numbers {
		c.numbers[i] = math.NaN()
		if !math.IsNaN(number) && !math.IsInf(number, 0) {
			c.texts[i], c.numbers[i] = numberText(number), number
		}
	}
	return c
}

func numberText(number float64) string {
	switch size := math.Abs(number); {
	case size == 0:
		return "0"
	case size < 1e-4 || size >= 1e15:
		return strconv.FormatFloat(number, 'e', -1, 64)
	}
	return strconv.FormatFloat(number, 'f', -1, 64)
}

// plainNumber reads a number, or a missing one. It leaves out what is likelier a word or a code: nan,
// Inf, 007, 0x1F, .5, and more digits than a float holds.
func plainNumber(text string) (number float64, plain bool) {
	if text == "" {
		return math.NaN(), true
	}
	unsigned := strings.TrimLeft(text, "+-")
	rest := strings.TrimLeftFunc(unsigned, unicode.IsDigit)
	digits, fraction := len(unsigned)-len(rest), strings.TrimPrefix(rest, ".")
	if digits == 0 || digits > 15 || digits > 1 && unsigned[0] == '0' || strings.ContainsAny(rest, "xX_") ||
		fraction != rest && strings.IndexFunc(fraction, unicode.IsDigit) != 0 {
		return 0, false
	}
	number, err := strconv.ParseFloat(text, 64)
	return number, err == nil
}

func isWord(text string) bool {
	_, plain := plainNumber(text)
	return !plain
}

// inferColumn makes a column of numbers if every text is one or is empty.
func inferColumn(name string, texts []string) column {
	numbers := make([]float64, len(texts))
	for i, text := range texts {
		number, plain := plainNumber(text)
		if !plain {
			return column{name: name, texts: texts}
		}
		numbers[i] = number
	}
	return column{name: name, texts: texts, numbers: numbers}
}

func (c column) numeric() bool { return c.numbers != nil }

// floats returns the column's own slice of numbers.
func (c column) floats() []float64 {
	if c.numeric() {
		return c.numbers
	}
	i := slices.IndexFunc(c.texts, isWord)
	if i < 0 {
		fail("the column %q holds text, not numbers", c.name)
	}
	fail("the column %q holds text, not numbers: row %d is %q (write numbers like 1234.5; AsNumbers can take such a text as missing)", c.name, i+1, c.texts[i])
	return nil
}

// take returns the given rows, with a missing value for each -1.
func (c column) take(rows []int) column {
	out := column{name: c.name, texts: gather(c.texts, rows, ""), flushRight: c.flushRight}
	if c.numeric() {
		out.numbers = gather(c.numbers, rows, math.NaN())
	}
	return out
}

func gather[T any](values []T, rows []int, missing T) []T {
	out := make([]T, len(rows))
	for i, row := range rows {
		if out[i] = missing; row >= 0 {
			out[i] = values[row]
		}
	}
	return out
}

// key is the same for equal values, such as 0.5 and 0.50.
func (c column) key(row int) string {
	if c.numeric() && c.texts[row] != "" {
		return numberText(c.numbers[row])
	}
	return c.texts[row]
}

// compare orders two rows, upwards if direction is 1 and downwards if -1.
// Missing values come last either way.
func (c column) compare(a, b, direction int) int {
	switch {
	case c.texts[a] == "" || c.texts[b] == "":
		return cmp.Compare(c.texts[b], c.texts[a])
	case c.numeric():
		return direction * cmp.Compare(c.numbers[a], c.numbers[b])
	}
	return direction * cmp.Compare(c.texts[a], c.texts[b])
}
