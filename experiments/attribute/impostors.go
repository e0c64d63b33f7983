package attribute

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/isogloss/isogloss/internal/learn/delta"
	"github.com/isogloss/isogloss/pkg/corpus"
	"github.com/isogloss/isogloss/pkg/design"
	"github.com/isogloss/isogloss/pkg/run/task"
	"github.com/isogloss/isogloss/pkg/stats/seed"
	"github.com/isogloss/isogloss/pkg/study"
	"github.com/isogloss/isogloss/pkg/study/feature"
)

// The impostors method sets each disputed text against each known one, so both are limited.
const (
	mostOfAClass = 30
	mostScored   = 200
)

// impostorsTask is all that the impostors' scores of one feature set follow from.
type impostorsTask struct {
	Attribution attribution
	Rates       *feature.Rates
	Distance    string
	Rounds      int
}

// impostorScores has a row for each text, and a column for each class.
type impostorScores struct {
	Corpus, Title, Set string
	Texts, Classes     []string
	Scores             [][]float64
	Warnings           []string
}

func planImpostors(e *study.Experiment, a *attribution, o *options) (none task.Of[impostorScores], err error) {
	l := &impostorsTask{Distance: o.Distance, Rounds: o.Rounds, Attribution: attribution{Set: a.Set, Title: a.Title, Words: a.Words, Texts: a.Texts,
		Family: a.Family, Design: a.Design, Classes: a.Classes, Seed: a.Seed, datasets: a.datasets}}
	if l.Rates, err = e.Features.BindRates(a.set, a.Words.Corpus, 0); err != nil {
		return none, err
	}
	return task.New(task.Definition{Name: fmt.Sprintf("%s: %s, %s, impostors", e.Name, a.Words.Corpus.Name, a.Set),
		Params: l, Needs: slices.Concat(a.Family.Needs(), l.Rates.Needs())}, l.run), nil
}

func (l *impostorsTask) run(ctx context.Context) (out impostorScores, err error) {
	a := &l.Attribution
	d, err := a.open(ctx)
	if err != nil {
		return out, err
	}
	out = impostorScores{Corpus: a.Words.Corpus.Name, Title: a.Title, Set: a.Set, Classes: a.Classes}
	var documents []design.Document
	var labels []int
	taken := make([]int, len(a.Classes))
	longest := make([][2]int, len(d.units)) // far quicker to sort than the units
	for i := range longest {
		longest[i] = [2]int{len(d.units[i].words), i}
	}
	slices.SortFunc(longest, func(a, b [2]int) int { return cmp.Or(b[0]-a[0], a[1]-b[1]) })
	for _, each := range longest {
		u := &d.units[each[1]]
		if taken[u.class]++; taken[u.class] <= mostOfAClass {
			documents, labels = append(documents, design.Document{Sentences: u.sentences}), append(labels, u.class)
		}
	}
	if slices.Contains(taken, 0) {
		return out, nil // the attribution names the class that has no documents
	}
	// A text much shorter than the known ones lacks most features, and is always nearest to whoever has fewest.
	shortest := max(fewestWords, min(delta.MinVerified, longest[len(longest)/2][0]/2))
	var short []string
	for i, p := range d.asked {
		switch {
		case len(p.words) < shortest:
			short = append(short, a.Texts[i])
		case len(out.Texts) == mostScored:
			out.Warnings = []string{fmt.Sprintf("Only the first %d disputed texts get the impostors' scores.", mostScored)}
		case !d.language.foreign(p.words):
			documents, out.Texts = append(documents, design.Document{Sentences: p.sentences}), append(out.Texts, a.Texts[i])
		}
	}
	if short != nil {
		out.Warnings = append(out.Warnings, fmt.Sprintf("Texts of under %d words get no impostors' scores: %s.", shortest, corpus.Some(short)))
	}
	rates, _, err := l.Rates.Table(ctx, documents, len(labels))
	if err != nil {
		return out, err
	}
	out.Scores = delta.Named(l.Distance).Impostors(rates, labels, l.Rounds, seed.Stream(a.Seed, "impostors"))
	return out, nil
}
