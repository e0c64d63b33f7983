package usage

import (
	"cmp"

	"github.com/isogloss/isogloss/internal/vectors/embedding"
	"github.com/isogloss/isogloss/internal/vectors/shift"
	"github.com/isogloss/isogloss/internal/vectors/word2vec"
	"github.com/isogloss/isogloss/pkg/spec"
	"github.com/isogloss/isogloss/pkg/study"
)

const (
	methodDefault = "default"
	methodOverlap = "overlap"
	methodPaper   = "paper"
)

// methods words each method: what it measures, its step in the pipeline, and how it compares a word's vectors.
var methods = map[string]struct{ distance, step, how string }{
	methodDefault: {"cosine distance", "rotate one space onto the other", "after rotating one space onto the other"},
	methodOverlap: {"share of other neighbours", "compare lists of neighbours", "by their lists of nearest neighbours"},
	methodPaper:   {"misalignment score", "map by least squares", "after mapping one space onto the other by least squares"},
}

type options struct {
	Method  string            `yaml:"method" choices:"default,overlap,paper"`
	Corpora []string          `yaml:"corpora"`
	Classes study.Comparisons `yaml:"classes"`
	// Seeds gives one training of each class for each seed. The first also draws the null.
	Seeds []int64 `yaml:"seeds"`
	// Permutations is the number of null splits.
	Permutations int `yaml:"deals" range:"3,200"`
	// Neighbours is the length of the lists whose overlap is measured.
	Neighbours int `yaml:"neighbours" range:"1,500"`
	// Map is the class that the paper's method maps onto the other: "smaller" or "larger".
	Map string `yaml:"map" choices:"smaller,larger"`
	// FDR is the false discovery rate at which a word counts as significant.
	FDR float64 `yaml:"fdr"`
	// Top limits the rows of each pair in words.csv; 0 keeps all.
	Top int `yaml:"top"`
	// Vectors names a file of vectors to start from.
	Vectors *spec.Node `yaml:"vectors" json:"-"`
	// Save is the file ending under which the first seed's vectors go into the results.
	Save   string   `yaml:"save,omitempty" choices:"vec,bin,glove,vec.gz,bin.gz,glove.gz"`
	LookUp []lookUp `yaml:"look-up,omitempty"`
}

func defaults(method string) (*options, *word2vec.Options) {
	o := &options{Method: methodDefault, Seeds: []int64{1, 2, 3, 4, 5}, Permutations: 5, Neighbours: 50, Map: "smaller", FDR: 0.05}
	t := word2vec.Standard()
	t.Dimensions = 0
	if method != methodPaper {
		t.Model, t.Window, t.Epochs, t.MinCount = word2vec.SkipGram, 2, 0, 10
	}
	return o, &t
}

// settle fills in what depends on the size of a class and on the starting vectors' dimensions.
func settle(t word2vec.Options, tokens, startDimensions int) word2vec.Options {
	const enoughTokens = 1_500_000
	standard := word2vec.Standard()
	t.Dimensions = cmp.Or(t.Dimensions, startDimensions, standard.Dimensions)
	t.Epochs = cmp.Or(t.Epochs, max(standard.Epochs, min(15, enoughTokens/max(1, tokens))))
	return t
}

func check(node *spec.Node, o *options, t *word2vec.Options) error {
	if !(o.FDR > 0 && o.FDR < 1) {
		return node.At("fdr").Errorf("fdr is %v; give a share between 0 and 1, such as 0.05", o.FDR)
	}
	return cmp.Or(
		node.Within("dimensions", settle(*t, 0, 0).Dimensions, 2, embedding.MaxDimensions),
		study.Distinct(node.At("seeds"), o.Seeds),
		node.Within("seeds", len(o.Seeds), 1, 50),
		node.Within("top", o.Top, 0, 2*shift.MaxWords),
	)
}
