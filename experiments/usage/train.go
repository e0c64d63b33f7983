package usage

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/isogloss/isogloss/internal/vectors/embedding"
	"github.com/isogloss/isogloss/internal/vectors/shift"
	"github.com/isogloss/isogloss/internal/vectors/vectorfile"
	"github.com/isogloss/isogloss/internal/vectors/word2vec"
	"github.com/isogloss/isogloss/pkg/design"
	"github.com/isogloss/isogloss/pkg/run/task"
	"github.com/isogloss/isogloss/pkg/stats/seed"
	"github.com/isogloss/isogloss/pkg/study"
	"github.com/isogloss/isogloss/pkg/study/source"
)

// trainer trains vectors on parts of one corpus.
type trainer struct {
	*experiment
	corpus *source.Corpus
	family *study.Family
	// starting gives the starting vectors of the corpus's words, if there is a file of them.
	starting task.Of[*embedding.Space]
}

func (x *experiment) newTrainer(e *study.Experiment, c *source.Corpus) *trainer {
	t := &trainer{experiment: x, corpus: c, family: e.Alone(c)}
	if x.start != nil {
		definition := task.Definition{Name: x.name + ": read starting vectors for " + c.Name, Params: []any{c, x.start}, Needs: c.Needs}
		t.starting = task.New(definition, t.readStart)
	}
	return t
}

func (t *trainer) needs() []*task.Task {
	if t.start == nil {
		return t.corpus.Needs
	}
	return append(slices.Clone(t.corpus.Needs), t.starting.Task)
}

func (t *trainer) text(ctx context.Context) (*text, error) {
	return t.texts.Get(t.corpus.Name, func() (*text, error) {
		c, d, err := t.family.Load(ctx, design.Class)
		if err != nil {
			return nil, err
		}
		return tokenise(c, d), nil
	})
}

func (t *trainer) readStart(ctx context.Context) (*embedding.Space, error) {
	text, err := t.text(ctx)
	if err != nil {
		return nil, err
	}
	tokenizer := t.corpus.Tokenizer()
	space, err := vectorfile.Load(t.start.Path, t.start.Encoding, func(word string) (string, bool) {
		word = tokenizer.Fold(word)
		_, occurs := text.index.Find(word)
		return word, occurs
	})
	if err == nil && len(space.Words) == 0 {
		err = fmt.Errorf("%s has no word of corpus %s; give vectors for its language", t.start.Name, t.corpus.Name)
	}
	return space, err
}

// train learns from some units, with the settings that a class of so many tokens gets.
func (t *trainer) train(ctx context.Context, text *text, tokens int, units []shift.Unit, random *rand.Rand) (*embedding.Space, error) {
	var start *embedding.Space
	dimensions := 0
	if t.start != nil {
		space, err := t.starting.Value(ctx)
		if err != nil {
			return nil, err
		}
		start, dimensions = space, space.Dimensions
	}
	return word2vec.Train(ctx, shift.Join(text.words, units), settle(t.training, tokens, dimensions), start, random)
}

func (t *trainer) planTraining(v variety, from int64) task.Of[*embedding.Space] {
	return task.New(task.Definition{
		Name:   fmt.Sprintf("%s: train %s %s, seed %d", t.name, t.corpus.Name, v, from),
		Params: []any{t.corpus, v, t.training, from}, Needs: t.needs(), Seconds: 2,
	}, func(ctx context.Context) (*embedding.Space, error) {
		text, err := t.text(ctx)
		if err != nil {
			return nil, err
		}
		class := text.class(v)
		return t.train(ctx, text, class.tokens, sentencesOf(class.units), seed.Stream(from, "word2vec", v.String()))
	})
}
