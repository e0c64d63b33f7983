// Package covariate words what every kind says of the fields that a study holds constant.
package covariate

import (
	"fmt"
	"strings"
)

// Names are a corpus's covariates.
type Names []string

func (n Names) String() string {
	if len(n) < 3 {
		return strings.Join(n, " and ")
	}
	return strings.Join(n[:len(n)-1], ", ") + " and " + n[len(n)-1]
}

// Held returns a clause such as ", with gender held constant", or nothing where there are no covariates.
func (n Names) Held() string {
	if len(n) == 0 {
		return ""
	}
	return fmt.Sprintf(", with %s held constant", n)
}

// NothingLeft warns that some classes, or a number, go wholly with the covariates.
func (n Names) NothingLeft(corpus, target string) string {
	return fmt.Sprintf("In %s, holding %s constant leaves nothing to compare: %s cannot be separated from %[2]s, since too few texts of one level "+
		"differ in it. No test was made. Add texts that break the pattern; without `covariates`, a finding may be due to either.", corpus, n, target)
}
