package attribute

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/isogloss/isogloss/internal/learn/delta"
	"github.com/isogloss/isogloss/pkg/corpus"
	"github.com/isogloss/isogloss/pkg/design"
	"github.com/isogloss/isogloss/pkg/spec"
	"github.com/isogloss/isogloss/pkg/stats"
	"github.com/isogloss/isogloss/pkg/stats/seed"
	"github.com/isogloss/isogloss/pkg/study"
	"github.com/isogloss/isogloss/pkg/study/feature"
	"github.com/isogloss/isogloss/pkg/study/source"
)

const (
	// Among fewer other authors, one of them is nearest to any text in nearly every round.
	minImpostors = 5
	// Against outside authors, a candidate is named from this score on, and for a text of so many words.
	acceptedScore, fewestDecided = 0.5, 100
	// The method sets each text in question against each known one, so both are limited.
	mostOfAnAuthor, mostOutside, mostScored = 30, 1000, 200
)

// impostors holds the settings of the impostors method. Its exported fields are a task's parameters.
type impostors struct {
	Distance string
	Rounds   int
	Rates    *feature.Rates
	// Decides means that the scores can withhold a label, and Reported that they go into the results.
	Decides, Reported bool

	// outside holds the texts of authors who are no candidates, each labelled with its author.
	outside []corpus.Text
	corpus  *source.Corpus
}

// readOutside takes the outside authors from the corpus that a node names. They are its classes or, if it has
// only one, its groups or texts.
func (m *impostors) readOutside(ctx context.Context, e *study.Experiment, node *spec.Node) (err error) {
	m.corpus, err = e.Corpus(node)
	if err != nil {
		return err
	}
	m.Decides = true
	if m.Rounds == 0 {
		return node.Errorf("impostors need rounds; remove `rounds: 0`, or `impostors`")
	}
	if len(m.corpus.Needs) > 0 {
		return node.Errorf("the texts of %s are made during the run; name a corpus of files", m.corpus.Name)
	}
	texts, err := m.corpus.Load(ctx)
	if err != nil {
		return err
	}
	for _, text := range texts.Compared() {
		if len(m.corpus.Classes) < 2 || text.Label == "" {
			text.Label = cmp.Or(text.Group, text.ID)
		}
		m.outside = append(m.outside, text)
	}
	return nil
}

// impostorScores has a row for each text, and a column for each class.
type impostorScores struct {
	Texts  []string
	Scores [][]float64
}

// references returns the longest units of each class and outside author, and the number of each one's author.
func (s *attributor) references() (documents []design.Document, authors []int) {
	type reference struct {
		sentences     []int32
		words, author int
	}
	all := make([]reference, len(s.units))
	for i := range s.units {
		u := &s.units[i]
		all[i] = reference{u.sentences, len(u.words), u.class}
	}
	numbers, units := map[string]int{}, map[[2]string]int{}
	for _, text := range s.outside {
		if _, met := numbers[text.Label]; !met {
			numbers[text.Label] = len(s.Classes) + len(numbers)
		}
		key := [2]string{text.Label, cmp.Or(text.Group, text.ID)}
		if _, met := units[key]; !met {
			units[key] = len(all)
			all = append(all, reference{author: numbers[text.Label]})
		}
		r := &all[units[key]]
		r.sentences = append(r.sentences, text.sentences...)
		for _, sentence := range text.sentences {
			r.words += len(s.sentences.Documents[sentence])
		}
	}
	longest := make([]uint64, len(all))
	for i := range all {
		longest[i] = uint64(^uint32(all[i].words))<<32 | uint64(i)
	}
	taken, outside := make([]int, len(s.Classes)+len(numbers)), 0
	for _, each := range stats.SortByUpper(longest) {
		r := &all[uint32(each)]
		isOutside := r.author >= len(s.Classes)
		if taken[r.author] == mostOfAnAuthor || isOutside && (outside == mostOutside || r.words < fewestWords) {
			continue
		}
		if isOutside {
			outside++
		}
		taken[r.author]++
		documents, authors = append(documents, design.Document{Sentences: r.sentences, Words: r.words}), append(authors, r.author)
	}
	return documents, authors
}

// runImpostors scores the texts in question, and returns the scores that their verdicts must pass: nil where
// there is no such test, and none for a text too short for it. A stretch that fails loses its label.
func (s *attributor) runImpostors(ctx context.Context, f *findings) (deciding [][]float64, err error) {
	deciding = make([][]float64, len(s.asked))
	if s.Impostors == nil {
		return deciding, nil
	}
	documents, authors := s.references()
	decides := s.Impostors.Decides
	if others := len(slices.Compact(slices.Sorted(slices.Values(authors)))) - 1; others < minImpostors {
		message := fmt.Sprintf("There are no impostors' scores: they need %d other authors for each candidate, and there are %d. "+
			"Name a corpus of outside authors as `impostors`; 15 will do, each a class.", minImpostors, others)
		if decides {
			f.Warnings = append(f.Warnings, message)
		} else {
			f.Notes = append(f.Notes, message)
		}
		return deciding, nil
	}
	// A text much shorter than the known ones lacks most features, and is always nearest to whoever has fewest.
	shortest := max(fewestWords, min(delta.MinVerified, documents[len(documents)/2].Words/2))
	if decides {
		shortest = min(shortest, fewestDecided)
		for i := range deciding {
			deciding[i] = []float64{}
		}
	}
	texts := s.scorable(f, shortest)
	for _, i := range texts {
		documents = append(documents, design.Document{Sentences: s.asked[i].sentences})
	}
	var stretches []*stretch
	for _, r := range f.Rolls {
		for i, each := range r.Stretches {
			if decides && !s.Closed && each.Label != "" {
				stretches = append(stretches, &r.Stretches[i])
				documents = append(documents, s.asked[r.text].document(each.From, each.To))
			}
		}
	}
	rates, _, err := s.Impostors.Rates.Table(ctx, documents, len(authors))
	if err != nil {
		return nil, err
	}
	scores := delta.Named(s.Impostors.Distance).Impostors(rates, authors, len(s.Classes), s.Impostors.Rounds, seed.Stream(s.Seed, "impostors"))
	for n, i := range texts {
		if decides {
			deciding[i] = scores[n]
		}
		if s.Impostors.Reported {
			f.Impostors.Texts, f.Impostors.Scores = append(f.Impostors.Texts, s.Texts[i]), append(f.Impostors.Scores, scores[n])
		}
	}
	for n, each := range stretches {
		if scores[len(texts)+n][slices.Index(s.Classes, each.Label)] < acceptedScore {
			each.Label = ""
		}
	}
	return deciding, nil
}

// scorable returns the texts in question that get scores. Where these decide verdicts, none is left out for their number.
func (s *attributor) scorable(f *findings, shortest int) (texts []int) {
	var short []string
	for i, p := range s.asked {
		if len(p.words) < shortest {
			short = append(short, s.Texts[i])
		} else if !s.language.foreign(p.words) {
			texts = append(texts, i)
		}
	}
	if short != nil {
		f.Warnings = append(f.Warnings, fmt.Sprintf("Texts of under %d words get no impostors' scores: %s.", shortest, corpus.Some(short)))
	}
	if !s.Impostors.Decides && len(texts) > mostScored {
		f.Warnings = append(f.Warnings, fmt.Sprintf("Only the first %d disputed texts get the impostors' scores.", mostScored))
		return texts[:mostScored]
	}
	return texts
}
