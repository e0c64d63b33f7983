package results

import "github.com/isogloss/isogloss/pkg/table"

// Role says what a file holds, for those who read a tree without knowing its kinds.
type Role string

// The roles. A file without one follows from those of its experiment that have one.
const (
	RoleSummary     Role = "summary"
	RoleScores      Role = "scores"
	RoleComparisons Role = "comparisons"
	RolePredictions Role = "predictions"
	RoleSegments    Role = "segments"
	RoleSeedWeights Role = "weights-by-seed"
	RoleEffects     Role = "effects"
	// RoleRanking is for lists of words or features: see Output.AddRanking.
	RoleRanking Role = "ranking"
	// RoleNumbers is for named rows of numbers: see Output.AddNumbers.
	RoleNumbers Role = "numbers"
)

// Declaration is what the manifest says of a file.
type Declaration struct {
	Role Role `json:"role"`
	// Keys is the number of leading columns that name a list of a ranking, or a row of numbers.
	Keys int `json:"keys,omitempty"`
	// Average is how the F1 of predictions averages over classes: macro or weighted.
	Average string `json:"average,omitempty"`
	// Several names the corpora whose predictions are lists of labels.
	Several []string `json:"several,omitempty"`
}

// AddRanking adds a table of ranked lists. The columns before item name a list, and
// the column rank orders it.
func (o *Output) AddRanking(name string, t *table.Table, item string) {
	o.addDeclared(name, t, Declaration{Role: RoleRanking, Keys: t.Index(item)})
}

// AddNumbers adds a table whose columns from firstNumber on are results. Those before it name a row.
func (o *Output) AddNumbers(name string, t *table.Table, firstNumber string) {
	o.addDeclared(name, t, Declaration{Role: RoleNumbers, Keys: t.Index(firstNumber)})
}

func (o *Output) addDeclared(name string, t *table.Table, d Declaration) {
	o.AddCSV(name, t)
	o.Files[len(o.Files)-1].Declaration = d
}
