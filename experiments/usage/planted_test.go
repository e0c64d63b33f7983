package usage_test

import (
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/isogloss/isogloss/experiments/studytest"
	"github.com/isogloss/isogloss/internal/testenv"
	"github.com/isogloss/isogloss/pkg/stats/seed"
	"github.com/isogloss/isogloss/pkg/table"
	"github.com/isogloss/isogloss/pkg/text/token"
)

const halvesSpec = `name: halves
corpora:
  en: {path: texts.csv, language: en, text: text, label: label}
experiments:
  shifts: {kind: usage}
`

// england returns the England documents of the dialect corpus in random order.
func england(t *testing.T) (documents []string) {
	files, _ := filepath.Glob(testenv.Data(t, "dialects/corpus/train_test_split/en/England.*")) // the pattern is well formed
	for _, file := range files {
		content, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		documents = append(documents, strings.Split(strings.TrimSpace(string(content)), "\n")...)
	}
	return seed.Shuffled(seed.Stream(1, "halves"), documents)
}

// halves writes the documents as two classes, and in the second exchanges words for their partners.
func halves(t *testing.T, documents []string, partners map[string]string) {
	file, tokenizer := table.New("text", "label"), token.For("en")
	for i, document := range documents {
		second := i >= len(documents)/2
		var text strings.Builder
		copied := 0
		for start, end := range tokenizer.Spans(document) {
			if partner := partners[tokenizer.Fold(document[start:end])]; second && partner != "" {
				text.WriteString(document[copied:start] + partner)
				copied = end
			}
		}
		file.Add(strings.ReplaceAll(text.String()+document[copied:], "#%", "\n\n"), map[bool]string{false: "A", true: "B"}[second])
	}
	studytest.Folder(t, map[string]string{"spec.yaml": halvesSpec, "texts.csv": string(file.CSV())})
}

// drawPairs pairs 20 of the 500 most frequent words at random. The method was developed on other pairs.
func drawPairs(documents []string) map[string]string {
	counts := map[string]int{}
	for _, document := range documents {
		for _, word := range token.For("en").Words(document) {
			counts[word]++
		}
	}
	words := slices.Sorted(maps.Keys(counts))
	slices.SortStableFunc(words, func(a, b string) int { return counts[b] - counts[a] })
	drawn, partners := seed.Shuffled(seed.Stream(1, "planted"), words[:500])[:20], map[string]string{}
	for i, word := range drawn {
		partners[word] = drawn[i^1]
	}
	return partners
}

func TestPlantedPairsInEngland(t *testing.T) {
	documents := england(t)
	partners := drawPairs(documents)
	halves(t, documents, partners)
	var named, top, others int
	for _, row := range studytest.Rows(t, studytest.Run(t, "spec.yaml"), "shifts/words.csv") {
		partner, found := partners[row["word"].Text], row["significant"].Text == "true"
		if row["neighbour"].Text == partner {
			named++
		}
		if found && partner == "" {
			others++
		} else if found && row["rank"].Float() <= 30 {
			top++
		}
	}
	t.Logf("of %v, %d get their partner and %d are significant in the top 30; %d others are significant", partners, named, top, others)
	if named < 18 || top < 16 {
		t.Error("want 18 and 16")
	}
}

func TestHalvesOfEnglandDoNotDiffer(t *testing.T) {
	halves(t, england(t), nil)
	pair := studytest.Rows(t, studytest.Run(t, "spec.yaml"), "shifts/pairs.csv")[0]
	t.Logf("%s of %s words are significant", pair["significant_words"].Text, pair["words"].Text)
	if !(pair["significant_words"].Float() <= 0.005*pair["words"].Float()) {
		t.Error("want at most 0.5%")
	}
}

// gensim's CBOW with least squares gives England mapped onto Scotland a mean score of 0.049,
// and leaves nine words in ten misaligned.
func TestPapersMethodAgreesWithGensims(t *testing.T) {
	testenv.Data(t)
	studytest.Folder(t, map[string]string{"spec.yaml": `name: paper
corpora:
  en: {dataset: dialects, language: en}
experiments:
  shifts: {kind: usage, method: paper, map: larger, classes: [[England, Scotland]], seeds: [1], deals: 3}
`})
	pair := studytest.Rows(t, studytest.Run(t, "spec.yaml"), "shifts/pairs.csv")[0]
	t.Logf("the mean is %s, with %s misaligned", pair["mean"].Text, pair["misaligned"].Text)
	if !(math.Abs(pair["mean"].Float()-0.049) < 0.015 && math.Abs(pair["misaligned"].Float()-0.9) < 0.05) {
		t.Error("want a mean near 0.049, and near 0.9 misaligned")
	}
}
