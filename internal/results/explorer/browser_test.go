package explorer_test

import (
	"encoding/csv"
	"fmt"
	"math/rand/v2"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/isogloss/isogloss/experiments/studytest"
	"github.com/isogloss/isogloss/internal/corpus/concordance"
	"github.com/isogloss/isogloss/internal/results/explorer"
	"github.com/isogloss/isogloss/internal/testenv"
	"github.com/isogloss/isogloss/pkg/corpus"
)

const overflow = `document.documentElement.scrollWidth - document.documentElement.clientWidth`

func reportLink(feature string) string {
	return fmt.Sprintf(`[...document.querySelectorAll("a.local span")].find(span => span.textContent == %q)`, feature)
}

func linesOf(set, feature string, more ...string) string {
	return explorer.File + "#" + url.Values{"features": {set}, "feature": {feature}}.Encode() + strings.Join(more, "")
}

// The expected counts are those of a regular expression on the novel's file, as grep -oi gives them.
func TestTheReportLeadsToTheLinesOfEmma(t *testing.T) {
	novels := testenv.Data(t, "british-fiction", "corpus")
	b, emma := newBrowser(t, 1280), must(os.ReadFile(filepath.Join(novels, "Austen_Emma.txt")))
	grep := func(pattern string) int { return len(regexp.MustCompile("(?i)"+pattern).FindAll(emma, -1)) }
	studytest.Folder(t, map[string]string{"s.yaml": `
corpora:
  main:
    path: [dataset:british-fiction/corpus/Austen_Sense.txt, dataset:british-fiction/corpus/Sterne_Sentimental.txt]
    language: en
    disputed: dataset:british-fiction/corpus/Austen_Emma.txt
features: {chars: {of: chars, ngrams: [4], top: 50}, pos: {of: pos, ngrams: [2], top: 50}}
experiments: {keys: {kind: keyness}}`})
	const inEmma = "%d lines for “%s” where text is Austen_Emma.txt."
	tree := studytest.Run(t, "british-fiction")
	b.open(tree.Dir, "report.html")
	b.click(reportLink("perfectly"))
	b.expectStatus(fmt.Sprintf(inEmma, grep(`\bperfectly\b`), "perfectly"))
	b.click(`[...document.querySelectorAll("button")].find(button => button.textContent == "Show more lines")`)
	b.expect(`document.querySelectorAll(".lines li").length + " " + document.getElementById("sample")`, fmt.Sprint(grep(`\bperfectly\b`), " null"))

	tree = studytest.Run(t, "s.yaml")
	b.open(tree.Dir, linesOf("chars", "ectl", "&field=text&value=Austen_Emma.txt"))
	b.expectStatus(fmt.Sprintf(inEmma, grep("ectl"), "ectl"))
	// Tags are in no file, so the reference is what keyness counted, by code that the explorer does not share.
	for _, set := range []string{"pos", "chars"} {
		for _, row := range studytest.Rows(t, tree, "keys/keyness.csv", "features="+set)[:8] {
			b.open(tree.Dir, linesOf(set, row["feature"].Text, "&field=class&value=", row["first"].Text))
			b.expect(`document.getElementById("status").textContent.replace(",", "")`,
				fmt.Sprintf("%s lines for “%s” where class is %s.", row["first_count"].Text, row["feature"].Text, row["first"].Text))
		}
	}
}

const script = `<script>document.title="ran"</script><img src=x onerror=document.title="ran">`

// fishing has two classes of six speakers. One speaker of the south has all its nets, and one text of the north sounds southern.
func fishing() string {
	random := rand.New(rand.NewPCG(1, 2))
	rows := [][]string{{"id", "label", "group", "town", "text"}}
	for i := range 48 {
		label, word := []string{"north", "south"}[i%2], []string{"pêche", "chasse"}[i%2]
		if i == 0 {
			word = "chasse"
		}
		text := fmt.Sprintf("Alors %c%[1]c %s %c%[3]c.", 'z'-i/2, word, 'a'+i/2)
		for range 12 {
			text += fmt.Sprintf(" mot%d", random.IntN(15))
		}
		text += strings.Repeat(" "+word, 3) + "."
		if i%12 == 1 {
			text += " Un filet, un filet. " + script
		}
		rows = append(rows, []string{fmt.Sprint("=t", i), label, fmt.Sprint("s", i%12), []string{"Brest", "Sète", "Lille"}[i%3], text})
	}
	var file strings.Builder
	must(0, csv.NewWriter(&file).WriteAll(rows))
	return file.String()
}

func TestThePageOnAPhoneAndByKeyboard(t *testing.T) {
	b := newBrowser(t, 390)
	studytest.Folder(t, map[string]string{"texts.csv": fishing(), "s.yaml": `
title: </title><b>{{data}}
corpora: {main: {path: texts.csv, language: fr, id: id, group: group, typography: keep}}
features: {words: {top: 30, cull: 0.2}, style: {of: measures}}
experiments:
  plain: {kind: classify, features: [words], text: unaccented, seeds: [1], folds: 3, show: [weights]}
  exact: {kind: classify, seeds: [1], folds: 3, show: [weights]}`})
	tree := studytest.Run(t, "s.yaml")
	b.open(tree.Dir, "report.html")
	b.expect(overflow, "0")
	b.click(reportLink("peche"))
	b.expectStatus("92 lines for “peche”.")
	b.expect(`document.querySelector(".lines button").textContent`, "pêche")

	b.tabTo("#field")
	for range 4 {
		before := b.value("location.hash")
		b.press("ArrowDown")
		b.expect(fmt.Sprintf(`location.hash != %q && document.getElementById("view").ariaBusy + document.activeElement.id`, before), "falsefield")
	}
	b.open(tree.Dir, linesOf("words", "pêche", "&field=town&value=Lille&sort=left"))
	b.expectStatus("32 lines for “pêche” where town is Lille.")
	b.expect(`document.querySelector(".left").textContent`, "Alors dd ")
	b.open(tree.Dir, linesOf("style", "pêche", ""))
	b.expectStatus("“pêche” of style is not counted in the texts, so it has no lines.")
	b.open(tree.Dir, linesOf("words", "pêche", "&sort=right"))
	b.expect(`[...document.querySelectorAll(".lines button + span")].find(right => right.textContent != ".").textContent.slice(0, 4)`, " bb.")
	b.tabTo("#feature")
	b.call("Input.insertText", object{"text": "FIL*"})
	b.press("Enter")
	b.expectStatus("8 lines for “FIL*”.")
	b.expect(`document.querySelector(".habit").textContent.split(",")[0]`, "s1 has 100% of the lines")
	b.tabTo(".lines button")
	b.press("Enter")
	b.expect(`document.querySelector(".wide").textContent.includes("<script>document.title=")`, "true")
	b.expect(`document.title + document.images.length`, "Explore: </title><b>{{data}}0")

	b.value(`URL.createObjectURL = blob => (window.saved = blob, "#")`)
	b.click(`document.getElementById("save")`)
	rows := must(csv.NewReader(strings.NewReader(b.value("saved.text()"))).ReadAll())
	if len(rows) != 9 || rows[1][2] != "'=t1" || rows[1][len(rows[1])-2] != "filet" {
		t.Errorf("got %q", rows)
	}

	b.open(tree.Dir, linesOf("words", "Chasse", "&view=plot"))
	b.expect(`document.querySelector("circle.found").dataset.feature`, "chasse")
	b.click(`document.querySelector("circle.found")`)
	b.expectStatus("100 lines for “chasse”.")

	b.open(tree.Dir, explorer.File+"#view=texts")
	strongest := `(heading => [...[...document.querySelectorAll("h2")].find(h => h.textContent == heading).nextSibling.querySelectorAll("b, blockquote mark[style$=': 1']")]
			.slice(0, 2).map(e => e.className + " " + e.textContent))`
	b.expect(strongest+`("north: most misjudged")`, " =t0,against chasse")
	b.expect(strongest+`("north: most typical")[1]`, "for pêche")

	for _, view := range []string{"lines", "plot", "lists", "texts"} {
		b.open(tree.Dir, linesOf("words", "filet", "&view=", view))
		b.expect(`document.querySelector("[aria-current]").id + document.getElementById("view").ariaBusy + (`+overflow+")", "to-"+view+"false0")
	}

	must(0, os.RemoveAll(filepath.Join(tree.Dir, "local")))
	b.open(tree.Dir, "report.html")
	b.expect(`[...document.querySelectorAll("[href^='local/']")].filter(a => a.checkVisibility({visibilityProperty: true})).length`, "0")
	b.expect(reportLink("peche")+`.checkVisibility({visibilityProperty: true})`, "true")
}

// Random words pack far worse than any language does.
func TestTwoHundredThousandTextsAreSampledToFit(t *testing.T) {
	random, texts := rand.New(rand.NewPCG(1, 2)), &corpus.Corpus{Language: "en"}
	var units []string
	for i := range 200_000 {
		var words []byte
		for range 40 {
			words = append(words, byte('a'+random.IntN(26)), byte('a'+random.IntN(26)), byte('a'+random.IntN(26)), ' ')
		}
		label := []string{"large", "small"}[1-min(1, i%100)]
		texts.Texts, units = append(texts.Texts, corpus.Text{ID: fmt.Sprint(random.Uint64()), Label: label, Sentences: []string{string(words)}}), append(units, "u")
	}
	c := explorer.NewCorpus("main", "", texts, units)
	c.Add(concordance.Notation{Spacer: " "}, concordance.Words(texts.Tokenizer()), explorer.Set{SetName: explorer.SetName{Name: "words"}})
	page := explorer.Page("large", "", must(c.Encode(t.Context(), explorer.Budget)))
	if len(page) > explorer.Budget+100_000 || len(page) < explorer.Budget/2 {
		t.Fatalf("the page has %d bytes", len(page))
	}
	b, dir := newBrowser(t, 1280), t.TempDir()
	must(0, os.WriteFile(filepath.Join(dir, "page.html"), page, 0o666))
	b.open(dir, "page.html#feature=abc")
	b.expect(`/random sample \(seed 1\): \d\d% of the text of 1 of its 2 classes/.test(document.getElementById("sample").textContent)`, "true")
}

// BenchmarkOpeningTheNovels reports the processor time that the browser's page takes to show a word's lines.
func BenchmarkOpeningTheNovels(b *testing.B) {
	testenv.Data(b, "british-fiction")
	studytest.Folder(b, nil)
	tree, seconds := studytest.Run(b, "british-fiction"), 0.0
	tab := newBrowser(b, 1280)
	spent := func() float64 {
		for _, metric := range tab.call("Performance.getMetrics", object{})["metrics"].([]any) {
			if metric.(object)["name"] == "ProcessTime" {
				return metric.(object)["value"].(float64)
			}
		}
		return 0
	}
	tab.call("Performance.enable", object{})
	for b.Loop() {
		tab.open(tree.Dir, "report.html")
		before := spent()
		tab.open(tree.Dir, linesOf("words", "perfectly"))
		tab.expectStatus("679 lines for “perfectly”.")
		seconds += spent() - before
	}
	b.ReportMetric(seconds/float64(b.N), "cpu-s/op")
}
