package study

import (
	"context"
	"slices"

	"github.com/isogloss/isogloss/internal/results/explorer"
	"github.com/isogloss/isogloss/pkg/design"
	"github.com/isogloss/isogloss/pkg/run/task"
	"github.com/isogloss/isogloss/pkg/study/feature"
	"github.com/isogloss/isogloss/pkg/study/source"
)

// exploration is what the explorer shows of a corpus, and the parameters of the task that encodes it.
type exploration struct {
	// Corpus ends with so many Disputed texts.
	Corpus   *source.Corpus
	Disputed int
	Title    string
	Sets     []*exploredSet
	Dense    []explorer.SetName
	Budget   int

	family  *Family
	encoded task.Of[string]
}

type exploredSet struct {
	explorer.SetName
	Extractor *feature.Extractor
}

// planExplorer defines a task for each corpus, with every feature set that an experiment counts in it.
func (s *Study) planExplorer() (tasks []*task.Task) {
	if s.Top.Explorer != nil && !*s.Top.Explorer {
		return nil
	}
	for _, c := range s.Corpora {
		x, err := s.explore(c, len(c.Disputed))
		if err != nil { // the disputed texts lack the lemmas or tags that a set needs
			x, err = s.explore(c, 0)
		}
		if err != nil || c.Frequencies != nil {
			continue // only a sweep's version of the corpus has them, or it has no texts
		}
		definition := task.Definition{Name: "explorer: " + c.Name, Params: x, Needs: slices.Clone(c.Needs), Seconds: 1}
		for _, set := range x.Sets {
			definition.Needs = append(definition.Needs, set.Extractor.Needs...)
		}
		x.encoded = task.New(definition, x.encode)
		s.explored, tasks = append(s.explored, x), append(tasks, x.encoded.Task)
	}
	return tasks
}

func (s *Study) explore(c *source.Corpus, disputed int) (*exploration, error) {
	x := &exploration{Corpus: c.Extended(c.Disputed[:disputed]), Disputed: disputed, Title: c.Heading(), Budget: explorer.Budget / len(s.Corpora)}
	x.family = s.alone(c)
	for _, e := range s.Experiments {
		for _, bound := range e.bound {
			if bound.Corpus.Name != c.Name {
				continue
			}
			if bound.Dense() {
				x.Dense = append(x.Dense, explorer.SetName{Name: bound.Set.Name})
				continue
			}
			extractor, err := s.Features.Bind(bound.Set, x.Corpus, bound.Reading)
			if err != nil {
				return nil, err
			}
			set := x.add(explorer.SetName{Name: bound.Set.Name, Title: bound.Set.Heading()}, extractor)
			set.Experiments = append(set.Experiments, e.Name)
		}
	}
	// Words can always be looked up, and some kinds list them without a feature set.
	recipe := feature.Recipe{Of: "words", Ngrams: []int{1, 1}}
	words, err := s.Features.Bind(&feature.Set{Recipe: recipe}, x.Corpus, feature.Reading{})
	if err != nil {
		return nil, err
	}
	at := slices.IndexFunc(x.Sets, func(set *exploredSet) bool {
		return set.Extractor.Notation() == words.Notation() && set.Extractor.Lexicon == nil
	})
	if at >= 0 {
		x.Sets[at].Words = true
	} else if !c.Borderless || x.Sets == nil {
		x.add(explorer.SetName{Name: "(words)", Title: "any words", Words: true}, words)
	}
	return x, nil
}

func (x *exploration) add(name explorer.SetName, extractor *feature.Extractor) *exploredSet {
	for _, set := range x.Sets {
		if set.Name == name.Name && set.Extractor.Notation() == extractor.Notation() {
			return set
		}
	}
	x.Sets = append(x.Sets, &exploredSet{name, extractor})
	return x.Sets[len(x.Sets)-1]
}

func (x *exploration) encode(ctx context.Context) (string, error) {
	texts, err := x.Corpus.Load(ctx)
	if err != nil {
		return "", err
	}
	d, err := x.family.Design(ctx, design.Class)
	if err != nil {
		return "", err
	}
	c := explorer.NewCorpus(x.Corpus.Name, x.Title, texts, d.Units())
	c.Dense = x.Dense
	// The counting comes first, since the readers may hold all the corpus's tags.
	counts := make([]feature.ClassCounts, len(x.Sets))
	for i, set := range x.Sets {
		counts[i], err = set.Extractor.CountByClass(ctx, c.Class, len(c.Class)-x.Disputed, c.MostFeatures(x.Budget/len(x.Sets)))
		if err != nil {
			return "", err
		}
	}
	for i, set := range x.Sets {
		read, err := set.Extractor.Passages(ctx)
		if err != nil {
			return "", err
		}
		c.Add(set.Extractor.Notation(), read, explorer.Set{SetName: set.SetName, Counts: explorer.Counts(counts[i])})
	}
	return c.Encode(ctx, x.Budget)
}
