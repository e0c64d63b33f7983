package usage

import (
	"slices"

	"github.com/isogloss/isogloss/internal/vectors/shift"
	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/study"
	"github.com/isogloss/isogloss/pkg/table"
)

// lookUp asks whether class To says the second word of each pair where class From says the first.
type lookUp struct {
	// Corpus is empty for every corpus.
	Corpus string     `yaml:"corpus,omitempty"`
	From   string     `yaml:"from"`
	To     string     `yaml:"to"`
	Pairs  [][]string `yaml:"pairs"`
}

type answer struct {
	From, To, Word, Expected string
	// Neighbour is empty, and Rank 0, where a word is too rare to have a vector.
	Neighbour string
	Rank      int
	// RankOfOthers leaves out the word itself.
	RankOfOthers int
}

func (l lookUp) concerns(corpus string, classes study.Classes) bool {
	return (l.Corpus == "" || l.Corpus == corpus) && l.From != l.To && slices.Contains(classes, l.From) && slices.Contains(classes, l.To)
}

func (p *pair) lookUps() []lookUp {
	return slices.DeleteFunc(slices.Clone(p.LookUp), func(l lookUp) bool { return p.sides[1].isRest() || !l.concerns(p.corpus.Name, p.classes) })
}

// checkLookUps checks names against the whole spec, so that a run on fewer corpora or classes needs no other change.
func (x *experiment) checkLookUps(e *study.Experiment) error {
	var labels []string
	for _, c := range e.Corpora {
		labels = append(labels, c.Classes...)
	}
	for i, l := range x.LookUp {
		node := e.Node.At("look-up").Item(i)
		if _, err := e.Corpus(node.At("corpus")); l.Corpus != "" && err != nil {
			return err
		}
		for _, key := range []string{"from", "to"} {
			if label := node.At(key).Text(); !slices.Contains(labels, label) {
				return node.At(key).Unknown("class", label, labels)
			}
		}
		if l.From == l.To || len(l.Pairs) == 0 || len(l.Pairs) > 1000 || slices.ContainsFunc(l.Pairs, func(words []string) bool { return len(words) != 2 }) {
			return node.Errorf("a look-up needs two classes and up to 1000 pairs of words, as in {from: A, to: B, pairs: [[lorry, truck]]}")
		}
	}
	return nil
}

func answers[R shift.Relation](p *pair, seeds []R) []answer {
	var all []answer
	fold := p.corpus.Tokenizer().Fold
	for _, l := range p.lookUps() {
		for _, words := range l.Pairs {
			a := answer{From: l.From, To: l.To, Word: fold(words[0]), Expected: fold(words[1])}
			if ranked := shift.Neighbours(seeds, slices.Index(p.classes, l.From), a.Word); ranked != nil {
				a.Neighbour, a.Rank = ranked[0], slices.Index(ranked, a.Expected)+1
				a.RankOfOthers = slices.Index(slices.DeleteFunc(ranked, func(word string) bool { return word == a.Word }), a.Expected) + 1
			}
			all = append(all, a)
		}
	}
	return all
}

func addAnswers(output *results.Output, compared []outcome) {
	shown := table.New("corpus", "from", "to", "word", "expected", "neighbour", "rank", "recurs")
	for _, o := range compared {
		for _, a := range o.Answers {
			var rank any = a.Rank
			verdict := "no"
			switch {
			case a.Rank == 0:
				rank, verdict = nil, "too rare"
			case a.Rank == 1:
				verdict = "yes"
			case a.RankOfOthers == 1:
				verdict = "second to itself"
			}
			shown.Add(o.corpus.Title(), a.From, a.To, a.Word, a.Expected, a.Neighbour, rank, verdict)
		}
	}
	if len(shown.Rows) > 0 {
		output.AddTable("look-up", "Expected pairs: each word's nearest neighbour in the other variety over all seeds, "+
			"and the rank of the expected one. A word that is its own neighbour shows no replacement.", shown)
	}
}
