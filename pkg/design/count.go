package design

import (
	"fmt"
	"strconv"
)

// FoldCount is a number of folds, or Each.
type FoldCount int

// Each makes each unit a fold of its own.
const Each FoldCount = -1

// MaxFolds limits the folds of a protocol.
const MaxFolds = 1000

// UnmarshalText reads a number from 2 to MaxFolds, or "each".
func (n *FoldCount) UnmarshalText(text []byte) error {
	switch number, err := strconv.Atoi(string(text)); {
	case string(text) == Each.String():
		*n = Each
	case err != nil || number < 2 || number > MaxFolds:
		return fmt.Errorf("must be `each` or a whole number from 2 to %d, not %q", MaxFolds, text)
	default:
		*n = FoldCount(number)
	}
	return nil
}

// JSONSchema describes what UnmarshalText reads.
func (FoldCount) JSONSchema() map[string]any {
	return map[string]any{"anyOf": []map[string]any{{"enum": []any{Each.String(), nil}}, {"type": "integer", "minimum": 2, "maximum": MaxFolds}}}
}

// MarshalYAML writes what UnmarshalText reads.
func (n FoldCount) MarshalYAML() (any, error) {
	if n == Each {
		return n.String(), nil
	}
	return int(n), nil
}

func (n FoldCount) String() string {
	if n == Each {
		return "each"
	}
	return strconv.Itoa(int(n))
}
