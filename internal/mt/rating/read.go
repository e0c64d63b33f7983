package rating

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/isogloss/isogloss/internal/file/delimited"
	"github.com/isogloss/isogloss/pkg/table"
)

// Rating is one rater's answers for one item.
type Rating struct {
	Item, Rater string
	// Answers holds each scale's answer as its place from 1, or 0 where there is none.
	Answers [3]int
}

// Collector gathers the ratings of filled sheets.
type Collector struct {
	Ratings []Rating
	items   map[string]bool
	places  map[[2]string]int
}

// NewCollector accepts ratings of these items.
func NewCollector(items []Item) *Collector {
	c := &Collector{items: map[string]bool{}, places: map[[2]string]int{}}
	for _, item := range items {
		c.items[item.ID] = true
	}
	return c
}

// Read adds a sheet, whose rows and columns may have been sorted or removed. The rater
// is the one given, unless the sheet has a column "rater". It returns the number of rated rows.
func (c *Collector) Read(sheet *delimited.Reader, rater string) (int, error) {
	item, err := sheet.Header("item")
	if err != nil {
		return 0, err
	}
	scales, raterColumn, rated := Scales(), sheet.Column("rater"), 0
	var columns [3]int
	for i, scale := range scales {
		if columns[i] = sheet.Column(scale.Name); columns[i] < 0 {
			columns[i] = slices.IndexFunc(sheet.Names(), func(name string) bool { return strings.HasPrefix(delimited.FoldName(name), scale.Name) })
		}
	}
	if slices.Max(columns[:]) < 0 {
		return 0, sheet.Errorf("the sheet has none of the columns adequacy, fluency and formality")
	}
	for sheet.Next() {
		cells := sheet.Row().Cells
		// A name stands for the rows below it, as in merged cells.
		if raterColumn >= 0 && cells[raterColumn] != "" {
			rater = strings.ToLower(cells[raterColumn])
		}
		rating := Rating{Item: strings.ToLower(cells[item[0]]), Rater: rater}
		for i, column := range columns {
			if column < 0 {
				continue
			}
			if rating.Answers[i], err = scales[i].parse(cells[column]); err != nil {
				return 0, sheet.Errorf("%w", err)
			}
		}
		if rating.Answers != [3]int{} {
			rated++
			if err := c.add(sheet, rating); err != nil {
				return 0, err
			}
		}
	}
	return rated, sheet.Err()
}

func (c *Collector) add(sheet *delimited.Reader, rating Rating) error {
	if !c.items[rating.Item] {
		return sheet.Errorf("no item is called %.40q; restore the item column, or use the texts, seed and sample size (or the key) that the sheet was made with", rating.Item)
	}
	key := [2]string{rating.Rater, rating.Item}
	if place, repeated := c.places[key]; !repeated {
		c.places[key] = len(c.Ratings)
		c.Ratings = append(c.Ratings, rating)
	} else if c.Ratings[place] != rating {
		return sheet.Errorf("%s rated item %s twice, and differently; keep one row, or tell raters apart in a column named rater", rating.Rater, rating.Item)
	}
	return nil
}

// ReadKey reads what [Key] wrote. The items have no texts.
func ReadKey(key *delimited.Reader) ([]Item, error) {
	columns, err := key.Header("item", "segment", "system")
	if err != nil {
		return nil, err
	}
	var items []Item
	places := map[string]int{}
	for key.Next() {
		cells := key.Row().Cells
		id, system := strings.ToLower(cells[columns[0]]), table.Unprotect(cells[columns[2]])
		segment, err := strconv.Atoi(cells[columns[1]])
		if err != nil {
			return nil, key.Errorf("the segment must be a whole number, not %.40q", cells[columns[1]])
		}
		if _, known := places[id]; !known {
			places[id] = len(items)
			items = append(items, Item{ID: id, Segment: segment})
		}
		items[places[id]].Systems = append(items[places[id]].Systems, system)
	}
	return items, key.Err()
}

// ReadMatrix reads numeric ratings made elsewhere: a row for each unit, and a column for
// each rater, whose name starts with one of the prefixes. Missing ratings are left out.
func ReadMatrix(matrix *delimited.Reader, prefixes []string) (units [][]float64, raters int, err error) {
	if _, err := matrix.Header(); err != nil {
		return nil, 0, err
	}
	var columns []int
	for column, name := range matrix.Names() {
		if slices.ContainsFunc(prefixes, func(prefix string) bool {
			return strings.HasPrefix(delimited.FoldName(name), delimited.FoldName(prefix))
		}) {
			columns = append(columns, column)
		}
	}
	if len(columns) < 2 {
		return nil, 0, matrix.Errorf("agreement needs two raters, and %d columns start with any of %q; the table has %.30q", len(columns), prefixes, matrix.Names())
	}
	for matrix.Next() {
		var unit []float64
		for _, column := range columns {
			cell := matrix.Row().Cells[column]
			if isMissing(cell) {
				continue
			}
			value, err := parseNumber(cell)
			if err != nil || math.IsInf(value, 0) {
				return nil, 0, matrix.Errorf("%s is %.40q; write a number, or leave it empty", matrix.Names()[column], cell)
			}
			unit = append(unit, value)
		}
		units = append(units, unit)
	}
	return units, len(columns), matrix.Err()
}
