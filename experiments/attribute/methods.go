package attribute

import (
	"fmt"
	"math"
	"slices"

	"github.com/isogloss/isogloss/internal/lists"
	"github.com/isogloss/isogloss/internal/results/methods"
	"github.com/isogloss/isogloss/internal/study/crossval"
)

func (s Settings) method() string {
	models := lists.Map(s.Models, crossval.DescribeModel)
	for _, set := range s.Sets {
		if set.Model != nil {
			models = append(models, "for "+set.Heading()+" instead "+crossval.DescribeModel(set.Model))
		}
	}
	return "The disputed texts were attributed by " + methods.List(models) +
		", with probabilities calibrated on held-out passages of the known texts."
}

// checks tells which tests of the verdicts ran, since each needs enough classes.
func (o *options) checks(found []findings) string {
	var verified, scored bool
	for _, f := range found {
		verified = verified || slices.ContainsFunc(f.Verdicts, func(v verdict) bool { return v.Threshold.Unset == "" && !math.IsNaN(v.Likeness) })
		scored = scored || f.Impostors.Texts != nil
	}
	method := "Each text was assumed to be of one of the classes."
	if !o.Closed && (verified || scored && o.Impostors.Given()) {
		method = "A label was withheld where a text was too unlike the likeliest class."
	}
	if scored {
		method += fmt.Sprintf(" The impostors method [@koppel2014] ran for %d rounds, with the distance %s.", o.Rounds, o.Distance)
	}
	return method
}
