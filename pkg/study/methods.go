package study

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"github.com/isogloss/isogloss/internal/lists"
	"github.com/isogloss/isogloss/internal/results/methods"
	"github.com/isogloss/isogloss/internal/text/lang"
	"github.com/isogloss/isogloss/pkg/design"
	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/run/schedule"
	"github.com/isogloss/isogloss/pkg/run/task"
	"github.com/isogloss/isogloss/pkg/study/source"
)

// methods tells what ran: the data, the features, and each experiment that did not fail.
func (s *Study) methods(ctx context.Context, tree *results.Tree) (all methods.Methods, err error) {
	var data, features, analyses []string
	for i, c := range s.Corpora {
		if tree.Manifest.Corpora[i].Failure != "" {
			continue
		}
		count := task.New(task.Definition{Name: "size of " + c.Name, Params: c, Needs: c.Needs},
			func(ctx context.Context) (string, error) { return sizeOf(ctx, s.alone(c)) })
		size, err := schedule.Afterwards(ctx, s.Graph, count)
		if err != nil {
			return nil, err
		}
		data = append(data, dataSentences(c, size)...)
	}
	for _, name := range slices.Sorted(maps.Keys(tree.Manifest.Credits)) {
		data = append(data, fmt.Sprintf("Source of the data set %s: %s.", name, strings.TrimSuffix(tree.Manifest.Credits[name], ".")))
	}
	for i, e := range s.Experiments {
		if tree.Manifest.Experiments[i].Failure != "" {
			continue
		}
		for _, bound := range e.bound {
			if described := bound.Describe(); !slices.Contains(features, described) {
				features = append(features, described)
			}
		}
		analyses = append(analyses, e.told...)
	}
	if features != nil {
		data = append(data, "The features were: "+strings.Join(features, "; ")+".")
	}
	if len(s.claims) > 1 {
		analyses = append(analyses, "The claims' p-values were corrected for their number [@holm1979].")
	}
	analyses = append(analyses, "All analyses were run with isogloss "+results.Release+".")
	return slices.DeleteFunc(methods.Methods{strings.Join(data, " "), strings.Join(analyses, " ")}, func(p string) bool { return p == "" }), nil
}

func sizeOf(ctx context.Context, f *Family) (string, error) {
	texts, d, err := f.Load(ctx, design.Class)
	if err != nil {
		return "", err
	}
	printer, sizes, compared := message.NewPrinter(language.English), map[string]int{}, texts.Compared()
	for i := range compared {
		sizes[compared[i].Label]++
	}
	units, words := d.Census()
	size := printer.Sprintf("%d texts", len(compared))
	if c := f.Members[0]; !c.Borderless && c.Frequencies == nil {
		// The design finds words by rougher rules than the features do, so two digits are all that it can vouch for.
		rounded, _ := strconv.ParseFloat(fmt.Sprintf("%.2g", float64(words)), 64)
		size += printer.Sprintf(" (about %.0f words)", rounded)
	}
	var classes []string
	for _, label := range slices.Sorted(maps.Keys(sizes)) {
		classes = append(classes, printer.Sprintf("%s (%d)", label, sizes[label]))
	}
	if len(classes) > 1 {
		size += ", of the classes " + methods.List(classes)
	}
	joined := "a text with its copies"
	switch paired := f.Members[0].Paired; {
	case texts.Grouped():
		joined = "a group of texts, such as one speaker's"
		if paired {
			joined = "an item's versions, or a group that holds whole items"
		}
	case paired:
		joined = "an item with all its versions"
	}
	return size + printer.Sprintf(". They formed %d independent units, each %s", units, joined), nil
}

// leftOut matches a reader's count of what it left out, without its examples.
var leftOut = regexp.MustCompile(`^([^:]* left out[^:]*: \d+)`)

func dataSentences(c *source.Corpus, size string) []string {
	sentences := []string{fmt.Sprintf("%s, in %s, had %s.", strings.TrimSpace("The corpus "+c.Heading()), lang.Name(c.Language), size)}
	add := func(applies bool, format string, args ...any) {
		if applies {
			sentences = append(sentences, fmt.Sprintf(format, args...))
		}
	}
	add(c.Synthetic, "A program made these texts up.")
	if c.Original != nil {
		add(true, "They were aligned with %s, sentence by sentence.", cmp.Or(c.Original.Heading(), c.Original.Name))
	}
	add(c.Presplit, "The corpus came with its own test part.")
	add(c.Number != "", "Each text had a number, from the field “%s”.", c.Number)
	add(c.Placed, "Each text had a place.")
	add(c.Paired, "Versions of one item were paired.")
	add(c.Covariates != nil, "The covariates, within whose levels texts were compared, were %s.", methods.List(c.Covariates))
	add(c.Disputed != nil, "Disputed texts, which were never trained on: %d.", len(c.Disputed))
	for _, warning := range c.Output.Warnings {
		count := leftOut.FindString(warning)
		add(count != "", "%s.", strings.ReplaceAll(count, "`", ""))
	}
	add(c.Frequencies == nil, "%s", c.DescribeWords())
	return sentences
}

// fewerFolds matches the note of a layout that had too few units for the folds that were planned.
var fewerFolds = regexp.MustCompile(`There are (\d+) (\w+) for \d+ folds`)

func (e *Experiment) methodSentences(output results.Output) []string {
	method := strings.TrimSpace(e.Method + " " + output.Method)
	if fewer := fewerFolds.FindStringSubmatch(strings.Join(output.Notes, " ")); fewer != nil {
		method += fmt.Sprintf(" Where there were fewer %s than folds (%s), each was a fold.", fewer[2], fewer[1])
	}
	if method == "" && e.Steps != nil {
		method = "Its steps were: " + strings.Join(e.Steps, "; ") + "."
	}
	if method == "" {
		return nil
	}
	var sets, corpora []string
	for _, bound := range e.bound {
		if !slices.Contains(sets, bound.Set.Heading()) {
			sets = append(sets, bound.Set.Heading())
		}
		if len(e.Corpora) > 1 && !slices.Contains(corpora, e.Titles().Of("corpus", bound.Corpus.Name)) {
			corpora = append(corpora, e.Titles().Of("corpus", bound.Corpus.Name))
		}
	}
	subject := "Analysis “" + cmp.Or(e.common.Title, e.Name) + "”"
	if sets != nil {
		subject += ", of " + methods.List(sets)
	}
	if corpora != nil {
		subject += " in " + methods.List(corpora)
	}
	variants := lists.Map(e.Variants, func(v Variant) string { return v.Name })
	if variants != nil {
		method += " It was repeated under these variants: " + methods.List(variants) + "."
	}
	if e.grid != nil {
		method += " These are the first settings of a sweep over " + methods.List(e.grid.Keys) + "."
	}
	return []string{subject + ":", method}
}

// alone returns a corpus's family, whose design the experiments share.
func (s *Study) alone(c *source.Corpus) *Family { return (&Experiment{corpora: s.corpora}).Alone(c) }
