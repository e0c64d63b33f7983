package proceedings

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/isogloss/isogloss/internal/file/delimited"
	"github.com/isogloss/isogloss/internal/file/textfile"
	"github.com/isogloss/isogloss/internal/lists"
)

type member struct {
	id string
	// title is the name with the identifier, which tells namesakes apart.
	title                   string
	given, family           []string
	citizenship, birthplace string
}

// roster is the table of members.
type roster struct {
	all  []*member
	byID map[string]*member
	// byWord maps each word of a family name to its bearers.
	byWord map[string][]*member
}

// readMembers reads the Parliament's open-data table. Tables of several terms may
// stand one below the other.
func readMembers(path, encoding string) (*roster, error) {
	table, err := delimited.Open(path, encoding)
	if err != nil {
		return nil, err
	}
	defer table.Close()
	columns, err := table.Header("mep_identifier", "mep_given_name", "mep_family_name", "mep_citizenship", "mep_place_of_birth")
	if err != nil {
		return nil, err
	}
	r := &roster{byID: map[string]*member{}, byWord: map[string][]*member{}}
	for table.Next() {
		cell := func(i int) string { return table.Row().Cells[columns[i]] }
		if r.byID[cell(0)] != nil || cell(0) == table.Names()[columns[0]] {
			continue
		}
		// Corrections name members by it, so a spreadsheet's 4,549 or 4549.0 would void them.
		if _, err := strconv.ParseUint(cell(0), 10, 64); err != nil {
			return nil, table.Errorf("the mep_identifier %q must be a whole number without separators", cell(0))
		}
		m := &member{id: cell(0), given: words(cell(1)), family: words(cell(2)), citizenship: cell(3), birthplace: cell(4)}
		m.title = strings.TrimSpace(fmt.Sprintf("%s %s (%s)", cell(1), cell(2), m.id))
		r.all, r.byID[m.id] = append(r.all, m), m
		for _, word := range m.family {
			r.byWord[word] = append(r.byWord[word], m)
		}
	}
	if table.Err() == nil && r.all == nil {
		return nil, textfile.Errorf(path, 0, "the table lists no member")
	}
	return r, table.Err()
}

// match returns the members that a name fits, and all who share part of a family name with it.
func (r *roster) match(text string) (fitting, near []*member) {
	n := parseName(text)
	for _, word := range n.words {
		for _, m := range r.byWord[word] {
			if slices.Contains(near, m) {
				continue
			}
			if n.fits(m) {
				fitting = append(fitting, m)
			}
			if n.fits(m) || len(m.family) == 1 || len(word) > len("van") {
				near = append(near, m)
			}
		}
	}
	return fitting, near
}

// named returns the member that a correction gives by identifier, title or name, or nil.
func (r *roster) named(text string) *member {
	id := text
	if open := strings.LastIndex(text, "("); open >= 0 {
		id = strings.TrimSuffix(text[open+1:], ")")
	}
	if fitting, _ := r.match(text); len(fitting) == 1 {
		return cmp.Or(r.byID[id], fitting[0])
	}
	return r.byID[id]
}

func titlesOf(members []*member) []string {
	names := lists.Map(members, func(m *member) string { return m.title })
	slices.Sort(names)
	return names
}
