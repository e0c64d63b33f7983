package crossval

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/isogloss/isogloss/pkg/corpus"
	"github.com/isogloss/isogloss/pkg/design"
	"github.com/isogloss/isogloss/pkg/learn/matrix"
	"github.com/isogloss/isogloss/pkg/study"
	"github.com/isogloss/isogloss/pkg/study/feature"
	"github.com/isogloss/isogloss/pkg/table"
)

// export is one corpus's widest comparison, as the seeds arrange it.
type export struct {
	*Condition
	classes    study.Classes
	taken      []int64 // the seeds
	sets       []string
	extractors []*feature.Extractor

	documents []design.Document
	// rows finds a document among those of all seeds.
	rows map[exportedDocument]int
	// training lists the documents that choose the features of each split.
	training [][]int
}

type exportedDocument struct {
	id         string
	translated bool
	to         float64
}

// addExport makes the experiment export a corpus, if it is being planned for that.
func (p *Planner) addExport(conditions []*Condition, comparisons []study.Classes) {
	exporter := p.Exporter
	if exporter == nil {
		return
	}
	x := &export{Condition: conditions[0], classes: widest(comparisons), rows: map[exportedDocument]int{}}
	x.taken = x.seeds(p.Options.Seeds)
	for _, c := range conditions {
		exporter.Needs = append(exporter.Needs, c.AllNeeds()...)
		set := p.Sets[slices.IndexFunc(p.Sets, func(set *feature.Set) bool { return set.Name == c.Set })]
		for i, member := range set.Members() {
			if !slices.Contains(x.sets, member.Name) {
				x.sets, x.extractors = append(x.sets, member.Name), append(x.extractors, c.Blocks[i].Extractor)
			}
		}
	}
	earlier := exporter.Export
	exporter.Export = func(ctx context.Context) (all []study.Exported, err error) {
		if earlier != nil {
			all, err = earlier(ctx)
		}
		if err != nil {
			return nil, err
		}
		own, err := x.run(ctx)
		return append(all, own), err
	}
}

func (x *export) run(ctx context.Context) (out study.Exported, err error) {
	out.Corpus = x.Corpus.Name
	for _, seed := range x.taken {
		if err := x.addSeed(ctx, seed, &out); err != nil {
			return out, err
		}
	}
	out.Documents, err = x.describe(ctx)
	for i := 0; i < len(x.sets) && err == nil; i++ {
		var features study.ExportedFeatures
		features, err = x.count(ctx, i)
		out.Features = append(out.Features, features)
	}
	return out, err
}

// addSeed adds a row to the folds for each document of a seed's sample.
func (x *export) addSeed(ctx context.Context, seed int64, out *study.Exported) error {
	layout, err := x.Family.Layout(ctx, x.Target, x.Protocol, seed)
	if err != nil {
		return err
	}
	layout, kept := layout.EvenLengths(x.classes)
	splits, err := layout.Splits(x.classes)
	if err != nil {
		return err
	}
	t, splits, err := x.trainer(ctx, layout, splits, x.classes)
	if err != nil {
		return err
	}
	if splits[0].Sample != splits[len(splits)-1].Sample {
		return fmt.Errorf("`sampling: %s` draws several samples for a seed, and export writes one; use random or all", x.Protocol.Sampling)
	}
	folds := max(int(layout.Folds), 1)
	if layout.Split == design.Given {
		folds = 1
	}
	if out.Folds == nil {
		out.Folds, out.Notes = foldsTable(folds), slices.Clone(layout.Warnings)
		if kept < 1 {
			out.Notes = append(out.Notes, fmt.Sprintf("As in the experiment, documents are shortened to %.0f%% of their words, so that "+
				"the classes are alike in length. Its key `lengths: whole` keeps them whole.", 100*kept))
		}
	}
	rows := x.enrol(t.Documents, len(layout.Documents))
	tested, trained := make([]int, len(rows)), make([]bool, len(rows)*folds)
	for _, s := range splits {
		choosing := slices.Clone(s.Train)
		for _, i := range s.Train {
			trained[i*folds+s.Fold-1] = true
		}
		for _, i := range s.Test {
			tested[i] = s.Fold
		}
		if x.FitAll {
			choosing = append(choosing, s.Test...)
		}
		x.training = append(x.training, design.Pick(design.Sides{choosing}, rows)[0])
	}
	for i, row := range rows {
		own := trained[i*folds:][:folds]
		if tested[i] == 0 && !slices.Contains(own, true) {
			continue
		}
		cells := []any{x.Corpus.Name, x.classes.String(), seed, t.Documents[i].ID, row + 1, tested[i]}
		for _, is := range own {
			cells = append(cells, map[bool]int{true: 1}[is])
		}
		out.Folds.Add(cells...)
	}
	return nil
}

func foldsTable(folds int) *table.Table {
	t := table.New("corpus", "classes", "seed", "document", "row", "fold")
	for fold := range folds {
		t.Columns = append(t.Columns, fmt.Sprint("train_", fold+1))
	}
	return t
}

// enrol returns the rows of a seed's documents, and gives new ones theirs. Those after the layout's own are its translation's.
func (x *export) enrol(documents []design.Document, own int) []int {
	rows := make([]int, len(documents))
	for i, d := range documents {
		key := exportedDocument{d.ID, i >= own, d.To}
		row, known := x.rows[key]
		if !known {
			row, x.rows[key], x.documents = len(x.documents), len(x.documents), append(x.documents, d)
		}
		rows[i] = row
	}
	return rows
}

// describe lists the documents with their targets, and with the fields that all their texts share.
func (x *export) describe(ctx context.Context) (*table.Table, error) {
	c, err := x.Corpus.Load(ctx)
	if err != nil {
		return nil, err
	}
	prose, err := x.extractors[0].Prose(ctx, x.documents)
	if err != nil {
		return nil, err
	}
	t := table.New("document", "label", "unit", "words")
	t.Columns = append(t.Columns, map[design.Target][]string{design.Number: {"number"}, design.Place: {"latitude", "longitude"}}[x.Target]...)
	taken := func(name string) bool { return name == "text" || slices.Contains(t.Columns, name) }
	fields := slices.DeleteFunc(slices.Clone(x.Corpus.Fields), taken)
	t.Columns = slices.Concat(t.Columns, fields, []string{"text"})
	owners := c.Owners()
	for i, d := range x.documents {
		shared := func(of func(*corpus.Text) string) string { return sharedValue(d, owners, of) }
		if x.Target.Numeric() {
			d.Label = shared(func(text *corpus.Text) string { return text.Label })
		}
		cells := []any{d.ID, d.Label, d.Unit, d.Words}
		switch x.Target {
		case design.Number:
			cells = append(cells, exact(d.Value.Number))
		case design.Place:
			cells = append(cells, exact(d.Value.Place.Latitude), exact(d.Value.Place.Longitude))
		}
		for _, name := range fields {
			cell := table.Cell{Text: shared(func(text *corpus.Text) string { return text.Field(name) })}
			cell.Number = !math.IsNaN(cell.Float()) // or a minus sign would be taken for a formula's
			cells = append(cells, cell)
		}
		if x.Corpus.Frequencies != nil {
			prose[i] = ""
		}
		t.Add(append(cells, prose[i])...)
	}
	return t, nil
}

func exact(number float64) table.Cell {
	return table.Cell{Text: strconv.FormatFloat(number, 'f', -1, 64), Number: true}
}

// sharedValue returns what all of a document's texts have, or "" if they differ.
func sharedValue(d design.Document, owners []*corpus.Text, of func(*corpus.Text) string) (value string) {
	for k, sentence := range d.Sentences {
		if k > 0 && owners[sentence] != owners[d.Sentences[k-1]] && of(owners[sentence]) != value {
			return ""
		} else if k == 0 {
			value = of(owners[sentence])
		}
	}
	return value
}

// count returns every feature of a set that some split's training part chooses.
func (x *export) count(ctx context.Context, set int) (out study.ExportedFeatures, err error) {
	extractor := x.extractors[set]
	counter, chosen := extractor.Counter(x.documents), map[string]bool{}
	var fullest *matrix.Matrix
	var names []string
	for _, rows := range x.training {
		counts, columns, err := counter.Pick(ctx, rows)
		if err != nil {
			return out, err
		}
		for _, column := range columns {
			chosen[counts.Names[column]] = true
		}
		// A small training part may need a count of rarer n-grams, which holds all the others.
		if len(counts.Names) >= len(names) {
			fullest, names = counts.Matrix, counts.Names
		}
	}
	out = study.ExportedFeatures{Set: x.sets[set], Dense: extractor.Dense()}
	columns := slices.DeleteFunc(matrix.Range(len(names)), func(column int) bool { return !chosen[names[column]] })
	for _, column := range columns {
		out.Names = append(out.Names, names[column])
	}
	out.Matrix = fullest.Take(matrix.Range(len(x.documents)), columns)
	return out, nil
}
