package results

import (
	"bytes"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/internal/file/checksum"
	"github.com/isogloss/isogloss/pkg/design"
	"github.com/isogloss/isogloss/pkg/table"
)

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
	// RoleEstimates is for rows whose Columns are declared: see Output.AddEstimates.
	RoleEstimates Role = "estimates"
)

// Declaration is what the manifest says of a file.
type Declaration struct {
	Role Role `json:"role,omitempty"`
	// Columns is nil for a file that no claim can be about.
	Columns *Columns `json:"columns,omitempty"`
	// Further marks an experiment's files of estimates after its first, which a claim must name.
	Further bool `json:"further,omitempty"`
	// Text names the columns that hold text although all of it looks like numbers.
	Text []string `json:"text,omitempty"`
	// Keys is the number of leading columns that name a list of a ranking, or a row of numbers.
	Keys int `json:"keys,omitempty"`
	// Average is how the F1 of predictions averages over classes: macro or weighted.
	Average string `json:"average,omitempty"`
	// Target is set where predictions are of a number or a place.
	Target design.Target `json:"target,omitempty"`
	// MultiLabel names the corpora whose predictions are lists of labels.
	MultiLabel []string `json:"several,omitempty"`
}

// AddRanking adds a table of ranked lists. The columns before item name a list, and
// the column rank orders it.
func (o *Output) AddRanking(name string, t *table.Table, item string) {
	o.addParts(name, t.Columns, []Part{NewPart(t)}, Declaration{Role: RoleRanking, Keys: t.Index(item)})
}

// Part is some rows of a table as they are written, which takes far less room than their cells.
type Part struct {
	Rows     []byte
	Numerals []string
}

// NewPart writes a table's rows.
func NewPart(t *table.Table) Part {
	return Part{t.CSV()[len(table.New(t.Columns...).CSV()):], numerals(t)}
}

func (o *Output) addParts(name string, columns []string, parts []Part, declared Declaration) {
	rows := [][]byte{table.New(columns...).CSV()}
	for _, part := range parts {
		declared.Text, rows = appendNew(declared.Text, part.Numerals), append(rows, part.Rows)
	}
	data := slices.Concat(rows...)
	if strings.HasSuffix(name, ".gz") {
		data = pack(name, func(out io.Writer) { _, _ = out.Write(data) }) // a buffer takes every write
	}
	o.Files = append(o.Files, File{Name: name, Data: data, Declaration: declared})
}

// AddStoredRanking is AddRanking for a table that may outgrow memory. It takes files that hold the Rows of its parts,
// and the parts' Numerals, and joins them at a path in the folder of a task that Stores.
func (o *Output) AddStoredRanking(path string, columns []string, item string, files, numerals []string) error {
	parts := []io.Reader{bytes.NewReader(table.New(columns...).CSV())}
	for _, name := range files {
		part, err := os.Open(name)
		if err != nil {
			return err
		}
		defer part.Close()
		parts = append(parts, part)
	}
	out, err := os.Create(path)
	if err != nil {
		return err
	}
	sum, err := checksum.Copy(out, io.MultiReader(parts...))
	o.Files = append(o.Files, File{Name: filepath.Base(path), Stored: path, SHA256: sum,
		Declaration: Declaration{Role: RoleRanking, Keys: slices.Index(columns, item), Text: appendNew(nil, numerals)}})
	return errors.Join(err, out.Close())
}

// AddNumberParts is AddNumbers for a table that comes in parts.
func (o *Output) AddNumberParts(name string, columns []string, firstNumber string, parts []Part) {
	o.addParts(name, columns, parts, Declaration{Role: RoleNumbers, Keys: slices.Index(columns, firstNumber)})
}

// AddNumbers adds a table whose columns from firstNumber on are results. Those before it name a row.
func (o *Output) AddNumbers(name string, t *table.Table, firstNumber string) {
	o.AddNumberParts(name, t.Columns, firstNumber, []Part{NewPart(t)})
}
