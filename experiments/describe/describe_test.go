package describe_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/isogloss/isogloss/experiments/studytest"
	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/stats/seed"
	"github.com/isogloss/isogloss/pkg/table"
)

const spec = `
corpora:
  main: {path: texts.csv, language: en, text: text, label: label}
experiments:
  e: {kind: describe, permutations: 199}
`

func TestStatisticsOfAWorkedExample(t *testing.T) {
	studytest.Folder(t, map[string]string{"s.yaml": spec, "texts.csv": "text,label\nThe cat sat. The dog sat on it.,A\nOne two.,B\n"})
	tree := studytest.Run(t, "s.yaml")
	for metric, want := range map[string]float64{"sentences": 2, "tokens": 8, "mean": 4, "std": 1, "ttr": 75} {
		if got := studytest.Rows(t, tree, "e/statistics.csv", "class=A", "metric="+metric)[0]["value"].Float(); got != want {
			t.Errorf("%s is %v, want %v", metric, got, want)
		}
	}
}

// Class A is five times the size of B and otherwise alike; C has longer sentences and more words.
func TestOnlyRealDifferencesAreSignificant(t *testing.T) {
	random, texts := seed.Stream(1), table.New("text", "label")
	for _, class := range []struct {
		label                string
		texts, length, types int
	}{{"A", 200, 10, 500}, {"B", 40, 10, 500}, {"C", 40, 16, 5000}} {
		for range class.texts {
			var words []string
			for range class.length + random.IntN(10) {
				words = append(words, fmt.Sprint("w", random.IntN(class.types)))
			}
			texts.Add(strings.Join(words, " "), class.label)
		}
	}
	studytest.Folder(t, map[string]string{"s.yaml": spec, "texts.csv": string(texts.CSV())})
	for _, row := range studytest.Rows(t, studytest.Run(t, "s.yaml"), "e/tests.csv") {
		if (row["p"].Float() <= 0.01) != strings.Contains(row["classes"].Text, "C") {
			t.Errorf("got %v", row)
		}
	}
}

// prose returns a text of so many sentences, of words drawn from so many types.
func prose(random *rand.Rand, sentences, length, types int) (text string) {
	for range sentences {
		text += "We"
		for range length - 1 + random.IntN(3) {
			text += fmt.Sprint(" w", random.IntN(types))
		}
		text += ". "
	}
	return text
}

func run(t *testing.T, texts *table.Table, args ...string) *results.Tree {
	studytest.Folder(t, map[string]string{"s.yaml": spec, "texts.csv": string(texts.CSV())})
	return studytest.Run(t, append(args, "s.yaml")...)
}

// Two texts against three allow ten splits, however often they are copied.
func TestFewUnitsAreEnumerated(t *testing.T) {
	random, texts := seed.Stream(2), table.New("text", "label")
	for i, label := range []string{"A", "A", "B", "B", "B"} {
		text := prose(random, 30, []int{5, 5, 29, 29, 29}[i], 300)
		for range 20 {
			texts.Add(text, label)
		}
	}
	tree := run(t, texts)
	studytest.Rows(t, tree, "e/tests.csv", "metric=mean", "p=0.1", "units=5")
	if section := tree.Manifest.Experiments[0]; !strings.Contains(fmt.Sprint(section.Warnings, section.Notes), "too few groups") || section.Notes == nil {
		t.Errorf("got %q and %q", section.Warnings, section.Notes)
	}
}

func TestAGroupInBothClassesIsPaired(t *testing.T) {
	for groups, below := range map[int]float64{7: 2.001 / 128, 30: 1e-6} {
		random, texts := seed.Stream(3), table.New("text", "label", "group")
		for group := range groups {
			texts.Add(prose(random, 20, 5+3*group, 5000), "A", group)
			texts.Add(prose(random, 20, 7+3*group, 5000), "B", group)
		}
		if row := studytest.Rows(t, run(t, texts, "--set", "corpora.main.group=group"), "e/tests.csv", "metric=mean")[0]; !(row["p"].Float() < below) {
			t.Errorf("%d groups gave %v", groups, row)
		}
	}
}

func TestAnyNumberOfClassesCanBeSignificant(t *testing.T) {
	for classes, want := range map[int]string{9: "c00+c01", 60: "c00 against the rest"} {
		random, texts := seed.Stream(4), table.New("text", "label")
		for i := range 15 * classes {
			texts.Add(prose(random, 2, []int{5, 29}[min(i/15, 1)], 5000), fmt.Sprintf("c%02d", i/15))
		}
		if row := studytest.Rows(t, run(t, texts), "e/tests.csv", "metric=mean", "classes="+want)[0]; !(row["p_corrected"].Float() < 0.001) {
			t.Errorf("%d classes gave %v", classes, row)
		}
	}
}

// Among many classes only the type–token ratio is that of a sample of the rest, and it comes near the whole rest's.
func TestTheRestOfManyClasses(t *testing.T) {
	random, many, two := seed.Stream(5), table.New("text", "label"), table.New("text", "label")
	for i := range 8 * 150 {
		text := prose(random, 2+i%3, 6+i/80, 200+i)
		many.Add(text, fmt.Sprintf("c%03d", i/8))
		two.Add(text, []string{"c000", "rest"}[min(i/8, 1)])
	}
	rows := func(texts *table.Table, conditions ...string) map[string]table.Cell {
		return studytest.Rows(t, run(t, texts), "e/tests.csv", conditions...)[0]
	}
	for metric, tolerance := range map[string]float64{"mean": 1e-9, "ttr": 0.01} {
		got, want := rows(many, "metric="+metric, "classes=c000 against the rest"), rows(two, "metric="+metric)
		if math.Abs(got["second"].Float()/want["second"].Float()-1) > tolerance || got["units"] != want["units"] {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}

// A sample of the rest changes neither which test is made, nor any result of one that is exact or of sentence length.
func TestASampleOfTheRestLeavesTheTestsAsTheyAre(t *testing.T) {
	for name, c := range map[string]struct {
		own     int
		set     string
		metrics []string
	}{
		"one sentence":          {1, "corpora.main.group=none", []string{"mean", "ttr"}},
		"covariates":            {6, "corpora.main.covariates=[genre]", []string{"mean"}},
		"groups across classes": {4, "corpora.main.covariates=[genre]", []string{"mean", "ttr"}},
	} {
		t.Run(name, func(t *testing.T) {
			random := seed.Stream(6)
			many, two := table.New("text", "label", "genre", "speaker"), table.New("text", "label", "genre", "speaker")
			for i := range 400 { // the first four speakers have a second text, in the rest
				text, genre, speaker, labels := prose(random, 1, 8+random.IntN(20), 300), "ab"[i%2:i%2+1], i%396, [2]string{"c", "c"}
				if i >= c.own {
					labels = [2]string{fmt.Sprint("d", i%12), "rest"}
				}
				many.Add(text, labels[0], genre, speaker)
				two.Add(text, labels[1], genre, speaker)
			}
			args := []string{"--set", "experiments.e.permutations=999", "--set", c.set}
			if strings.HasPrefix(name, "groups") {
				args = append(args, "--set", "corpora.main.group=speaker")
			}
			got, want := run(t, many, args...), run(t, two, args...)
			for _, metric := range c.metrics {
				own := studytest.Rows(t, got, "e/tests.csv", "metric="+metric, "classes=c against the rest")
				alone := studytest.Rows(t, want, "e/tests.csv", "metric="+metric)[0]
				if len(own) != 1 || math.Abs(own[0]["p"].Float()-alone["p"].Float()) > 1e-6 {
					t.Errorf("got %v, want %v", own, alone)
				}
			}
		})
	}
}
