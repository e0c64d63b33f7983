package claim

import "github.com/isogloss/isogloss/pkg/results"

// Published returns the name of the paper's table that the claim is about, if any.
func (c Claim) Published() string {
	if c.word != "published" {
		return ""
	}
	return c.Of.one("table")
}

// ControlExhibit returns the path of the table or figure that shows the claim under its control, if that is another.
func (c Claim) ControlExhibit(tree *results.Tree) string {
	if c.Control == nil || c.Of == nil {
		return ""
	}
	own := c.exhibit(tree)
	c.Of = c.Of.with(c.Control)
	control := c.exhibit(tree)
	if control == "" || control == own { // a paper's name for an exhibit means only the experiment's own
		c.Exhibit = ""
		control = c.exhibit(tree)
	}
	if control == own {
		return ""
	}
	return control
}
