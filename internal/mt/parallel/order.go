package parallel

import (
	"github.com/isogloss/isogloss/internal/file/textfile"
	"github.com/isogloss/isogloss/internal/text/register"
)

// orderSample is how many pairs CheckOrder reads.
const orderSample = 2000

// CheckOrder refuses a table whose register markers stand in the source's column, unless
// Columns says which is which. Read as it is, such a table would seem to have no register.
func (t Text) CheckOrder(rules *register.Rules) error {
	if t.Path == "" || t.Columns != nil || formatOf(t.Path) != "table" {
		return nil
	}
	var read, inSource, inTarget int
	for pair, err := range t.Pairs() {
		if err != nil {
			return err
		}
		if rules.Label("", pair.Source) != register.Neutral {
			inSource++
		}
		if rules.Label("", pair.Target) != register.Neutral {
			inTarget++
		}
		if read++; read == orderSample {
			break
		}
	}
	if inSource >= max(2, read/100) && inSource > 5*inTarget {
		return textfile.Errorf(t.Path, 0, "the %s markers stand in the source's column; say which columns hold the source and the translation, "+
			"as in `columns: [2, 1]` or --columns 2,1", rules.Language)
	}
	return nil
}
