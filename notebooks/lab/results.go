package lab

import (
	"bytes"
	"cmp"
	"context"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/internal/lists"
	"github.com/isogloss/isogloss/internal/results/sweep"
	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/table"
)

// Results is a results tree. In a notebook it shows as a list of what it holds.
type Results struct{ tree *results.Tree }

// Open opens the results tree in a folder.
func Open(folder string) *Results { return &Results{must(results.Open(folder))} }

// fromTable types a table that has not been written, and so knows its numbers.
func fromTable(t *table.Table) *Frame {
	isText := func(column string) bool { return !t.Numeric(t.Index(column)) || results.HoldsNames(column) }
	return FromRecords(t.Records(), lists.Filter(t.Columns, isText)...)
}

// read takes a file straight into columns, since as a table its cells would take twice the room again.
func (r *Results) read(file string) *Frame {
	data := must(r.tree.Unpacked(file))
	records := table.NewReader(bytes.NewReader(data))
	f := fromRows(records.Header, records.All, bytes.Count(data, []byte("\n")), func(column string) bool { return r.tree.HoldsText(file, column) })
	if records.Err != nil {
		fail("%s: %w", filepath.Join(r.tree.Dir, file), records.Err)
	}
	return f
}

// Table returns a table by the name under which the tree lists it, such as
// "table2" or "scores/summary". A file's whole path will do too, with or without local/.
func (r *Results) Table(name string) *Frame {
	for _, file := range []string{"tables/" + name + ".csv", name + ".csv", name + ".csv.gz", name} {
		file = r.tree.Find(file)
		if r.tree.Has(file) && tableName(file) != "" {
			return r.read(file)
		}
	}
	fail("the results of %s have no table %q; %s", r.tree.Manifest.Name, name, choices(r.Contents().where("is", "table", "data").Strings("name")))
	return nil
}

// tableName returns the short name of a CSV file, and "" for any other.
func tableName(file string) string {
	name, ok := strings.CutSuffix(strings.TrimSuffix(file, ".gz"), ".csv")
	if !ok {
		return ""
	}
	return strings.TrimPrefix(name, "tables/")
}

// Summary returns an experiment's mean scores with their intervals. Those of a sweep
// have a column for each swept key.
func (r *Results) Summary(experiment string) *Frame { return r.sweptOr(experiment, "summary") }

func (r *Results) sweptOr(experiment, name string) *Frame {
	if r.tree.Has(r.tree.Find(path.Join(experiment, sweep.File))) {
		name = "sweep"
	}
	return r.Table(experiment + "/" + name)
}

// Scores returns an experiment's scores for each seed, sample and fold. Of a sweep
// it returns the Summary; a point's own scores are under a name such as "scores/top-100".
func (r *Results) Scores(experiment string) *Frame { return r.sweptOr(experiment, "scores") }

// Predictions returns what an experiment's models said of each test document.
func (r *Results) Predictions(experiment string) *Frame { return r.Table(experiment + "/predictions") }

// Published returns a paper's figures beside the measured ones.
func (r *Results) Published() *Frame { return r.Table("published") }

// Claims returns the verdict on each of the spec's claims, with its evidence.
func (r *Results) Claims() *Frame { return r.Table("claims") }

// Spec returns the spec that gave the results, with its defaults filled in.
func (r *Results) Spec() string { return string(must(r.tree.Read("spec.yaml"))) }

func (r *Results) sections() []results.Section {
	return slices.Concat(r.tree.Manifest.Corpora, r.tree.Manifest.Experiments)
}

// Contents lists the tables, figures and data files of each experiment.
func (r *Results) Contents() *Frame {
	t := table.New("experiment", "is", "name", "caption")
	for _, s := range r.sections() {
		for _, shown := range s.Tables {
			t.Add(s.Name, "table", path.Base(shown.Path), shown.Caption)
		}
		for _, shown := range s.Figures {
			t.Add(s.Name, "figure", path.Base(shown.Path), shown.Caption)
		}
		for _, file := range r.tree.Names() {
			if strings.HasPrefix(file, s.Folder+"/") && tableName(file) != "" {
				t.Add(s.Name, "data", tableName(file), "")
			}
		}
	}
	return FromRecords(t.Records(), t.Columns...)
}

// Warnings lists why a result may mislead.
func (r *Results) Warnings() *Frame {
	t := table.New("experiment", "warning")
	for _, s := range r.sections() {
		for _, warning := range s.Warnings {
			t.Add(s.Name, warning)
		}
	}
	return FromRecords(t.Records(), t.Columns...)
}

// overview has a row for each experiment.
func (r *Results) overview() *Frame {
	t := table.New("experiment", "kind", "tables", "figures", "warnings")
	for _, s := range r.tree.Manifest.Experiments {
		t.Add(s.Name, s.Kind, len(s.Tables), len(s.Figures), len(s.Warnings))
	}
	return fromTable(t).Show(0)
}

func (r *Results) title() string { return cmp.Or(r.tree.Manifest.Title, r.tree.Manifest.Name) }

func (r *Results) String() string { return r.title() + "\n" + r.overview().String() }

// HTML returns the title and a list of the experiments.
func (r *Results) HTML() string {
	return "<p><b>" + escape(r.title()) + "</b></p>\n" + r.overview().HTML()
}

// Save writes the results of [Run] to a folder, as the command line would.
func (r *Results) Save(folder string) {
	if r.tree.Dir != "" {
		fail("these results are already in %s", r.tree.Dir)
	}
	check(results.CheckFolder(folder))
	_, err := r.tree.Save(context.Background(), folder, os.Stderr)
	check(err)
}
