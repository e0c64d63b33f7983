// Package claim judges what a spec says of its own results.
//
// A claim is a sentence and its checks. A check picks rows of an experiment's results, and
// each row is one test, or their average is. The claim holds if every test supports it, and fails if one goes
// against it; where the data cannot tell, it is unsettled.
package claim

import (
	"cmp"
	"maps"
	"slices"

	"github.com/isogloss/isogloss/pkg/spec"
)

// Claim is an entry of a spec's claims.
type Claim struct {
	// Text is the claim in a sentence.
	Text  string `yaml:"text"`
	Check `yaml:",inline"`
	// And lists further checks, which must hold too.
	And []Check `yaml:"and,omitempty"`
	// Control changes the rows of every check, as in {experiment: contiguous}. The claim must hold there too.
	Control Selector `yaml:"control,omitempty"`
	// Exhibit names the table or figure to look at. The default is the experiment's first table.
	Exhibit string `yaml:"exhibit,omitempty"`
	// Note says why a claim has no check, or what its check leaves out.
	Note string `yaml:"note,omitempty"`
}

// Check says what some rows of the results must be.
type Check struct {
	// Of picks the rows: an experiment, perhaps a file, and the values that columns may have.
	Of Selector `yaml:"of,omitempty"`
	// Above is chance, a number, or a change of the columns that leads to other rows.
	Above *spec.Node `yaml:"above"`
	// Below is a number, or a change of the columns that leads to other rows.
	Below *spec.Node `yaml:"below"`
	// Near is published, a number, or a change of the columns that leads to other rows.
	Near *spec.Node `yaml:"near"`
	// Beyond is null, for rows that have a p-value of their own.
	Beyond *spec.Node `yaml:"beyond"`
	// Within is how far near reaches, or by how much a row may miss above or below.
	Within float64 `yaml:"within,omitempty"`
	// Rows says whether every row must pass, or their average. The default is every, and average for published cells.
	Rows string `yaml:"rows,omitempty" choices:"every,average"`
	// HigherIn names the class in which a row that is beyond null must have the higher value.
	HigherIn string `yaml:"higher-in,omitempty"`

	relation string
	// One of these stands on the other side of the relation.
	word   string
	number float64
	other  Selector
}

const every, average = "every", "average"

// Selector maps columns to the values that they may have. The keys experiment and file say where.
type Selector map[string][]string

func (s Selector) one(key string) string { return append(slices.Clip(s[key]), "")[0] }

func (s Selector) with(change Selector) Selector {
	changed := maps.Clone(s)
	maps.Copy(changed, change)
	return changed
}

// Read decodes a spec's claims about the experiments that it has.
func Read(section *spec.Node, experiments []string) (claims []Claim, err error) {
	for _, node := range section.Items() {
		var c Claim
		if err := node.Decode(&c); err != nil {
			return nil, err
		}
		if c.Text == "" {
			return nil, node.Errorf("a claim needs its sentence under the key text")
		}
		err := cmp.Or(c.read(node, experiments), checkExperiment(node.At("control"), c.Control, experiments))
		for i := range c.And {
			err = cmp.Or(err, c.And[i].read(node.At("and").Item(i), experiments))
		}
		if err != nil {
			return nil, err
		}
		claims = append(claims, c)
	}
	return claims, nil
}

func (c *Check) read(node *spec.Node, experiments []string) error {
	var side *spec.Node
	for _, each := range []*spec.Node{c.Above, c.Below, c.Near, c.Beyond} {
		if each.Given() && side != nil {
			return each.Errorf("a check takes one of above, below, near and beyond; list further checks under `and`")
		} else if each.Given() {
			side, c.relation = each, each.Key
		}
	}
	if side == nil && c.Of == nil {
		return nil
	} else if side == nil {
		return node.Errorf("say what the rows must be, with above, below, near or beyond")
	}
	if err := c.readSide(side); err != nil {
		return err
	}
	switch {
	case c.Within < 0 || c.Within == 0 && c.relation == "near":
		return node.At("within").Errorf("within is a distance above 0, as in `near: published` and `within: 0.05`")
	case c.word == "null" && c.Rows == average:
		return node.At("rows").Errorf("p-values have no average; use `above` or `below`, or remove `rows`")
	case c.word != "null" && c.HigherIn != "":
		return node.At("higher-in").Errorf("higher-in goes with `beyond: null`; to compare two rows, use `above`")
	case c.word == "published" && len(c.Of["table"]) != 1:
		return node.At("of").Errorf("name one of the published tables, as in `of: {table: 2}`")
	case c.word != "published" && c.Of["experiment"] == nil:
		return node.At("of").Errorf("name the experiment whose rows are meant, as in `of: {experiment: scores}`")
	}
	return cmp.Or(checkExperiment(node.At("of"), c.Of, experiments), checkExperiment(side, c.other, experiments))
}

func (c *Check) readSide(side *spec.Node) error {
	word := map[string]string{"above": "chance", "near": "published", "beyond": "null"}[c.relation]
	switch {
	case word != "" && side.Text() == word:
		c.word = word
	case c.relation == "beyond":
		return side.Errorf("beyond takes the word null")
	case side.IsMapping():
		return side.Decode(&c.other)
	case side.Decode(&c.number) != nil:
		return side.Errorf("%s takes %s a number, or other rows such as {corpus: fr}", c.relation, cmp.Or(word, "only")+",")
	}
	return nil
}

func checkExperiment(node *spec.Node, s Selector, experiments []string) error {
	switch names := s["experiment"]; {
	case len(names) > 1 || len(s["file"]) > 1:
		return node.Errorf("a check reads one file of one experiment; list further checks under `and`")
	case len(names) == 1 && !slices.Contains(experiments, names[0]):
		return node.At("experiment").Unknown("experiment", names[0], experiments)
	}
	return nil
}
