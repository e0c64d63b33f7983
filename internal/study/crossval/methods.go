package crossval

import (
	"cmp"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/internal/results/methods"
	"github.com/isogloss/isogloss/pkg/design"
	"github.com/isogloss/isogloss/pkg/study/model"
)

// method tells, for the methods paragraph, what the cells were planned to do.
func (p *Planner) method(metric string) string {
	var models, weightings, tests []string
	add := func(list *[]string, item string) {
		if !slices.Contains(*list, item) {
			*list = append(*list, item)
		}
	}
	seeds := 0
	for _, c := range p.Cells {
		add(&models, DescribeModel(c.Model))
		add(&tests, cmp.Or(p.Options.TestOn, testing(c.Protocol)))
		for _, block := range c.Blocks {
			if c.Vectorial() {
				add(&weightings, block.Weighting)
			}
		}
		seeds = max(seeds, len(c.runs))
	}
	if p.Cells == nil {
		return ""
	}
	protocol := p.Cells[0].Protocol
	sentences := []string{DescribeDocuments(protocol.Documents)}
	say := func(applies bool, format string, args ...any) {
		if applies {
			sentences = append(sentences, fmt.Sprintf(format, args...))
		}
	}
	say(weightings != nil, "Features were chosen and weighted (%s) on %s.", methods.List(weightings),
		map[bool]string{true: "all documents, the test documents too", false: "the training documents alone"}[p.Cells[0].FitAll])
	say(true, "We trained %s, and took the %s on %s.", methods.List(models), metric, strings.Join(tests, " or "))
	say(protocol.Split == design.Folds, "No unit lay in both training and test.")
	say(!p.Target.Numeric(), "The classes were %s.", map[string]string{design.All: "weighted equally", design.Windows: "balanced by windows",
		design.Random: "balanced by random sampling"}[protocol.Sampling])
	say(seeds > 1, "Scores are means over %d seeds.", seeds)
	say(true, "The 95%% confidence intervals come from a jackknife over units, widened for the variance of training, "+
		"and the test against chance from a t-test with errors clustered by unit.")
	say(len(p.Cells) > 1, "Where there are several tests, p-values were corrected by Holm's method [@holm1979].")
	return strings.Join(sentences, " ")
}

// DescribeDocuments says how texts were cut.
func DescribeDocuments(cutting design.DocumentSettings) string {
	size := fmt.Sprintf("about %d words", cutting.Tokens)
	switch {
	case cutting.Size() == 0:
		return "Each text was one document."
	case cutting.Sentences > 0:
		size = fmt.Sprintf("%d sentences", cutting.Sentences)
	}
	if cutting.Shuffle {
		return "Shuffled sentences were joined into documents of " + size + "."
	}
	return "Texts were cut into documents of " + size + "."
}

var setting = regexp.MustCompile(`"(\w+)":(-?[0-9][0-9.e+-]*)`)

// DescribeModel names a model, with its source and its numeric settings.
func DescribeModel(m *model.Model) string {
	name := cmp.Or(map[string]string{
		model.Default: "logistic regression", "svm": "a linear support vector machine [@cortes1995]", "naive-bayes": "naive Bayes",
		"delta": "Burrows's Delta [@burrows2002]", "cosine-delta": "Cosine Delta [@smith2011]",
		"cnn": "a convolutional neural network [@kim2014]", "closeness": "a ridge regression [@hoerl1970] of a text's closeness to each place",
		model.Ridge: "ridge regression [@hoerl1970]",
	}[m.Kind], "the model "+m.Name)
	encoded, _ := json.Marshal(m.Learner) // a task's key has it already
	var settings []string
	for _, match := range setting.FindAllStringSubmatch(string(encoded), -1) {
		if match[2] != "0" {
			settings = append(settings, match[1]+" = "+match[2])
		}
	}
	if m.Candidates != nil {
		name += fmt.Sprintf(" (its hyperparameters chosen among %d candidates without the test documents)", len(m.Candidates))
	} else if settings != nil {
		name += " (" + strings.Join(settings, ", ") + ")"
	}
	if m.SelfTrain {
		name += " with self-training on the test documents"
	}
	return name
}
