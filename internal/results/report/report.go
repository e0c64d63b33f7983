// Package report makes report.html: a whole results tree as one page that needs no other
// file, no network and no script.
//
// The page is made of what the manifest lists, so it knows no kind of experiment.
package report

import (
	"bytes"
	"cmp"
	_ "embed"
	"html/template"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/internal/results/explorer"
	"github.com/isogloss/isogloss/pkg/results"
)

// File is the report's name in a tree.
const File = "report.html"

var (
	//go:embed page.html
	pageText string
	//go:embed page.css
	styleText string
	// Style is what the explorer shares of the report's look.
	//
	//go:embed base.css
	Style string
)

type page struct {
	results.Manifest
	Heading string
	Style   template.CSS
	Claims  []results.ClaimRow
	// Behind holds the findings of the experiments that the claims point to, if they are few.
	Behind []string
	// Found reports whether any experiment has findings.
	Found bool
	// Alerts holds every section's warnings, each text once.
	Alerts   []*alert
	Paper    []paperTable
	Sections []section
	Spec     string
	// Explorer and Links name the explorer and the file that turns the links to it on, if the tree has them.
	Explorer, Links string
}

// alert is a warning with the sections that gave it.
type alert struct {
	Text string
	From []section
}

type section struct {
	results.Section
	ID     string
	Corpus bool
	Grids  []grid
	Images []image
	Files  []string
}

// Render returns the page for a tree. The same tree gives the same bytes, but only one that is
// being built has titles and drawings for a phone.
func Render(tree *results.Tree) ([]byte, error) {
	p, err := newPage(tree)
	if err != nil {
		return nil, err
	}
	layout, err := template.New(File).Funcs(template.FuncMap{"anchor": anchor, "tally": results.Tally, "breakable": breakable, "coded": coded}).Parse(pageText)
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	err = layout.Execute(&out, p)
	return out.Bytes(), err
}

// breakable lets a heading such as England+Ireland wrap.
func breakable(text string) template.HTML {
	return template.HTML(strings.ReplaceAll(template.HTMLEscapeString(text), "+", "+<wbr>"))
}

var backquoted = regexp.MustCompile("`([^`]+)`")

// coded sets what a message has in backquotes as code.
func coded(text string) template.HTML {
	return template.HTML(backquoted.ReplaceAllString(template.HTMLEscapeString(text), "<code>$1</code>"))
}

// anchor returns the id of the exhibit at a path. A table and its figure share one.
func anchor(exhibit string) string { return "at-" + path.Base(exhibit) }

func newPage(tree *results.Tree) (*page, error) {
	m := tree.Manifest
	p := &page{Manifest: m, Heading: cmp.Or(m.Title, m.Name), Style: template.CSS(Style + styleText)}
	if tree.Has(explorer.File) {
		p.Explorer, p.Links = explorer.File, Links().Name
	}
	for i, listed := range slices.Concat(m.Experiments, m.Corpora) {
		s, err := newSection(tree, listed)
		if err != nil {
			return nil, err
		}
		s.Corpus = i >= len(m.Experiments)
		p.Sections, p.Found = append(p.Sections, s), p.Found || s.Findings != nil
	}
	// What is wrong with a corpus bears on every experiment, so it comes first.
	p.Alerts = alerts(slices.Concat(p.Sections[len(m.Experiments):], p.Sections[:len(m.Experiments)]))
	spec, err := tree.Read("spec.yaml")
	if err != nil {
		return nil, err
	}
	p.Spec = string(spec)
	if p.Claims, err = results.Claims.Read(tree.In("")); err != nil {
		return nil, err
	}
	p.Behind = findingsBehind(p.Claims, m.Experiments)
	p.Paper, err = paperTables(tree)
	return p, err
}

func findingsBehind(claims []results.ClaimRow, experiments []results.Section) (findings []string) {
	const few = 3
	claimed := func(shown results.Exhibit) bool {
		return slices.ContainsFunc(claims, func(c results.ClaimRow) bool { return c.Exhibit == shown.Path })
	}
	for _, e := range experiments {
		if slices.ContainsFunc(slices.Concat(e.Tables, e.Figures), claimed) {
			findings = append(findings, e.Findings...)
		}
	}
	if len(findings) > few {
		return nil
	}
	return findings
}

func newSection(tree *results.Tree, listed results.Section) (section, error) {
	s := section{Section: listed, ID: "in-" + strings.ReplaceAll(listed.Folder, "/", ".")}
	for _, exhibit := range listed.Tables {
		t, err := tree.Table(exhibit.Path + ".csv")
		if err != nil {
			return s, err
		}
		links := newLinker(tree, listed.Name, exhibit.Path, t)
		s.Grids = append(s.Grids, newGrid(newCaption(tree, exhibit, "csv", "md", "tex"), tree.Titles.Table(t), links))
	}
	for _, exhibit := range listed.Figures {
		picture, err := newImage(tree, newCaption(tree, exhibit, "png", "svg"))
		if err != nil {
			return s, err
		}
		if i := slices.IndexFunc(s.Grids, func(g grid) bool { return g.Caption.File() == picture.Caption.File() }); i >= 0 {
			if picture.Caption.Name != "" {
				picture.Caption.Name += ", drawn"
			}
			s.Grids[i].Image = &picture
		} else {
			s.Images = append(s.Images, picture)
		}
	}
	for _, name := range tree.Names() {
		if path.Dir(name) == listed.Folder {
			s.Files = append(s.Files, name)
		}
	}
	return s, nil
}

func alerts(sections []section) (all []*alert) {
	byText := map[string]*alert{}
	for _, s := range sections {
		for _, text := range s.Warnings {
			if byText[text] == nil {
				byText[text] = &alert{Text: text}
				all = append(all, byText[text])
			}
			byText[text].From = append(byText[text].From, s)
		}
	}
	return all
}
