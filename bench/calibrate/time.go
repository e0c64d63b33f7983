package main

import (
	"fmt"
	"math"
	"strings"

	"github.com/isogloss/isogloss/internal/lists"
	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/table"
)

// dated is a text with the fields that a study of change has.
type dated struct {
	text
	year  float64
	genre string
}

const (
	firstYear, years = 1840, 80
	datedCorpus      = "explorer: false\ncorpora: {main: {path: dated.csv, language: en, label: label, group: group, number: year%s}}\n"
	overTime         = "experiments: {regress: {kind: regress, show: [], seeds: [1, 2]}, trend: {kind: trend, plot: [%s]}}\n"
	predicted        = "regress: chance-p ≤ 0.05"
	anyTrend         = "trend: any significant word"
)

// datedBooks gives each of so many books a year at random, and one text of about so many words.
func (t *trial) datedBooks(books, words int) (texts []dated) {
	for i, b := range t.books(books) {
		texts = append(texts, dated{text: t.joined(b, either(i), words), year: firstYear + float64(t.random.IntN(years+1))})
	}
	return texts
}

// joined draws passages of 200 words from all over a book, as one text.
func (t *trial) joined(b book, label string, words int) text {
	passages := lists.Map(t.passages(b, label, words/200, 200), func(passage text) string { return passage.words })
	return text{strings.Join(passages, " "), label, b.name}
}

// respelled replaces each of some words, given as old and new in turn, with a probability.
func (t *trial) respelled(words string, probability float64, pairs ...string) string {
	fields := strings.Fields(words)
	for i, word := range fields {
		for k := 0; k < len(pairs); k += 2 {
			if word == pairs[k] && t.random.Float64() < probability {
				fields[i] = pairs[k+1]
			}
		}
	}
	return strings.Join(fields, " ")
}

var scots = []string{"of", "o", "to", "tae", "with", "wi", "not", "nae"}

// changing spreads a dialect over the years. Each writer is ahead of the times or behind them, by about the lag.
func (t *trial) changing(texts []dated, lag float64, pairs ...string) []dated {
	for i, each := range texts {
		texts[i].words = t.respelled(each.words, 0.1+0.6*(each.year-firstYear+lag*t.random.NormFloat64())/years, pairs...)
	}
	return texts
}

func (t *trial) datedStudy(keys, experiments string, texts []dated) *results.Tree {
	file := table.New("text", "label", "group", "year", "genre")
	for _, each := range texts {
		file.Add(each.words, each.label, each.group, int(each.year), each.genre)
	}
	t.write("dated.csv", string(file.CSV()))
	return t.study(fmt.Sprintf(datedCorpus, keys) + experiments)
}

// overYears runs regress and trend.
func (t *trial) overYears(plot string, texts []dated) (observed, *results.Tree) {
	tree := t.datedStudy("", fmt.Sprintf(overTime, plot), texts)
	summary, trends := must(tree.Table("regress/summary.csv")), must(tree.Table("trend/trends.csv"))
	seen := observed{plantedWord: 0, calledStep: 0, predicted: chanceFound(tree, "regress"),
		anyTrend: yes(rows(trends, "significant=true") != nil)}
	for _, metric := range []string{"mae", "baseline", "r"} {
		seen.stated(metric, rows(summary, "metric="+metric)[0], "mean")
	}
	for _, row := range rows(trends) {
		seen[holdingZero] += yes(number(row, "low") <= 0 && 0 <= number(row, "high")) / float64(len(trends.Rows))
	}
	for _, word := range []string{"o", "tae", "wi", "nae"} {
		for _, row := range rows(trends, "feature="+word, "significant=true") {
			seen[plantedWord] += 0.25
			seen[calledStep] += 0.25 * yes(row["step"].Text != "")
		}
	}
	return seen, tree
}

const (
	holdingZero = "trend: intervals that hold 0"
	calledStep  = "planted words called a step"
	datedLong   = "predict: coverage at 1,000 words"
	datedShort  = "predict: coverage at 200 words"
	datedWidth  = "predict: width in years at 1,000 words"
)

// steadyChange also dates a long and a short text of each of ten further books.
func steadyChange(books int) func(*trial) observed {
	const asked = 10
	return func(t *trial) observed {
		texts := t.changing(t.datedBooks(books+asked, 1000), 10, scots...)
		seen, tree := t.overYears("tae", texts[:books])
		seen.stated("trend: change", read(tree, "trend/trends.csv", "feature=tae")[0], "change")
		curve := read(tree, "trend/curves.csv")
		seen.stated("trend: mid band", curve[len(curve)/2], "rate")
		seen.stated("trend: end band", curve[len(curve)-1], "rate")
		file := table.New("text")
		for _, each := range texts[books:] {
			file.Add(each.words)
			file.Add(strings.Join(strings.Fields(each.words)[:200], " "))
		}
		for i, row := range rows(t.printed("predict", t.dir+"/spec.yaml", t.write("asked.csv", string(file.CSV())))) {
			year, low, high := texts[books+i/2].year, number(row, "low"), number(row, "high")
			seen[[]string{datedLong, datedShort}[i%2]] += yes(low <= year && year <= high) / asked
			seen[datedWidth] += float64(1-i%2) * (high - low) / asked
		}
		return seen
	}
}

// confounded makes three quarters of class A verse and of class B prose, and verse 30 years the earlier. Only verse
// has the dialect, the shorter sentences and the smaller vocabulary.
func (t *trial) confounded() []dated {
	texts := t.datedBooks(48, 1000)
	for i := range texts {
		each := &texts[i]
		each.genre, each.year = "prose", firstYear+30+math.Round((each.year-firstYear)*50/years)
		if (each.label == "A") != (i%8 < 2) {
			each.genre, each.year = "verse", each.year-30
			each.words = t.plainer(t.respelled(each.words, 1, scots...), "but", "thing")
		}
	}
	return texts
}

// plainer ends a sentence at each comma, and puts one word in place of a tenth of all.
func (t *trial) plainer(words, opening, filler string) string {
	fields := strings.Fields(strings.ReplaceAll(words, ", ", ". "+strings.ToUpper(opening[:1])+opening[1:]+" "))
	for i, word := range fields {
		if word == strings.ToLower(word) && !strings.HasSuffix(word, ".") && t.random.IntN(10) == 0 {
			fields[i] = filler
		}
	}
	return strings.Join(fields, " ")
}

// held runs every kind that takes covariates.
func (t *trial) held(texts []dated) observed {
	tree := t.datedStudy(", covariates: [genre]", `features: {words: {top: 300}}
experiments:
  classify: {kind: classify, show: [], seeds: [1, 2]}
  regress: {kind: regress, show: [], seeds: [1, 2]}
  keyness: {kind: keyness}
  trend: {kind: trend, plot: []}
  describe: {kind: describe}
`, texts)
	seen := observed{}
	for _, kind := range []string{"classify", "regress"} {
		seen[kind] = chanceFound(tree, kind, "features=words")
		seen[kind+", without"] = chanceFound(tree, kind, "features=words [without covariates]")
	}
	for kind, file := range map[string]string{"keyness": "keyness/keyness.csv", "trend": "trend/trends.csv"} {
		seen[kind] = yes(read(tree, file, "significant=true") != nil)
		seen[kind+", without"] = anyAtMost(read(tree, file), "p_corrected_without", 0.05)
	}
	seen["describe"] = anyAtMost(read(tree, "describe/tests.csv"), "p_corrected", 0.05)
	seen["describe, without"] = anyAtMost(read(tree, "tables/describe-covariates.csv"), "p without", 0.025)
	return seen
}

func init() {
	null := []figure{rate(predicted).atMost(0.07), rate(anyTrend).atMost(0.07), covering("mae"), covering("baseline"), covering("r"),
		rate(holdingZero).atLeast(0.92)}
	shuffled := func(name string, quick int, draw func(*trial) []dated) {
		register(design{"time", "shuffled years, " + name, func(t *trial) observed {
			seen, _ := t.overYears("", draw(t))
			return seen
		}, null, quick})
	}
	shuffled("12 books", 0, func(t *trial) []dated { return t.datedBooks(12, 1000) })
	shuffled("24 books in 2 texts each, 5 years apart", 5, func(t *trial) (texts []dated) {
		for i, b := range t.books(24) {
			year := firstYear + float64(t.random.IntN(years))
			for k, half := range b.stretches(2) {
				texts = append(texts, dated{text: text{t.joined(half, "", 600).words, either(i), b.name}, year: year + 5*float64(k)})
			}
		}
		return texts
	})
	shuffled("300 news texts", 0, func(t *trial) (texts []dated) {
		for i, each := range t.news(300) {
			texts = append(texts, dated{text: text{each.words, either(i), fmt.Sprint(i)}, year: 2000 + math.Floor(5*t.random.ExpFloat64())})
		}
		return texts
	})
	register(design{"time", "no change, but texts grow from 200 words to 2,000", func(t *trial) observed {
		texts := make([]dated, 48)
		for i, b := range t.books(len(texts)) {
			texts[i] = dated{text: t.joined(b, either(i), 200+200*(i%10)), year: firstYear + 8*float64(i%10)}
		}
		seen, _ := t.overYears("", texts)
		return seen
	}, []figure{rate(predicted).atMost(0.07), rate(anyTrend).atMost(0.07), rate(holdingZero).atLeast(0.92)}, 0})
	for _, books := range []int{12, 40} {
		register(design{"time", fmt.Sprintf("a dialect that spreads steadily, %d books", books), steadyChange(books), []figure{
			rate(predicted), rate(plantedWord), rate(calledStep).atMost(0.07), covering("mae"), covering("r"), covering("trend: change"),
			covering("trend: mid band"), covering("trend: end band"),
			rate(datedLong).atLeast(0.92), rate(datedShort).atLeast(0.92), mean(datedWidth)}, map[int]int{40: 2}[books]})
	}
	register(design{"time", "a dialect that comes in one year, 40 books", func(t *trial) observed {
		texts, year := t.datedBooks(40, 1000), firstYear+20+float64(t.random.IntN(40))
		for i, each := range texts {
			texts[i].words = t.respelled(each.words, 0.1+0.6*yes(each.year >= year), scots...)
		}
		seen, _ := t.overYears("", texts)
		return seen
	}, []figure{rate(plantedWord), rate(calledStep)}, 0})

	var spurious, genuine []figure
	for _, kind := range []string{"classify", "regress", "keyness", "trend", "describe"} {
		spurious, genuine = append(spurious, rate(kind).atMost(0.07), rate(kind+", without")), append(genuine, rate(kind).atLeast(0.8))
	}
	register(design{"covariates", "a dialect that goes only with the genre, 48 books", func(t *trial) observed { return t.held(t.confounded()) }, spurious, 2},
		design{"covariates", "the same, with real effects of the class and of the year", func(t *trial) observed {
			texts := t.changing(t.confounded(), 5, "the", "th", "in", "inn", "was", "wis", "that", "thon", "as", "az", "had", "hid", "at", "et", "be", "bee")
			for i, each := range texts {
				if each.label == "A" {
					texts[i].words = t.respelled(t.respelled(each.words, 1, "and", "and. Aye", "a", "so. Ae"), 0.6, "for", "fur", "it", "hit")
				}
			}
			return t.held(texts)
		}, genuine, 1})
}
