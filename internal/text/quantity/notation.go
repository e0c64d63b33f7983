package quantity

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/width"
)

// lastYear leaves room for the Buddhist calendar. A spreadsheet's serial numbers pass it in 1908.
const lastYear = 3000

// Notation is how one column writes its numbers or dates.
type Notation struct {
	// Decimal is the decimal mark, or 0 where no cell shows it.
	Decimal byte
	// Dates means that some cells have a month, and Named that the column's name is one for dates or years.
	Dates, Named bool
	// dayFirst and monthFirst mean that some cell, such as 31/01/1850, can only be read that way.
	dayFirst, monthFirst bool
	// dottedMonths means that all numbers are like 10.1990, and yearMonths that all cells are like 1990.10.
	dottedMonths, yearMonths bool
}

var (
	dateName  = regexp.MustCompile(`(?i)(^|[^\pL])(date|datum|fecha|year|jahr|année|annee|año|born)($|[^\pL])|(?-i:\p{Ll}(Date|Year)$)`)
	yearFirst = regexp.MustCompile(`^(\d{3,4})(?:[-/](\d\d?)(?:[-/](\d\d?))?|\.(\d\d?)\.(\d\d?)\.?)(?:[T ]\d\d?:.*)?$`)
	yearMonth = regexp.MustCompile(`^[12]\d{3}\.(0[1-9]|1[0-2])$`)
	yearLast  = regexp.MustCompile(`^(?:(\d\d?)([-/]|\. ?))?(\d\d?)([-/]|\. ?)(\d{4})(?:,? \d\d?:.*)?$`)

	plainNumber    = regexp.MustCompile(`^[-+]?(\d+([.,]\d*)?|[.,]\d+)([eE][-+]?\d+)?$`)
	pointThousands = regexp.MustCompile(`^[-+]?[1-9]\d{0,2}(\.\d{3})+(,\d+)?$`)
	commaThousands = regexp.MustCompile(`^[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d+)?$`)
	spaceThousands = regexp.MustCompile(`^[-+]?\d{1,3}([ ']\d{3})+([.,]\d+)?$`)
	variants       = strings.NewReplacer("\u2212", "-", "\u00a0", " ", "\u202f", " ", "\u2009", " ", "’", "'")

	errNoYear = errors.New("is no year; if it is a spreadsheet's serial number for a date, format the column as dates and save it again")
)

func plainMarks(cell string) string { return variants.Replace(width.Fold.String(cell)) }

// NotationOf gathers what a column's name and cells show. Empty cells have no say.
func NotationOf(name string, cells []string) Notation {
	n := Notation{Named: dateName.MatchString(name), dottedMonths: true, yearMonths: true}
	compact := 0
	marks, seen := map[byte]bool{}, map[string]bool{"": true}
	for _, cell := range cells {
		if seen[cell] {
			continue
		}
		seen[cell], cell = true, plainMarks(cell)
		n.yearMonths = n.yearMonths && yearMonth.MatchString(cell)
		if n.compactDate(cell) != nil {
			compact++
		}
		if isDottedMonth(cell) {
			n.Dates = n.Dates || cell[0] == '0' || n.Named
			continue
		}
		if _, mark, isNumber := readNumber(cell, 0); isNumber {
			marks[mark], n.dottedMonths = true, n.dottedMonths && !strings.ContainsAny(cell, ".,")
			continue
		}
		n.Dates = true
		if date := yearLast.FindStringSubmatch(cell); date != nil && date[2] != "" && date[2][0] != '.' {
			n.dayFirst, n.monthFirst = n.dayFirst || whole(date[1]) > 12, n.monthFirst || whole(date[3]) > 12
		}
	}
	// A slip such as 19140700 must not turn the dates around it into numbers.
	n.Dates = n.Dates || 2*compact >= len(seen)
	if marks['.'] && !marks[','] {
		n.Decimal = '.'
	} else if marks[','] && !marks['.'] {
		n.Decimal = ','
	}
	return n
}

// Parse reads a cell of the column. An error starts with the cell.
func (n Notation) Parse(cell string) (Value, error) {
	value, err := n.parse(plainMarks(cell))
	if err != nil {
		return nil, fmt.Errorf("%.40q %w", cell, err)
	}
	return value, nil
}

func (n Notation) parse(cell string) (Value, error) {
	if date := n.compactDate(cell); date != nil && (n.Dates || n.Named) {
		return date, nil
	}
	if n.yearMonths && n.Named && yearMonth.MatchString(cell) {
		return dateOf(cell[:4], cell[5:], ""), nil
	}
	number, mark, isNumber := readNumber(cell, n.Decimal)
	switch {
	case !isNumber || isDottedMonth(cell) && n.Dates:
		return n.parseDate(cell)
	case isDottedMonth(cell) && n.dottedMonths && n.Decimal == 0:
		return nil, errors.New("may be a month or a number; write a month as 1990-01, or give the key `decimal: point`")
	case n.Dates && math.Abs(number) < 100:
		return nil, errors.New("is a number among dates; write a date as 1850-12-31 or 1850-12")
	case mark == 0 && n.Decimal == 0 && strings.ContainsAny(cell, ".,"):
		return nil, errors.New("may have decimals or thousands; say which mark is for decimals, with the key `decimal: " +
			"point` or `decimal: comma`")
	case math.IsInf(number, 0):
		return nil, errors.New("is too large a number")
	case n.Dates && len(cell) == len("19140728") && isCommonYear(cell[:4]) && number > lastYear:
		return nil, errors.New("is no day of the calendar; correct it, or write a month as 1914-07")
	case (n.Dates || n.Named) && math.Abs(number) > lastYear:
		return nil, errNoYear
	}
	return Value{number}, nil
}

// readNumber also returns the decimal mark that the cell shows by itself, or 0. The given mark settles 1.200 and 1,200.
func readNumber(cell string, decimal byte) (number float64, shown byte, ok bool) {
	plain, thousands := plainNumber.MatchString(cell), ""
	switch {
	case pointThousands.MatchString(cell) && !plain:
		shown, thousands = ',', "."
	case commaThousands.MatchString(cell) && !plain:
		shown, thousands = '.', ","
	case pointThousands.MatchString(cell) || commaThousands.MatchString(cell):
		thousands = strings.Trim(".,", string(decimal))
	case !plain && !spaceThousands.MatchString(cell):
		return 0, 0, false
	case strings.ContainsAny(cell, ".,"):
		shown = cell[strings.IndexAny(cell, ".,")]
	}
	digits := strings.Map(func(r rune) rune {
		if strings.ContainsRune(thousands+" '", r) {
			return -1
		}
		return r
	}, cell)
	number, _ = strconv.ParseFloat(strings.Replace(digits, ",", ".", 1), 64) // the patterns leave only numbers, and one too large is infinite
	return number, shown, true
}

func (n Notation) parseDate(cell string) (Value, error) {
	var date Value
	if parts := yearFirst.FindStringSubmatch(cell); parts != nil {
		date = dateOf(parts[1], parts[2]+parts[4], parts[3]+parts[5])
	} else if parts := yearLast.FindStringSubmatch(cell); parts != nil {
		day, month := parts[1], parts[3]
		open := day != "" && parts[2][0] != '.' && whole(day) != whole(month)
		if open && n.dayFirst == n.monthFirst {
			return nil, errors.New("may start with its day or its month; write the column's dates as 1850-12-31")
		}
		if open && n.monthFirst {
			day, month = month, day
		}
		date = dateOf(parts[5], month, day)
	} else {
		date = spelledDate(cell)
	}
	if date == nil {
		return nil, errors.New("is neither a number such as 1850 or 2.5 nor a date such as 1850-12-31; correct it, " +
			"or list it under the key `missing`")
	}
	return date, nil
}

// spelledDate reads a date with an English name for its month.
func spelledDate(cell string) Value {
	for _, layout := range []string{"2 January 2006", "January 2, 2006", "January 2 2006", "2-January-2006", "January 2006"} {
		for _, layout := range []string{layout, strings.Replace(layout, "January", "Jan", 1)} {
			if t, err := time.Parse(layout, cell); err == nil {
				return Value{float64(t.Year()), float64(t.Month()), float64(t.Day())}[:1+strings.Count(layout, "2")]
			}
		}
	}
	return nil
}

// compactDate reads 19140728 and, under a name for dates, 191407.
func (n Notation) compactDate(cell string) Value {
	if len(cell) != 8 && (len(cell) != 6 || !n.Named) || strings.Trim(cell, "0123456789") != "" || !isCommonYear(cell[:4]) {
		return nil
	}
	return dateOf(cell[:4], cell[4:6], cell[6:])
}

func isDottedMonth(cell string) bool {
	month, year, _ := strings.Cut(cell, ".")
	return len(year) == 4 && len(month) <= 2 && isCommonYear(year) && dateOf(year, month, "") != nil
}

func isCommonYear(digits string) bool { return whole(digits) >= 1000 && whole(digits) <= 2100 }

// dateOf returns nil for a month or a day that the calendar lacks. The day may be empty.
func dateOf(year, month, day string) Value {
	date := Value{float64(whole(year)), float64(whole(month)), float64(whole(day))}
	if day == "" {
		date = date[:2]
	}
	t := date.time()
	if !slices.Equal(date, Value{float64(t.Year()), float64(t.Month()), float64(t.Day())}[:len(date)]) {
		return nil
	}
	return date
}

func whole(digits string) int {
	number, _ := strconv.Atoi(digits)
	return number
}
