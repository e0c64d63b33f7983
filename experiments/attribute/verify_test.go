package attribute_test

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/isogloss/isogloss/experiments/studytest"
	"github.com/isogloss/isogloss/pkg/stats/seed"
)

// madeUp returns synthetic words of an author, who has Zipf's rates, each times a factor of her own.
func madeUp(author, text string, count int) []string {
	const types = 400
	habits, random, sums := seed.Stream(1, author), seed.Stream(2, author, text), []float64{0}
	for rank := range types {
		sums = append(sums, sums[rank]+math.Exp(habits.NormFloat64()/3)/float64(rank+5))
	}
	words := make([]string, count)
	for i := range words {
		rank, _ := slices.BinarySearch(sums[1:], random.Float64()*sums[types])
		words[i] = fmt.Sprintf("%c%co", 'a'+rank/20, 'a'+rank%20)
	}
	return words
}

func spaced(words ...[]string) string { return strings.Join(slices.Concat(words...), " ") }

// library has two books by each author, and a spec that asks about the folder asked.
func library(authors ...string) map[string]string {
	files := map[string]string{"s.yaml": "corpora: {main: {path: known, disputed: asked, language: en}}\nexperiments: {e: {kind: attribute}}"}
	for _, author := range authors {
		for _, book := range []string{"one", "two"} {
			files["known/"+author+"/"+book+".txt"] = spaced(madeUp(author, book, 3000))
		}
	}
	return files
}

func TestOutsideAuthorsRefuseAnAbsentOne(t *testing.T) {
	files := library("Ann", "Bea")
	files["s.yaml"] = "corpora: {others: {path: others, language: en}, main: {path: known, disputed: asked, language: en}}\n" +
		"experiments: {e: {kind: attribute, impostors: others}}"
	for i := range 15 {
		files[fmt.Sprintf("others/%d.txt", i)] = spaced(madeUp(fmt.Sprint(i), "", 3000))
	}
	files["asked/present.txt"], files["asked/absent.txt"] = spaced(madeUp("Ann", "", 2000)), spaced(madeUp("Cat", "", 2000))
	files["asked/short.txt"] = spaced(madeUp("Ann", "short", 50))
	studytest.Folder(t, files)
	tree := studytest.Run(t, "s.yaml")
	for file, label := range map[string]string{"asked/present.txt": "Ann", "asked/absent.txt": "", "asked/short.txt": ""} {
		studytest.Rows(t, tree, "e/verdicts.csv", "file="+file, "label="+label)
		studytest.Select(t, predict(t, file), "label="+label)
	}
	studytest.Rows(t, tree, "e/stretches.csv", "file=asked/absent.txt", "label=", "from=1", "to=2000")
	if rows := studytest.Rows(t, tree, "e/impostors.csv"); len(rows) != 4 {
		t.Errorf("want two candidates for each of the two long texts, got %v", rows)
	}
	alone := studytest.Run(t, "s.yaml", "--set", "experiments.e={kind: attribute}")
	if row := studytest.Rows(t, alone, "e/verdicts.csv", "file=asked/absent.txt")[0]; !strings.Contains(row["note"].Text, "assumes one") {
		t.Errorf("without outside authors, got %v", row)
	}
}

// A book by Ann is filed under Bea, and would draw whatever copies it to Bea.
func TestWhatCopiesADisputedTextIsNotTrainedOn(t *testing.T) {
	book := madeUp("Ann", "dubious", 6000)
	edition := slices.Clone(book)
	for i := 0; i < len(edition); i += 20 {
		edition[i] = "aao"
	}
	for name, asked := range map[string]string{
		"edition": spaced(edition), "excerpt": spaced(book[2000:3000]), "collection": spaced(madeUp("Ann", "more", 30_000), book),
	} {
		files := library("Ann", "Bea", "Cat")
		files["asked/text.txt"] = asked
		studytest.Folder(t, files)
		want := studytest.Rows(t, studytest.Run(t, "s.yaml"), "e/verdicts.csv")[0]
		for _, class := range []string{"Bea", "Dot"} { // Dot has no other text
			with := library("Ann", "Bea", "Cat")
			with["asked/text.txt"], with["known/"+class+"/dubious.txt"] = asked, spaced(book)
			studytest.Folder(t, with)
			got := studytest.Rows(t, studytest.Run(t, "s.yaml"), "e/verdicts.csv")[0]
			if got["label"].Text != "Ann" || got["evidence"] != want["evidence"] || !strings.Contains(got["note"].Text, "dubious") {
				t.Errorf("%s under %s: got %v, want %v", name, class, got, want)
			}
		}
		if strings.Contains(want["note"].Text, "trained") {
			t.Errorf("%s: a copy is found where there is none: %v", name, want)
		}
	}
}

func TestPredictSaysWhereItMustTrainOnATextInQuestion(t *testing.T) {
	files := library("Ann", "Bea")
	files["asked/text.txt"] = spaced(madeUp("Ann", "", 100))
	studytest.Folder(t, files)
	for _, row := range studytest.Select(t, predict(t, "known/Ann/one.txt", "known/Ann/two.txt")) {
		if !strings.Contains(row["note"].Text, "was trained on this text") {
			t.Errorf("got %v", row)
		}
	}
}

// The neighbour has a tenth of the commonest words, and all the rarer ones.
func TestANeighbouringLanguageGetsNoLabel(t *testing.T) {
	files := library("Ann", "Bea")
	own, neighbour := madeUp("Ann", "", 200), madeUp("Ann", "", 200)
	for i, word := range neighbour {
		if word > "ajo" && word < "fao" {
			neighbour[i] = word + "s"
		}
	}
	files["asked/own.txt"], files["asked/neighbour.txt"] = spaced(own), spaced(neighbour)
	studytest.Folder(t, files)
	rows := studytest.Select(t, predict(t, "asked/own.txt", "asked/neighbour.txt"))
	if rows[0]["label"].Text != "Ann" || !strings.Contains(rows[1]["note"].Text, "another language") {
		t.Errorf("got %v", rows)
	}
}

// Both short texts have the known articles, and new words between them. Only one spells those as the known texts do.
func TestASentenceOfANeighbouringLanguageGetsNoLabel(t *testing.T) {
	random, files := seed.Stream(1, "spelling"), library("Ann", "Bea")
	word := func(consonants, vowels string) (word string) {
		for range 4 {
			word += consonants[random.IntN(len(consonants)):][:1] + vowels[random.IntN(len(vowels)):][:1]
		}
		return word
	}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		for i := 0; i < 100 && strings.HasPrefix(name, "known/"); i++ {
			files[name] += " " + word("bdklmnprst", "aeiou") + " aao abo aco"
		}
	}
	for i := range 10 {
		article := fmt.Sprintf(" a%co ", 'a'+i)
		files["asked/own.txt"] += article + word("bdklmnprst", "aeiou")
		files["asked/neighbour.txt"] += article + word("aeiouy", "cfghvwxz")
	}
	studytest.Folder(t, files)
	rows := studytest.Select(t, predict(t, "asked/own.txt", "asked/neighbour.txt"))
	if strings.Contains(rows[0]["note"].Text, "another language") || !strings.Contains(rows[1]["note"].Text, "another language") {
		t.Errorf("got %v", rows)
	}
}
