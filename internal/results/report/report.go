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

	"github.com/isogloss/isogloss/internal/lists"
	"github.com/isogloss/isogloss/internal/results/explorer"
	"github.com/isogloss/isogloss/internal/results/methods"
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
	Claims  []claim
	Tally   string
	// Methods and References are plain text, and MethodFiles names their other forms.
	Methods, References, MethodFiles []string
	// Described reports whether any corpus has something to show.
	Described bool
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

// Additions are what a study knows and its tree does not hold.
type Additions struct {
	Methods methods.Methods
	// Trails has an entry for each claim, or none.
	Trails []Trail
}

// Trail says where else a claim's evidence is shown: beside a paper's table, or in the exhibit of its control.
type Trail struct{ Published, Control string }

// claim is a row of claims.csv with the places that show its evidence, the first of which its sentence leads to.
type claim struct {
	results.ClaimRow
	Links []link
}

type link struct{ ID, Text string }

func newClaim(row results.ClaimRow, trail Trail, paper []paperTable) claim {
	c := claim{ClaimRow: row}
	if slices.ContainsFunc(paper, func(t paperTable) bool { return t.Name == trail.Published }) {
		c.Links = append(c.Links, link{"published-" + trail.Published, "Table " + trail.Published + " beside the paper's"})
	} else if row.Exhibit != "" {
		c.Links = append(c.Links, link{anchor(row.Exhibit), "See the exhibit"})
	}
	if trail.Control != "" {
		c.Links = append(c.Links, link{anchor(trail.Control), "See the control"})
		if strings.Contains(row.Evidence, "under the control") {
			slices.Reverse(c.Links)
		}
	}
	return c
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

func (s section) empty() bool {
	return s.Failure == "" && len(s.Findings)+len(s.Warnings)+len(s.Notes)+len(s.Grids)+len(s.Images)+len(s.Files) == 0
}

// Render returns the page for a tree. The same tree gives the same bytes, but only one that is
// being built has titles and drawings for a phone.
func Render(tree *results.Tree, more Additions) ([]byte, error) {
	p, err := newPage(tree, more)
	if err != nil {
		return nil, err
	}
	layout, err := template.New(File).Funcs(template.FuncMap{"anchor": anchor, "breakable": breakable, "coded": coded}).Parse(pageText)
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

// nameList matches a list of ten short items or more. Its groups are the first four and the rest.
var nameList = regexp.MustCompile(`((?:[^,:<>]{1,90}, ){4})((?:[^,:<>]{1,90}, ){5,}[^,.:<> &]*)`)

// coded sets what a message has in backquotes as code, and folds long lists of names away.
func coded(text string) template.HTML {
	marked := backquoted.ReplaceAllString(template.HTMLEscapeString(text), "<code>$1</code>")
	const folded = `$1<label class="names"><input type="checkbox" aria-label="Show the whole list"><span>$2</span></label>`
	return template.HTML(nameList.ReplaceAllString(marked, folded))
}

// anchor returns the id of the exhibit at a path. A table and its figure share one.
func anchor(exhibit string) string { return "at-" + path.Base(exhibit) }

func newPage(tree *results.Tree, more Additions) (*page, error) {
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
		if s.Corpus && s.empty() {
			continue
		}
		p.Sections, p.Found, p.Described = append(p.Sections, s), p.Found || s.Findings != nil, p.Described || s.Corpus
	}
	// What is wrong with a corpus bears on every experiment, so it comes first.
	p.Alerts = alerts(slices.Concat(p.Sections[len(m.Experiments):], p.Sections[:len(m.Experiments)]))
	spec, err := tree.Read("spec.yaml")
	if err != nil {
		return nil, err
	}
	p.Spec = string(spec)
	p.Methods, p.References = more.Methods.Text()
	p.MethodFiles = slices.DeleteFunc(tree.Names(), func(name string) bool { return !strings.HasPrefix(name, "methods.") })
	if p.Paper, err = paperTables(tree); err != nil {
		return nil, err
	}
	claims, err := results.Claims.Read(tree.In(""))
	for i, row := range claims {
		var trail Trail
		if i < len(more.Trails) {
			trail = more.Trails[i]
		}
		p.Claims = append(p.Claims, newClaim(row, trail, p.Paper))
	}
	p.Tally, p.Behind = results.Tally(claims), findingsBehind(claims, m.Experiments)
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
		picture, err := newImage(tree, newCaption(tree, exhibit, "png", "svg", "pdf"))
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
	s.Files = lists.Filter(tree.Names(), func(name string) bool { return path.Dir(name) == listed.Folder })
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
