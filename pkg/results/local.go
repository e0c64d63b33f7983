package results

import (
	"path"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/pkg/table"
)

// Local is the folder for all that quotes the corpus. The rest of a tree can be published.
const Local = "local"

// IsLocal reports whether a file is not for publishing. An experiment may have a folder
// of that name too, for its models.
func IsLocal(name string) bool { return slices.Contains(strings.Split(path.Dir(name), "/"), Local) }

// AddQuotingCSV is AddCSV for a table that holds sentences of the corpus.
func (o *Output) AddQuotingCSV(name string, t *table.Table) {
	o.AddCSV(name, t)
	o.Files[len(o.Files)-1].Quotes = true
}

// place returns the name in the tree of a file of a section's folder.
func (t *Tree) place(folder string, file File) string {
	if file.Private || file.Quotes && !t.Quotations {
		return path.Join(Local, folder, strings.TrimPrefix(file.Name, Local+"/"))
	}
	return path.Join(folder, file.Name)
}

// FeatureColumns names the columns whose cells are features. The report leads from them to
// the explorer, by the columns corpus and features of their row.
func FeatureColumns() []string { return []string{"feature", "word", "neighbour"} }

// FeatureList says that a cell of a table names several features, in this order and with ", " between them.
type FeatureList struct {
	Row         int
	Column      string
	Corpus, Set string
	Features    []string
}

// ListFeatures says which cells of the table that was added last are lists of features.
func (o *Output) ListFeatures(lists []FeatureList) { o.Tables[len(o.Tables)-1].FeatureLists = lists }

// QuotingFeatures starts the warning of an experiment whose features are long enough to be sentences.
const QuotingFeatures = "The features in these results may quote the corpus"
