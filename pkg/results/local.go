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
	if file.Quotes && !t.Quotations {
		return path.Join(Local, folder, strings.TrimPrefix(file.Name, Local+"/"))
	}
	return path.Join(folder, file.Name)
}
