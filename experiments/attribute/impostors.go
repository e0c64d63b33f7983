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
	mostLinedUp  = 200
)

// lineup is all that the impostors' scores of one feature set follow from.
type lineup struct {
	Hearing  hearing
	Rates    *feature.Rates
	Distance string
	Rounds   int
}

// lineupScores has a row for each text, and a column for each class.
type lineupScores struct {
	Corpus, Title, Set string
	Texts, Classes     []string
	Scores             [][]float64
	Warnings           []string
}

func planLineup(e *study.Experiment, h *hearing, o *options) (none task.Of[lineupScores], err error) {
	l := &lineup{Distance: o.Distance, Rounds: o.Rounds, Hearing: hearing{Set: h.Set, Title: h.Title, Words: h.Words, Texts: h.Texts,
		Family: h.Family, Design: h.Design, Classes: h.Classes, Seed: h.Seed, dossiers: h.dossiers}}
	if l.Rates, err = e.Features.BindRates(h.set, h.Words.Corpus, 0); err != nil {
		return none, err
	}
	return task.New(task.Definition{Name: fmt.Sprintf("%s: %s, %s, impostors", e.Name, h.Words.Corpus.Name, h.Set),
		Params: l, Needs: slices.Concat(h.Family.Needs(), l.Rates.Needs())}, l.run), nil
}

func (l *lineup) run(ctx context.Context) (out lineupScores, err error) {
	h := &l.Hearing
	d, err := h.open(ctx)
	if err != nil {
		return out, err
	}
	out = lineupScores{Corpus: h.Words.Corpus.Name, Title: h.Title, Set: h.Set, Classes: h.Classes}
	var documents []design.Document
	var labels []int
	taken := make([]int, len(h.Classes))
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
		return out, nil // the hearing names the class that has no documents
	}
	// A text much shorter than the known ones lacks most features, and is always nearest to whoever has fewest.
	shortest := max(fewestWords, min(delta.MinVerified, longest[len(longest)/2][0]/2))
	var short []string
	for i, p := range d.asked {
		switch {
		case len(p.words) < shortest:
			short = append(short, h.Texts[i])
		case len(out.Texts) == mostLinedUp:
			out.Warnings = []string{fmt.Sprintf("Only the first %d disputed texts get the impostors' scores.", mostLinedUp)}
		case !d.language.foreign(p.words):
			documents, out.Texts = append(documents, design.Document{Sentences: p.sentences}), append(out.Texts, h.Texts[i])
		}
	}
	if short != nil {
		out.Warnings = append(out.Warnings, fmt.Sprintf("Texts of under %d words get no impostors' scores: %s.", shortest, corpus.Some(short)))
	}
	rates, _, err := l.Rates.Table(ctx, documents, len(labels))
	if err != nil {
		return out, err
	}
	out.Scores = delta.Named(l.Distance).Impostors(rates, labels, l.Rounds, seed.Stream(h.Seed, "impostors"))
	return out, nil
}
