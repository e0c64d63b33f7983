package files

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// usualMissing is how R, pandas, databases and spreadsheets write that a cell has no value.
var usualMissing = strings.Fields("NA N/A n/a #NA <NA> NaN NaT NULL null")

// errorCell matches what Excel, LibreOffice and Google Sheets show for a formula that failed, in their most used languages.
var errorCell = regexp.MustCompile(`^(#[¡¿]?(DIV/0|NUM|NULL|VALUE|REF|NAME|SPILL|CALC|FIELD|BLOCKED|CONNECT|BUSY|UNKNOWN|PYTHON|ERROR|` +
	`WERT|BEZUG|ZAHL|ÜBERLAUF|VALEUR|NOM|NOMBRE|NUL|NULO|` +
	`VALOR|VALORE|NOME|NÚM|RIF|WAARDE|NAAM|VERW|GETAL|DEEL/0|ДЕЛ/0|ЗНАЧ|ИМЯ|ССЫЛКА|ЧИСЛО)[!?]|` +
	`#(N/A|NV|N/D|N/B|Н/Д|GETTING_DATA)|Err:5\d\d)$`)

func isError(cell string) bool {
	return (strings.HasPrefix(cell, "#") || strings.HasPrefix(cell, "Err:")) && errorCell.MatchString(cell)
}

// value returns a cell, or "" if it stands for no value.
func (o *Options) value(cell string) string {
	if slices.Contains(o.Missing, cell) || o.Missing == nil && slices.Contains(usualMissing, cell) || isError(cell) {
		return ""
	}
	return cell
}

// plainNumber drops the ".0" that a whole number gets in a column with an empty cell.
func plainNumber(value string) string {
	whole, zeros, _ := strings.Cut(value, ".")
	if digits := strings.TrimPrefix(whole, "-"); digits != "" && (zeros == "0" || zeros == "00") && strings.Trim(digits, "0123456789") == "" {
		return whole
	}
	return value
}

// withoutZeros returns a whole number as a spreadsheet saves it, which makes 7 of 007, and any other value as it is.
func withoutZeros(value string) string {
	if !strings.HasPrefix(value, "0") || strings.Trim(value, "0123456789") != "" {
		return value
	}
	return cmp.Or(strings.TrimLeft(value, "0"), "0")
}

// A spreadsheet may save a whole number as 12,500, or as 1,0 or 1.25E+04.
var (
	grouped = regexp.MustCompile(`^[1-9]\d{0,2}([.,'\pZ]\d{3})+$`)
	decimal = regexp.MustCompile(`^\d+(,0+|\.000+|([.,]\d+)?[eE]\+\d+)$`)
)

// identifiers returns a field of pairs or groups, which unlike labels are never lists. A formatted number gives way to the
// plain one where some text has that, since one file may have been through a spreadsheet and another not.
func (r *reading) identifiers(field string) ([]string, error) {
	values := r.values(field)
	plain := sync.OnceValue(func() map[string]string {
		found := map[string]string{}
		for _, value := range values {
			found[withoutZeros(plainNumber(value))] = value
		}
		return found
	})
	for i, value := range values {
		head := strings.TrimRight(value, "0123456789")
		last := value[len(head):]
		if head == "" || head[0] > '9' || len(last) != 3 && strings.Trim(last, "0") != "" && !strings.HasSuffix(head, "+") {
			continue // most names are spared the patterns
		}
		var large, small string
		if grouped.MatchString(value) {
			large = plain()[strings.Join(strings.FieldsFunc(value, func(r rune) bool { return !unicode.IsDigit(r) }), "")]
		}
		if decimal.MatchString(value) {
			number, _ := strconv.ParseFloat(strings.Replace(value, ",", ".", 1), 64)
			small = plain()[strconv.FormatFloat(number, 'f', -1, 64)]
		}
		if large != "" && small != "" {
			return nil, r.records[i].fault(field, fmt.Errorf("%s may be %s or %s, which other texts have; save the column "+
				"without separators or decimals", value, small, large))
		}
		values[i] = cmp.Or(large, small, value)
	}
	return values, nil
}

// FoldValue reduces a label, a group or another value to what counts when two are compared.
func FoldValue(value string) string { return withoutZeros(foldSpelling(value)) }

func foldSpelling(value string) string {
	return strings.ReplaceAll(strings.ToLower(norm.NFKC.String(strings.TrimSuffix(plainNumber(value), "."))), "’", "'")
}

// combinedLabels gives the sorted items of each label that lists several. Unless the user asks
// to keep such lists, every item must be a label of its own, so "Austen, Jane" is not taken for two.
func (r *reading) combinedLabels(distinct []string) map[string][]string {
	labels, usual := map[string]bool{}, map[string]string{}
	for _, label := range distinct {
		labels[label] = true
		if !r.MatchCase {
			usual[FoldValue(label)] = label // factor has left one spelling
		}
	}
	combined := map[string][]string{}
	for label := range labels {
		items := strings.FieldsFunc(label, func(r rune) bool { return strings.ContainsRune(",;|", r) })
		for i, item := range items {
			item = strings.TrimSpace(item)
			items[i] = cmp.Or(usual[FoldValue(item)], item)
		}
		items = slices.DeleteFunc(items, func(item string) bool { return item == "" })
		if len(items) > 1 && (r.MultiLabel == "keep" || !slices.ContainsFunc(items, func(item string) bool { return !labels[item] })) {
			slices.Sort(items)
			combined[label] = slices.Compact(items)
		}
	}
	return combined
}
