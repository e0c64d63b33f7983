package feature

import (
	"fmt"
	"math"
	"strconv"
)

// Top is how many of the most frequent n-grams are taken. A spec gives a number, or "all".
type Top int

// All takes every n-gram.
const All Top = math.MaxInt32

// UnmarshalText reads a number up to MaxTop, or "all".
func (t *Top) UnmarshalText(text []byte) error {
	number, err := strconv.Atoi(string(text))
	switch {
	case string(text) == "all":
		*t = All
	case err != nil || number < 0 || number > MaxTop:
		return fmt.Errorf("must be `all` or a whole number from 1 to %d, without separators", MaxTop)
	default:
		*t = Top(number)
	}
	return nil
}

// JSONSchema describes what UnmarshalText reads.
func (Top) JSONSchema() map[string]any {
	return map[string]any{"anyOf": []map[string]any{{"enum": []any{All.String(), nil}}, {"type": "integer", "minimum": 0, "maximum": MaxTop}}}
}

// MarshalYAML writes what UnmarshalText reads.
func (t Top) MarshalYAML() (any, error) {
	if t == All {
		return t.String(), nil
	}
	return int(t), nil
}

func (t Top) String() string {
	if t == All {
		return "all"
	}
	return strconv.Itoa(int(t))
}
