package study

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/internal/file/delimited"
	"github.com/isogloss/isogloss/pkg/corpus"
	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/spec"
	"github.com/isogloss/isogloss/pkg/spec/input"
	"github.com/isogloss/isogloss/pkg/table"
)

// cellKey is a cell's table, corpus, row and column.
type cellKey [4]string

// paper holds a paper's figures, and ours for the same cells.
type paper struct {
	keys      []cellKey
	published map[cellKey]float64
	measured  map[cellKey]float64
}

func readPaper(inputs *input.Resolver, node *spec.Node) (*paper, error) {
	if !node.Given() {
		return nil, nil
	}
	file, err := inputs.Resolve(node)
	if err != nil {
		return nil, err
	}
	rows, err := delimited.Open(file.Path, file.Encoding)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	at, err := rows.Header("table", "corpus", "row", "column", "published")
	if err != nil {
		return nil, err
	}
	p := &paper{published: map[cellKey]float64{}, measured: map[cellKey]float64{}}
	for rows.Next() {
		cells := rows.Row().Cells
		key, value := cellKey{cells[at[0]], cells[at[1]], cells[at[2]], cells[at[3]]}, table.Cell{Text: cells[at[4]]}
		if table.Fixed(value.Float(), 0) == (table.Cell{}) {
			return nil, rows.Errorf("%q is no number; write it as in 0.85", value.Text)
		}
		p.keys, p.published[key] = append(p.keys, key), value.Float()
	}
	return p, rows.Err()
}

// measure notes the cells of a table that is published under a name such as table2. It warns of
// the paper's cells that match none of them.
func (p *paper) measure(name string, cells []results.Cell) (warnings []string) {
	name = strings.TrimPrefix(name, "table")
	var valid [3][]string
	for _, cell := range cells {
		p.measured[cellKey{name, cell.Corpus, cell.Row, cell.Column}] = cell.Value
		for i, part := range []string{cell.Corpus, cell.Row, cell.Column} {
			if !slices.Contains(valid[i], part) {
				valid[i] = append(valid[i], part)
			}
		}
	}
	var unmatched []string
	for _, key := range p.keys {
		if _, measured := p.measured[key]; key[0] == name && !measured {
			unmatched = append(unmatched, strings.Join(key[1:], " / "))
		}
	}
	if unmatched == nil {
		return nil
	} else if cells == nil {
		return []string{fmt.Sprintf("Table %s has no figures that can be set beside published ones; publish another table under that name.", name)}
	}
	return []string{fmt.Sprintf("Published cells of Table %s that match nothing in this run: %d (%s). Its corpora are %s; its rows %s; its columns %s.",
		name, len(unmatched), table.Some(unmatched, 3), corpus.Some(valid[0]), corpus.Some(valid[1]), corpus.Some(valid[2]))}
}

// unclaimed warns of the paper's tables that no experiment publishes.
func (s *Study) unclaimed() (warnings []string) {
	if s.paper == nil || s.Request.Only != nil {
		return nil
	}
	var tables, published []string
	for _, e := range s.Experiments {
		for _, name := range e.common.Publish {
			published = append(published, strings.TrimPrefix(name, "table"))
		}
	}
	for _, key := range s.paper.keys {
		own := func(e *Experiment) bool { return strings.HasPrefix(key[0], e.Name+"-") }
		if !slices.Contains(tables, key[0]) && !slices.Contains(published, key[0]) && !slices.ContainsFunc(s.Experiments, own) {
			tables = append(tables, key[0])
			warnings = append(warnings, fmt.Sprintf("The published Table %s matches nothing in this run. "+
				"Name the table that it stands for, as in `publish: {scores: table%[1]s}`.", key[0]))
		}
	}
	return warnings
}

// table lists every published cell; one that the run did not measure stays blank.
func (p *paper) table() *table.Table {
	t := table.New("table", "corpus", "row", "column", "published", "measured", "difference")
	for _, key := range p.keys {
		var measured, difference any
		if value, ok := p.measured[key]; ok {
			measured, difference = value, value-p.published[key]
		}
		t.Add(key[0], key[1], key[2], key[3], p.published[key], measured, difference)
	}
	return t
}

func (e *Experiment) checkPublish() error {
	for _, own := range slices.Sorted(maps.Keys(e.common.Publish)) {
		if name := e.common.Publish[own]; !isPlain(name) {
			return e.Node.At("publish").At(own).Errorf("%q cannot name a file; use a name such as table2", name)
		}
	}
	return nil
}

// exhibitName returns the name that one of the experiment's tables or figures has in the tree.
func (e *Experiment) exhibitName(own string) string {
	if name := e.common.Publish[own]; name != "" {
		return name
	}
	return e.Name + "-" + own
}

// Published returns the paper's cells for one of the experiment's tables, if the spec
// publishes it as one of the paper's. Call it after Decode.
func (e *Experiment) Published(own string) (cells []results.Cell) {
	p := e.study.paper
	if p == nil {
		return nil
	}
	for _, key := range p.keys {
		if key[0] == strings.TrimPrefix(e.exhibitName(own), "table") {
			cells = append(cells, results.Cell{Corpus: key[1], Row: key[2], Column: key[3], Value: p.published[key]})
		}
	}
	return cells
}

// publish sets the output's cells beside the paper's, and warns of names that it lacks.
func (e *Experiment) publish(output *results.Output) {
	if e == e.study.Experiments[0] {
		output.Warn(e.study.unclaimed()...)
	}
	var names []string
	for _, shown := range output.Tables {
		if names = append(names, shown.Name); e.study.paper != nil {
			output.Warn(e.study.paper.measure(e.exhibitName(shown.Name), shown.Cells)...)
		}
	}
	for _, figure := range output.Figures {
		names = append(names, figure.Name)
	}
	for _, own := range slices.Sorted(maps.Keys(e.common.Publish)) {
		if !slices.Contains(names, own) {
			output.Warn("publish: " + spec.Unknown("table or figure", own, names))
		}
	}
}
