package results

import (
	"path"
	"regexp"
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

// LongestPhrase is the most words in a row that are no quotation.
const LongestPhrase = 5

// inQuotes reaches to a finding's last mark, or the last before a further list, since a feature may have such marks too.
var inQuotes = regexp.MustCompile(`(“.*?”)(\. \p{Lu}\p{Ll}+: |[^”]*$)`)

// KeepPhrasesLocal is for an output whose features may be longer than LongestPhrase. It makes a file that Quotes of
// all that could name one: every figure and ranking, and any other table or file unless its cells are too short.
func (o *Output) KeepPhrasesLocal() {
	for i, file := range o.Files {
		switch file.Declaration.Role {
		case RoleSummary, RoleScores, RoleComparisons, RolePredictions:
		case RoleRanking, RoleEffects, RoleSeedWeights:
			o.Files[i].Quotes = true
		default:
			t, err := o.Table(file.Name)
			o.Files[i].Quotes = file.Quotes || !strings.Contains(file.Name, ".csv") || err != nil || holdsPhrases(t)
		}
	}
	add := func(name string, data []byte) { o.Files = append(o.Files, File{Name: name, Data: data, Quotes: true}) }
	o.Tables = slices.DeleteFunc(o.Tables, func(shown Table) bool {
		if !holdsPhrases(shown.Table) {
			return false
		}
		add("tables/"+shown.Name+".csv", shown.Table.CSV())
		add("tables/"+shown.Name+".md", shown.Table.Markdown())
		add("tables/"+shown.Name+".tex", shown.Table.LaTeX())
		return true
	})
	for _, figure := range o.Figures {
		add("figures/"+figure.Name+".png", figure.PNG)
		add("figures/"+figure.Name+".svg", figure.SVG)
	}
	o.Figures = nil
	for i, finding := range o.Findings {
		o.Findings[i] = inQuotes.ReplaceAllStringFunc(finding, func(quoted string) string {
			if parts := inQuotes.FindStringSubmatch(quoted); IsPhrase(parts[1]) {
				return "“…”" + parts[2]
			}
			return quoted
		})
	}
}

// IsPhrase reports whether a text is longer than LongestPhrase.
func IsPhrase(text string) bool { return strings.Count(text, " ") >= LongestPhrase }

func holdsPhrases(t *table.Table) bool {
	return slices.ContainsFunc(t.Records(), func(record []string) bool { return slices.ContainsFunc(record, IsPhrase) })
}

// Find returns the name that a file has in the tree, which is under Local if it had to go there.
func (t *Tree) Find(name string) string {
	name = t.Locate(name)
	if !t.Has(name) && t.Has(path.Join(Local, name)) {
		return path.Join(Local, name)
	}
	return name
}
