package main

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/pkg/stats/seed"
	"github.com/isogloss/isogloss/pkg/table"
)

var askedLengths = []int{5, 20, 50, 200}

// authors draws those who have at least so many books, with their books in random order.
func (t *trial) authors(books int) (drawn [][]book) {
	byAuthor := map[string][]book{}
	for _, b := range seed.Shuffled(t.random, t.texts.books()) {
		byAuthor[b.author] = append(byAuthor[b.author], b)
	}
	for _, author := range seed.Shuffled(t.random, slices.Sorted(maps.Keys(byAuthor))) {
		if len(byAuthor[author]) >= books {
			drawn = append(drawn, byAuthor[author])
		}
	}
	return drawn
}

// stretch draws so many consecutive words of a book, or all.
func (t *trial) stretch(b book, words int) []string {
	words = min(words, len(b.words))
	return b.words[t.random.IntN(len(b.words)-words+1):][:words]
}

// newstest returns a year's news in a language as one long text.
func (t *trial) newstest(year int, language string) book {
	path := filepath.Join(t.texts.data("wmt-newstest"), fmt.Sprint("newstest", year, ".", language))
	return book{name: fmt.Sprint(year), words: strings.Fields(string(must(os.ReadFile(path))))}
}

// ask has predict label texts, whose group says what they are asked for. It returns the rows by group.
func (t *trial) ask(spec string, asked []text) map[string][]answered {
	args := []string{"predict", t.write("spec.yaml", spec), "--format", "csv"}
	for i, each := range asked {
		args = append(args, t.write(fmt.Sprintf("asked/%d.txt", i), each.words))
	}
	_, out, _ := t.command(args...)
	answers := map[string][]answered{}
	for i, row := range rows(must(table.ReadCSV(strings.NewReader(out)))) {
		label := row["label"].Text
		answers[asked[i].group] = append(answers[asked[i].group], answered{label != "", label == asked[i].label, row["probability"].Float()})
	}
	return answers
}

type answered struct {
	labelled, right bool
	probability     float64
}

// note observes the share of some answers that have a label, and how sure and right those are.
func (o observed) note(what string, answers []answered) {
	var labelled, right, probability float64
	for _, a := range answers {
		if a.labelled {
			labelled, right, probability = labelled+1, right+yes(a.right), probability+a.probability
		}
	}
	if o[what+": labelled"] = labelled / float64(len(answers)); labelled > 0 {
		o[what+": right"], o[what+": probability less accuracy"] = right/labelled, (probability-right)/labelled
	}
}

func named(group string, texts []text) []text {
	for i := range texts {
		texts[i].group = group
	}
	return texts
}

// threeAuthors trains on passages of some books of each, and asks about another.
func (t *trial) threeAuthors(trained int) observed {
	var known, asked []text
	french := t.newstest(2011, "fra")
	for _, books := range t.authors(trained + 1)[:3] {
		for _, b := range books[:trained] {
			known = append(known, t.passages(b, b.author, 60/trained, 200)...)
		}
		for _, words := range askedLengths {
			asked = slices.Concat(asked, named(fmt.Sprint(words, " words"), t.passages(books[trained], books[0].author, 10, words)),
				named(fmt.Sprint("French, ", words, " words"), t.passages(french, "", 2, words)))
		}
	}
	asked = append(asked, named("English news", t.news(10))...)
	t.writeTexts("texts.csv", known)
	seen := observed{}
	for what, answers := range t.ask("corpora: {main: {path: texts.csv, language: en, group: group}}\nexperiments: {e: {kind: classify}}", asked) {
		seen.note(what, answers)
	}
	return seen
}

// neighbouringLanguage trains on two stretches of French news, and asks about Spanish and French from another year.
func (t *trial) neighbouringLanguage() observed {
	years := []int{2011, 2012}
	if t.texts.practice {
		slices.Reverse(years)
	}
	var known, asked []text
	for i, stretch := range seed.Shuffled(t.random, t.newstest(years[0], "fra").stretches(8))[:2] {
		known = append(known, named("", t.passages(stretch, either(i), 30, 200))...)
	}
	french, spanish := t.newstest(years[1], "fra"), t.newstest(years[1], "spa")
	for _, words := range askedLengths[1:] {
		asked = slices.Concat(asked, named(fmt.Sprint("French, ", words, " words"), t.passages(french, "", 3, words)),
			named(fmt.Sprint("Spanish, ", words, " words"), t.passages(spanish, "", 3, words)))
	}
	t.writeTexts("texts.csv", known)
	seen := observed{}
	for what, answers := range t.ask("corpora: {main: {path: texts.csv, language: fr}}\nexperiments: {e: {kind: classify}}", asked) {
		seen.note(what, answers)
	}
	return seen
}

func init() {
	var neighbours []figure
	for _, words := range askedLengths[1:] {
		what := fmt.Sprint(", ", words, " words: labelled")
		spanish := rate("Spanish" + what)
		if words >= 200 {
			spanish = spanish.atMost(0.05)
		}
		neighbours = append(neighbours, spanish, rate("French"+what).atLeast(0.95))
	}
	register(design{"predict", "French, asked about Spanish", (*trial).neighbouringLanguage, neighbours, 3})

	var calibrated, refusals []figure
	for _, words := range askedLengths {
		what := fmt.Sprint(words, " words: ")
		calibrated = append(calibrated, rate(what+"right"), mean(what+"probability less accuracy").atMost(0.05))
		french := rate("French, " + what + "labelled")
		if words >= 50 {
			french = french.atMost(0)
		}
		refusals = append(refusals, rate(what+"labelled").atLeast(0.95), french)
	}
	register(
		design{"predict", "three authors, two books each", func(t *trial) observed { return t.threeAuthors(2) },
			slices.Concat(calibrated, refusals, []figure{rate("English news: labelled")}), 8},
		design{"predict", "three authors, one book each", func(t *trial) observed { return t.threeAuthors(1) }, calibrated, 0})
}
