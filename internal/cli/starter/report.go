package starter

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/internal/corpus/files"
	"github.com/isogloss/isogloss/pkg/corpus"
	"github.com/isogloss/isogloss/pkg/table"
)

// Report says what was found: columns or layout, language, classes and sizes.
func (d *Draft) Report() string {
	var out strings.Builder
	fmt.Fprintf(&out, "Texts: %d, typically of %d %s. Files: %d (%s).\n", len(d.Corpus.Texts), d.medianWords, d.measure(), d.Files, d.Format)
	for _, root := range d.Roots {
		if root.Part != corpus.Unassigned {
			fmt.Fprintf(&out, "Part %s: %d texts in %s\n", root.Part, d.Arrived[root.Part], root.Path)
		}
	}
	fmt.Fprintf(&out, "Language: %s (%s).\n", d.Language, d.languageNote())
	for _, m := range d.Options.Metadata {
		fmt.Fprintf(&out, "Metadata: %s, by its column %s.\n", m.Path, cmp.Or(m.Key, "that fits best"))
	}
	if len(d.Corpus.Disputed) > 0 {
		fmt.Fprintf(&out, "Disputed texts, never trained on: %d.\n", len(d.Corpus.Disputed))
	}
	d.reportDesign(&out)
	if d.Columns == nil {
		fmt.Fprintf(&out, "Labels come from %s.\n", describeField(d.Options.Label))
		if d.Options.Group != "" && d.Corpus.Grouped() {
			fmt.Fprintf(&out, "Groups come from %s.\n", describeField(d.Options.Group))
		}
	} else {
		fmt.Fprintf(&out, "\n%s", d.columnTable().Text())
	}
	if d.Options.Label != "none" {
		fmt.Fprintf(&out, "\n%s", d.classTable().Text())
	}
	usable := labels(d.usable())
	small := slices.DeleteFunc(d.Corpus.Classes(), func(label string) bool { return slices.Contains(usable, label) })
	if len(small) > 0 && d.Options.Label != "none" {
		fmt.Fprintf(&out, "\nClasses with too few texts or groups to train and test on: %d (%s)\n", len(small),
			quoteAll(small[:min(len(small), 10)]))
	}
	if len(d.Corpus.Warnings) > 0 {
		fmt.Fprintf(&out, "\n%s\n", strings.Join(d.Corpus.Warnings, "\n"))
	}
	return out.String()
}

// reportDesign gives the ranges of numbers and places, in which a wrong guess shows.
func (d *Draft) reportDesign(out io.Writer) {
	span := func(of func(corpus.Text) float64) string {
		order := func(a, b corpus.Text) int { return cmp.Compare(of(a), of(b)) }
		return fmt.Sprintf("%.5g to %.5g", of(slices.MinFunc(d.Corpus.Texts, order)), of(slices.MaxFunc(d.Corpus.Texts, order)))
	}
	if d.Corpus.Number != "" {
		fmt.Fprintf(out, "Numbers: %s.\n", span(func(t corpus.Text) float64 { return t.Number }))
	}
	if d.Corpus.Placed {
		fmt.Fprintf(out, "Places: %s° north, %s° east.\n",
			span(func(t corpus.Text) float64 { return t.Place.Latitude }), span(func(t corpus.Text) float64 { return t.Place.Longitude }))
	}
	if d.Options.Pair == files.LinePairs && d.Columns == nil {
		fmt.Fprintln(out, "The files are aligned line by line, so each line is compared with its other versions.")
	}
}

// measure names what lengths are counted in.
func (d *Draft) measure() string {
	if d.borderless {
		return "phrases"
	}
	return "words"
}

func (d *Draft) languageNote() string {
	switch {
	case d.byExtension:
		return "the files' extension"
	case !d.guessed:
		return "as given"
	case d.Language == undetermined:
		return "not recognised; give its code, such as it or pt-BR"
	}
	return "guessed from its function words"
}

func describeField(field string) string {
	switch field {
	case "none":
		return "nowhere"
	case "folder":
		return "the name of each file's folder"
	case "subfolder":
		return "the folders inside each class's folder"
	case "work":
		return "each file's name without its last, numbered piece"
	case "file":
		return "each file's name"
	case "1", "2", "3", "4", "5":
		return "piece " + field + " of each file's name, cut at underscores"
	}
	if number, isWord := strings.CutPrefix(field, "word-"); isWord {
		return "word " + number + " of each file's name"
	}
	return fmt.Sprintf("the field %q", field)
}

func (d *Draft) columnTable() *table.Table {
	uses := map[string]string{d.Options.Text: "text", d.Options.Label: "label", d.Options.Group: "group", d.Options.Part: "part",
		d.Options.Number: "number", d.Options.Pair: "pair"}
	for _, key := range d.Options.Place {
		uses[key] = "place"
	}
	t := table.New("column", "values", "mean length", "used as")
	for _, column := range d.Columns {
		t.Add(column.Key, column.Distinct, table.Fixed(column.Length, 0), uses[column.Key])
	}
	return t
}

func (d *Draft) classTable() *table.Table {
	const mostRows = 40
	presplit, grouped := d.Corpus.Presplit(), d.Corpus.Grouped()
	columns := []string{"class", "texts", d.measure()}
	if grouped {
		columns = append(columns, "groups")
	}
	if presplit {
		columns = append(columns, "train", "test", "other")
	}
	t := table.New(columns...)
	for _, c := range d.classes[:min(mostRows, len(d.classes))] {
		row := []any{c.label, c.size() + c.texts[corpus.Spare] + c.texts[corpus.Dev], c.words}
		if grouped {
			row = append(row, len(c.groups))
		}
		if presplit {
			row = append(row, c.texts[corpus.Train], c.texts[corpus.Test], c.texts[corpus.Spare]+c.texts[corpus.Dev])
		}
		t.Add(row...)
	}
	if more := len(d.classes) - mostRows; more > 0 {
		t.Add(append([]any{fmt.Sprintf("and %d more", more)}, make([]any, len(columns)-1)...)...)
	}
	return t
}
