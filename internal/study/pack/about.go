package pack

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/isogloss/isogloss/pkg/table"
)

// Table lists the inputs, each with whether the archive holds it.
func (x Index) Table() *table.Table {
	t := table.New("input", "in the pack", "about")
	for i, inputs := range [][]Input{x.Held, x.Pinned, x.LeftOut} {
		for _, in := range inputs {
			t.Add(in.Name, []string{"yes", "by its address", "no"}[i], in.About)
		}
	}
	return t
}

func (p *packer) readme() []byte {
	m := p.tree.Manifest
	var out bytes.Buffer
	fmt.Fprintf(&out, "# %s\n\n", table.EscapeMarkdown(cmp.Or(m.Title, m.Name)))
	fmt.Fprintf(&out, "A study made with isogloss %s. Start with `results/report.html`. `spec.yaml` says what was run, "+
		"and `sha256sum -c SHA256SUMS` checks the files.\n\n", m.Release)
	if p.index.LeftOut == nil {
		out.WriteString("To see whether it reproduces:\n\n    isogloss rerun PACK.zip --out again\n")
	} else {
		fmt.Fprintf(&out, "It lacks some inputs, whose checksums are in `pack.json`. If you have them, unpack it, put them into `%s/`, and run:\n\n"+
			"    isogloss run spec.yaml --base %[1]s --out again\n    isogloss diff results again\n", p.index.Base)
	}
	if inputs := p.index.Table(); inputs.Rows != nil {
		fmt.Fprintf(&out, "\n## Inputs\n\n%s", inputs.Markdown())
	}
	credits := table.New("what", "makers and licence")
	credits.Add("this study", cmp.Or(strings.Join(p.Authors, "; "), "its authors")+"; "+cmp.Or(p.License, "no licence is stated"))
	credits.Add("isogloss "+m.Release, "MIT; its built-in taggers are under CC BY-SA 4.0 and LGPL-LR")
	for _, name := range slices.Sorted(maps.Keys(m.Credits)) {
		credits.Add(name, m.Credits[name])
	}
	fmt.Fprintf(&out, "\n## Licences and credits\n\n%s", credits.Markdown())
	return out.Bytes()
}

// work is an entry in the Citation File Format, version 1.2.0.
type work struct {
	Format     string              `yaml:"cff-version,omitempty"`
	Message    string              `yaml:"message,omitempty"`
	Type       string              `yaml:"type"`
	Title      string              `yaml:"title"`
	Authors    []map[string]string `yaml:"authors"`
	Abstract   string              `yaml:"abstract,omitempty"`
	Version    string              `yaml:"version,omitempty"`
	License    string              `yaml:"license,omitempty"`
	References []work              `yaml:"references,omitempty"`
}

// licences has the usual ones for data, as SPDX spells them. The format takes no other spelling.
var licences = []string{"CC0-1.0", "CC-BY-4.0", "CC-BY-SA-4.0", "CC-BY-NC-4.0", "CC-BY-ND-4.0", "CC-BY-NC-SA-4.0", "CC-BY-NC-ND-4.0",
	"CC-BY-3.0", "CC-BY-SA-3.0", "ODbL-1.0", "ODC-By-1.0", "PDDL-1.0", "MIT", "Apache-2.0", "BSD-3-Clause", "GPL-3.0-or-later", "LGPLLR"}

// spdx returns the identifier of a licence as people type it, such as "CC BY 4.0", or nothing.
func spdx(typed string) string {
	at := slices.IndexFunc(licences, func(name string) bool { return strings.EqualFold(name, strings.Join(strings.Fields(typed), "-")) })
	if at < 0 {
		return ""
	}
	return licences[at]
}

func (p *packer) citation() ([]byte, error) {
	m := p.tree.Manifest
	named := func(name string) []map[string]string { return []map[string]string{{"name": name}} }
	study := work{Format: "1.2.0", Message: "If you use this study, please cite it and its references.", Type: "dataset",
		Title: cmp.Or(m.Title, m.Name), Abstract: m.About, License: spdx(p.License),
		References: []work{{Type: "software", Title: "isogloss", Authors: named("The isogloss authors"), Version: m.Release, License: "MIT"}}}
	for _, author := range p.Authors {
		family, given, _ := strings.Cut(author, ",")
		if strings.TrimSpace(family) != "" && strings.TrimSpace(given) != "" {
			study.Authors = append(study.Authors, map[string]string{"family-names": strings.TrimSpace(family), "given-names": strings.TrimSpace(given)})
		} else {
			study.Authors = append(study.Authors, named(author)...)
		}
	}
	if p.License != "" && study.License == "" {
		p.index.Notes = append(p.index.Notes, "Only README.md states the licence. CITATION.cff takes one of "+strings.Join(licences, ", ")+".")
	}
	if study.Authors == nil {
		study.Authors = named("anonymous")
	}
	for _, name := range slices.Sorted(maps.Keys(m.Credits)) {
		study.References = append(study.References, work{Type: "data", Title: name, Authors: named(m.Credits[name])})
	}
	return yaml.Marshal(study)
}
