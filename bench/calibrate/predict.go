package main

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/pkg/stats/seed"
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

// ask has predict label texts, whose group says what they are asked for. Of each group it observes the share
// that gets a label and the share that gets the right one, and how sure and right those labels are.
func (t *trial) ask(spec string, asked []text) observed {
	args := []string{"predict", t.write("spec.yaml", spec)}
	for i, each := range asked {
		args = append(args, t.write(fmt.Sprintf("asked/%d.txt", i), each.words))
	}
	groups := map[string]struct{ asked, labelled, right, probability float64 }{}
	for i, row := range rows(t.printed(args...)) {
		g := groups[asked[i].group]
		g.asked++
		if label := row["label"].Text; label != "" {
			g.labelled++
			g.right += yes(label == asked[i].label)
			g.probability += row["probability"].Float()
		}
		groups[asked[i].group] = g
	}
	seen := observed{}
	for what, g := range groups {
		seen[what+": labelled"], seen[what+": found"] = g.labelled/g.asked, g.right/g.asked
		if g.labelled > 0 {
			seen[what+": right"], seen[what+": "+excess] = g.right/g.labelled, (g.probability-g.right)/g.labelled
		}
	}
	return seen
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
	return t.ask("corpora: {main: {path: texts.csv, language: en, group: group}}\nexperiments: {e: {kind: classify}}", asked)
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
	return t.ask("corpora: {main: {path: texts.csv, language: fr}}\nexperiments: {e: {kind: classify}}", asked)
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
