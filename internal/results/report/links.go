package report

import (
	"html/template"
	"net/url"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/internal/results/explorer"
	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/table"
)

// Links returns the file that turns the report's links to the explorer on. It lies beside the
// explorer, so a tree that is published without local/ shows its features as plain text.
func Links() results.File {
	const style = "a.local { visibility: visible; pointer-events: auto; color: var(--link) }\n.if-local { display: block }\n"
	return results.File{Name: results.Local + "/links.css", Data: []byte(style)}
}

// linker leads the features of an experiment's table to their lines.
type linker struct {
	experiment string
	// named is the table as its CSV file has it, with the spec's names.
	named *table.Table
	lists map[int]results.FeatureList
}

func newLinker(tree *results.Tree, experiment, exhibit string, named *table.Table) *linker {
	if !tree.Has(explorer.File) {
		return nil
	}
	l := &linker{experiment, named, map[int]results.FeatureList{}}
	for _, list := range tree.FeatureLists[exhibit] {
		l.lists[list.Row] = list
	}
	return l
}

// cell returns a cell's text with its links.
func (l *linker) cell(row int, column, text string) template.HTML {
	if l == nil || text == "" {
		return template.HTML(template.HTMLEscapeString(text))
	}
	list, listed := l.lists[row]
	if !listed || list.Column != column {
		list = results.FeatureList{Corpus: l.at(row, "corpus"), Set: l.at(row, "features")}
		if slices.Contains(results.FeatureColumns(), column) {
			list.Features = []string{text}
		}
	}
	var out strings.Builder
	for _, feature := range list.Features {
		before, rest, found := strings.Cut(text, feature)
		if !found {
			break
		}
		query := url.Values{"experiment": {l.experiment}, "corpus": {list.Corpus}, "features": {list.Set}, "feature": {feature}}
		if file := l.at(row, "file"); file != "" {
			query["field"], query["value"] = []string{"text"}, []string{file}
		}
		note, more, comma := strings.Cut(rest, ", ")
		out.WriteString(template.HTMLEscapeString(before) + `<a class="local" href="` + explorer.File + "#" + template.HTMLEscapeString(query.Encode()) + `">`)
		out.WriteString("<span>" + template.HTMLEscapeString(feature) + "</span></a>" + template.HTMLEscapeString(note))
		if text = more; comma {
			out.WriteString(", ")
		}
	}
	return template.HTML(out.String() + template.HTMLEscapeString(text))
}

func (l *linker) at(row int, column string) string {
	return table.Field(l.named.Columns, l.named.Rows[row], column).Text
}
