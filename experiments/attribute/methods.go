package attribute

import (
	"fmt"

	"github.com/isogloss/isogloss/internal/results/methods"
	"github.com/isogloss/isogloss/internal/study/crossval"
)

func (s Settings) method(o *options) string {
	var models []string
	for _, m := range s.Models {
		models = append(models, crossval.DescribeModel(m))
	}
	for _, set := range s.Sets {
		if set.Model != nil {
			models = append(models, "for "+set.Heading()+" instead "+crossval.DescribeModel(set.Model))
		}
	}
	method := "The disputed texts were attributed by " + methods.List(models) + ", with probabilities calibrated on held-out passages of the known texts."
	if !o.Closed {
		method += " A label was withheld where a text was too unlike the likeliest class."
	}
	if o.Rounds > 0 {
		method += fmt.Sprintf(" The impostors method [@koppel2014] ran for %d rounds, with the distance %s.", o.Rounds, o.Distance)
	}
	return method
}
