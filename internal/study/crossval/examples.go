package crossval

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

	"github.com/isogloss/isogloss/internal/corpus/concordance"
	"github.com/isogloss/isogloss/internal/results/explorer"
	"github.com/isogloss/isogloss/internal/study/train"
	"github.com/isogloss/isogloss/pkg/corpus"
	"github.com/isogloss/isogloss/pkg/design"
	"github.com/isogloss/isogloss/pkg/stats"
	"github.com/isogloss/isogloss/pkg/study/feature"
	"github.com/isogloss/isogloss/pkg/study/model"
)

const (
	// A class has so many typical texts, and as many misjudged ones.
	examplesKept = 3
	cluesKept    = 24
	// A long document is shown by its start.
	mostSentences, mostBytes = 60, 2500
	mostExemplified          = 40
)

// example is a held-out document before its text is read.
type example struct {
	explorer.Example
	Sentences []int32
}

// exemplars holds, for each class, its typical documents and then its misjudged ones, the most extreme first.
type exemplars [][]example

// addFit takes in the test documents whose margins are more extreme than those that are kept.
func (e *exemplars) addFit(documents []design.Document, test []int, classes []string, fit *train.Fitted) {
	if len(classes) > mostExemplified {
		return
	}
	if *e == nil {
		*e = make(exemplars, 2*len(classes))
	}
	// fresh maps this fit's documents to their rows, classes and rivals. Only those that stay are explained.
	fresh := map[string][3]int{}
	for i, row := range test {
		d, class := &documents[row], slices.Index(classes, documents[row].Label)
		if class < 0 {
			continue
		}
		rival := rivalOf(fit.Scores[i], class)
		margin, list := fit.Scores[i][class]-fit.Scores[i][rival], &(*e)[2*class]
		if margin < 0 {
			list = &(*e)[2*class+1]
		}
		at := 0
		for at < len(*list) && math.Abs((*list)[at].Margin) >= math.Abs(margin) {
			at++
		}
		if at == examplesKept || !(math.Abs(margin) > 0) || slices.ContainsFunc(*list, func(x example) bool { return x.Document == d.ID }) {
			continue
		}
		*list = slices.Insert(*list, at, newExample(d, classes[rival], margin))[:min(len(*list)+1, examplesKept)]
		fresh[d.ID] = [3]int{i, class, rival}
	}
	explainer, explains := fit.Predictor.(model.Explainer)
	if !explains || fit.Names == nil || len(fresh) == 0 {
		return
	}
	weights, usual := explainer.Weights(), usualValues(fit)
	for _, list := range *e {
		for i, x := range list {
			if at, is := fresh[x.Document]; is && x.Clues == nil {
				list[i].Clues = clues(fit.Names, fit.Test.Features.Dense(at[0]), usual, weights[at[1]], weights[at[2]])
			}
		}
	}
}

func rivalOf(scores []float64, class int) int {
	rival := (class + 1) % len(scores)
	for other, score := range scores {
		if other != class && score > scores[rival] {
			rival = other
		}
	}
	return rival
}

func newExample(d *design.Document, rival string, margin float64) example {
	read := d.Sentences
	if size := float64(len(read)); d.To > 0 {
		read = read[int(d.From*size):int(math.Ceil(min(1, d.To)*size))]
	}
	x := example{explorer.Example{Document: d.ID, Label: d.Label, Rival: rival, Margin: margin}, read[:min(len(read), mostSentences)]}
	x.Cut = len(x.Sentences) < len(d.Sentences)
	return x
}

// usualValues estimates the mean training document from evenly spaced ones.
func usualValues(fit *train.Fitted) []float64 {
	const enough = 500
	var rows []int
	for row, all := 0, len(fit.Train.Features.Rows); row < all; row += 1 + all/enough {
		rows = append(rows, row)
	}
	usual := fit.Train.Features.Totals(rows)
	floats.Scale(1/float64(len(rows)), usual)
	if offset := fit.Train.Features.Offset; offset != nil {
		floats.Add(usual, offset)
	}
	return usual
}

func clues(names []string, values, usual, own, rival []float64) []explorer.Clue {
	all := func(yield func(explorer.Clue) bool) {
		for column, name := range names {
			excess := values[column] - usual[column]
			if part := excess * (own[column] - rival[column]); part != 0 && !yield(explorer.Clue{Feature: name, Part: part, Less: excess < 0}) {
				return
			}
		}
	}
	return stats.First(all, cluesKept, func(a, b explorer.Clue) int {
		return cmp.Or(cmp.Compare(math.Abs(b.Part), math.Abs(a.Part)), strings.Compare(a.Feature, b.Feature))
	})
}

// AddExamples gives the explorer the first seed's typical and misjudged texts, of the widest comparison.
func (g *Gatherer) AddExamples(ctx context.Context) error {
	var all []explorer.Examples
	for _, o := range Widest(g.Outcomes) {
		if o.Runs[0].Examples == nil {
			continue
		}
		q, err := newQuoter(ctx, o.Condition)
		if err != nil {
			return err
		}
		shown := explorer.Examples{Condition: o.Key}
		for _, x := range slices.Concat(o.Runs[0].Examples...) {
			shown.Texts = append(shown.Texts, q.quote(x))
		}
		all = append(all, shown)
	}
	return explorer.AddExamples(&g.Output, all)
}

// quoter reads documents as a condition's features were counted in them.
type quoter struct {
	texts []corpus.Text
	// firsts has the number of each text's first sentence.
	firsts []int
	blocks []quotedBlock
}

type quotedBlock struct {
	prefix string
	*feature.Extractor
	read concordance.Reader
}

func newQuoter(ctx context.Context, c *Condition) (*quoter, error) {
	texts, err := c.Corpus.Load(ctx)
	if err != nil {
		return nil, err
	}
	q := &quoter{texts: texts.Compared(), firsts: []int{0}}
	for i := range q.texts {
		q.firsts = append(q.firsts, q.firsts[i]+len(q.texts[i].Sentences))
	}
	for _, block := range c.Blocks {
		if block.Extractor.Dense() {
			continue
		}
		read, err := block.Extractor.Passages(ctx)
		if err != nil {
			return nil, err
		}
		q.blocks = append(q.blocks, quotedBlock{block.Prefix, block.Extractor, read})
	}
	if q.blocks == nil {
		q.blocks = []quotedBlock{{read: concordance.Words(texts.Tokenizer())}}
	}
	return q, nil
}

// quote marks the features that a document has more of. Of a union it marks the member whose features count most.
func (q *quoter) quote(x example) explorer.Example {
	var read concordance.Reader
	var queries []concordance.Query
	var parts []float64
	most := -1.0
	for _, block := range q.blocks {
		if own, ownParts, total := block.queries(x.Clues); total > most {
			read, queries, parts, most = block.read, own, ownParts, total
		}
	}
	size := 0
	for _, sentence := range x.Sentences {
		if size >= mostBytes {
			x.Cut = true
			break
		}
		after, _ := slices.BinarySearch(q.firsts, int(sentence)+1)
		at := int(sentence) - q.firsts[after-1]
		for passage := range read(concordance.Excerpt(q.texts[after-1], at, at+1), int(sentence)) {
			x.Text = append(x.Text, stretches(passage, queries, parts)...)
			size += len(passage.Text)
		}
	}
	return x.Example
}

func (b quotedBlock) queries(clues []explorer.Clue) (queries []concordance.Query, parts []float64, total float64) {
	for _, clue := range clues {
		if name, own := strings.CutPrefix(clue.Feature, b.prefix); own && !clue.Less && b.Extractor != nil {
			queries, parts, total = append(queries, b.Query("", name)), append(parts, clue.Part), total+math.Abs(clue.Part)
		}
	}
	return queries, parts, total
}

// stretches cuts a passage wherever a feature starts or ends.
func stretches(p concordance.Passage, queries []concordance.Query, parts []float64) (all []explorer.Stretch) {
	text := strings.TrimRight(p.Text, " ") + " "
	sums := make([]float64, max(len(text), len(p.Text)))
	for q, query := range queries {
		for start, end := range query.In(p) {
			for at := start; at < end; at++ {
				sums[at] += parts[q]
			}
		}
	}
	for start, end := 0, 1; end <= len(text); end++ {
		if end == len(text) || sums[end] != sums[start] {
			all, start = append(all, explorer.Stretch{Text: text[start:end], Part: math.Round(1e4*sums[start]) / 1e4}), end
		}
	}
	return all
}
