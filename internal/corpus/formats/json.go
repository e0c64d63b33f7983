package formats

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/isogloss/isogloss/internal/file/delimited"
	"github.com/isogloss/isogloss/internal/file/textfile"
)

// eachJSON passes on the values of JSON Lines, or the objects of one JSON array.
func eachJSON(f *File, text string, yield func(line int, value any) error) error {
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	rest, isArray := strings.CutPrefix(strings.TrimSpace(text), "[")
	if isArray = isArray && strings.HasPrefix(strings.TrimSpace(rest), "{"); isArray {
		_, _ = decoder.Token() // the bracket just seen
	}
	for line, counted := 1, 0; ; {
		start := len(text) - len(strings.TrimLeft(text[decoder.InputOffset():], " \t\r\n,"))
		line, counted = line+strings.Count(text[counted:start], "\n"), start
		if isArray && strings.TrimSpace(text[start:]) == "]" || !isArray && start == len(text) {
			return nil
		}
		var value any
		if err := decoder.Decode(&value); err != nil {
			if errors.Is(err, io.EOF) {
				err = io.ErrUnexpectedEOF
			}
			return textfile.Errorf(f.Path, line, "this is not valid JSON (%v); write one object on each line", err)
		}
		if err := yield(line, value); err != nil {
			return textfile.Errorf(f.Path, line, "%w", err)
		}
	}
}

// scanJSON takes a key that some objects lack for an empty cell.
func scanJSON(f *File, wanted *Columns, yield rowFunc) error {
	text, err := f.allText()
	if err != nil {
		return err
	}
	needed := len(wanted.Keys)
	for _, key := range jsonKeys(f, text) {
		if wanted.Others && len(wanted.Keys) < needed+MaxFields && delimited.Find(wanted.Keys[:needed], key) == nil {
			wanted.Keys = append(wanted.Keys, key)
		}
	}
	keys := wanted.Keys
	seen := make([]bool, len(keys))
	var first any
	err = eachJSON(f, text, func(line int, row any) (err error) {
		if first == nil {
			first = row
		}
		cells := make([]string, len(keys))
		for i, key := range keys {
			value, found := lookUp(row, key)
			seen[i] = seen[i] || found
			// A list of sentences or tokens makes one text, and a list of labels one cell.
			if cells[i], err = cellOf(value, []string{" ", ","}[min(i, 1)]); err != nil && i < needed {
				return fmt.Errorf("%q holds %w; name a key inside it, as in %s.name", key, err, key)
			}
		}
		yield(line, cells)
		return nil
	})
	for i, key := range keys[:needed] {
		if err == nil && first != nil && key != "" && !seen[i] {
			return textfile.Errorf(f.Path, 0, "no row has the key %q; the first has %s", key, strings.Join(keysOf(first), ", "))
		}
	}
	return err
}

// lookUp finds a key, a dotted path of keys, or an array's item by number.
func lookUp(value any, key string) (any, bool) {
	switch value := value.(type) {
	case []any:
		if number := ColumnNumber(key); number > 0 && number <= len(value) {
			return value[number-1], true
		}
	case map[string]any:
		if found, ok := value[key]; ok || key == "" {
			return found, ok
		}
		if outer, inner, dotted := strings.Cut(key, "."); dotted {
			found, _ := lookUp(value, outer)
			return lookUp(found, inner)
		}
		for _, name := range slices.Sorted(maps.Keys(value)) {
			if delimited.FoldName(name) == delimited.FoldName(key) {
				return value[name], true
			}
		}
	}
	return nil, false
}

func cellOf(value any, joiner string) (cell string, err error) {
	switch value := value.(type) {
	case nil:
		return "", nil
	case map[string]any:
		return "", errors.New("an object")
	case []any:
		items := make([]string, len(value))
		for i := range value {
			if items[i], err = cellOf(value[i], joiner); err != nil {
				return "", err
			}
		}
		return strings.Join(items, joiner), nil
	}
	return strings.TrimSpace(fmt.Sprint(value)), nil
}

// keysOf returns the keys that lead to a cell in a row.
func keysOf(row any) []string {
	var keys []string
	switch row := row.(type) {
	case []any:
		for i := range row {
			keys = append(keys, strconv.Itoa(i+1))
		}
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(row)) {
			if inner, isObject := row[key].(map[string]any); isObject {
				for _, below := range keysOf(inner) {
					keys = append(keys, key+"."+below)
				}
			} else if _, err := cellOf(row[key], ""); err == nil {
				keys = append(keys, key)
			}
		}
	}
	return keys
}

// jsonKeys returns the keys of the first rows, since any one row may lack some.
func jsonKeys(f *File, text string) []string {
	const sampled = 100
	var keys []string
	rows := 0
	// A fault shows when the rows are read.
	_ = eachJSON(f, text, func(_ int, row any) error {
		keys = append(keys, keysOf(row)...)
		if rows++; rows == sampled {
			return io.EOF
		}
		return nil
	})
	slices.Sort(keys)
	return slices.Compact(keys)
}
