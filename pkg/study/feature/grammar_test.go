package feature_test

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/isogloss/isogloss/experiments/studytest"
	"github.com/isogloss/isogloss/internal/testenv"
)

// treebank has two sentences, with a multi-word token and an empty node.
var treebank = strings.ReplaceAll(`1 Ich ich PRON _ Case=Nom|Person=1 2 nsubj _ _
2 ging gehen VERB _ Person=1|Tense=Past|VerbForm=Fin 0 root _ _
3-4 zum _ _ _ _ _ _ _ _
3 zu zu ADP _ _ 5 case _ _
4 dem der DET _ Case=Dat 5 det _ _
5 Bahnhof Bahnhof NOUN _ Case=Dat 2 obl _ SpaceAfter=No
6 . . PUNCT _ _ 2 punct _ _

1 Der der DET _ Case=Nom 2 det _ _
2 Zug Zug NOUN _ Case=Nom 3 nsubj _ _
3 geht gehen VERB _ Person=3|Tense=Pres|VerbForm=Fin 0 root _ _
3.1 geht gehen VERB _ Person=3 _ _ _ _
`, " ", "\t")

func wantCounts(t *testing.T, corpus, set, want string) {
	t.Helper()
	got, err := count(".", "corpora: {m: {"+corpus+"}}\nfeatures: {f: {"+set+"}}")
	if got != want && (err == nil || !strings.Contains(err.Error(), want)) {
		t.Errorf("{%s} in {%s}: got %s, %v; want %s", set, corpus, got, err, want)
	}
}

func TestGrammarIsCounted(t *testing.T) {
	studytest.Folder(t, map[string]string{"t.conllu": treebank, "l.txt": "Case=Dat\nCase=Gen\n", "t.txt": "Der Zug geht zu dem Bahnhof.",
		"t.xml":           `<TEI><text><body><s><w lemma="Zug" pos="NOUN">Züge</w> <w lemma="gehen" pos="VERB">gingen</w></s></body></text></TEI>`,
		"headless.conllu": strings.Replace(treebank, "5\tcase", "9\tcase", 1)})
	const parsed = "path: t.conllu, language: de"
	for _, c := range [][3]string{
		{parsed, "of: morphology", "Case=Dat=2 Case=Nom=3 Person=1=2 Person=3=1 Tense=Past=1 Tense=Pres=1 VerbForm=Fin=2"},
		{parsed, "of: morphology, only: [NOUN]", "Case=Dat=1 Case=Nom=1"},
		{parsed, "of: morphology, lexicon: l.txt", "Case=Dat=2"},
		{parsed, "of: dependencies, only: [NOUN, VERB]", "ROOT>root>VERB=2 VERB>nsubj>NOUN=1 VERB>obl>NOUN=1 nsubj=1 obl=1 root=2"},
		{parsed, "only: [adp, DET, PRON], ngrams: [1, 2]", "dem=1 der=1 ich=1 zu=1 zu dem=1"},
		{parsed, "of: lemmas, only: [VERB, DET]", "der=2 gehen=2"},
		{"path: t.xml, language: de", "of: lemmas, only: [VERB]", "gehen=1"},
		{parsed, "of: pos, only: [NOUN, DET], ngrams: 2", "DET NOUN=2"},
		// By hand: 7 written words of 27 letters, 8 syntactic ones, and heads 1, 2, 1, -3, 1 and 1 words on.
		{parsed, "of: measures", "sentence-length=3.5 word-length=3.857 long-words=0.1429 type-token-ratio=1 punctuation=0.1429 " +
			"lexical-density=0.5 nominality=0.5 pronouns=0.125 coordinators=0 subordinators=0 formality=62.5 " +
			"finite-verbs=1 past-tense=0.5 first-and-second-person=0.6667 dependency-distance=1.5 head-final=0.8333"},
		{"path: t.txt, language: de", "of: measures",
			"sentence-length=6 word-length=3.667 long-words=0.1667 type-token-ratio=1 punctuation=0.1667"},
		{"path: t.txt, language: de, tagger: {train: t.conllu}", "only: [DET, ADP]", "dem=1 der=1 zu=1"},
		{"path: t.txt, language: de, tagger: {train: t.conllu}", "of: morphology", "`tagger: {spacy: PIPELINE}`"},
		{"path: t.txt, language: de, tagger: t.conllu", "of: pos", "write `tagger: {train: t.conllu}`"},
		{"path: t.txt, language: de", "only: [DET]", "`tagger: {train: TREEBANK.conllu}`"},
		{"path: t.txt, language: de, tagger: {spacy: a, train: t.conllu}", "of: pos", "a tagger is one of"},
		{"path: headless.conllu, language: de", "of: dependencies", `the word "zu" lacks a relation or a head`},
		{parsed, "only: [CONJ]", "CCONJ"},
		{parsed, "only: [SYM]", "no word of corpus m is tagged SYM"},
		{parsed, "of: chars, only: [DET]", "goes with words"},
		{parsed, "of: morphology, ngrams: [1, 2]", "remove ngrams"},
		{parsed, "of: measures, top: 3", "top does not go with measures"},
		{parsed, "revision: main", "revision goes with the key encoder"},
	} {
		wantCounts(t, c[0], c[1], c[2])
	}
}

func TestRichnessDoesNotFallWithLength(t *testing.T) {
	var words []string
	for i := range 20 {
		words = append(words, fmt.Sprint("w", i))
	}
	for _, repeats := range []int{3, 30} {
		studytest.Folder(t, map[string]string{"t.txt": strings.Repeat(strings.Join(words, " ")+" ", repeats)})
		got, err := count(".", "corpora: {m: {path: t.txt, language: und}}\nfeatures: {f: {of: measures}}")
		if !strings.Contains(got, "type-token-ratio=0.4 ") { // 20 types in every 50 words
			t.Errorf("%d repeats gave %s, %v", repeats, got, err)
		}
	}
}

// The expected counts come straight from the file's columns, without the reader.
func TestGrammarEqualsAnIndependentCountOfEWT(t *testing.T) {
	path := testenv.Data(t, "ud", "en_ewt-ud-dev.conllu")
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	want := map[string]map[string]int{"morphology": {}, "dependencies": {}}
	for sentence := range strings.SplitSeq(string(data), "\n\n") {
		words := map[string][]string{"0": {3: "ROOT"}}
		for line := range strings.Lines(sentence) {
			cells := strings.Split(line, "\t")
			if _, err := strconv.Atoi(cells[0]); err == nil {
				words[cells[0]] = cells
			}
		}
		for id, cells := range words {
			if id == "0" {
				continue
			}
			for value := range strings.SplitSeq(cells[5], "|") {
				want["morphology"][value]++
			}
			want["dependencies"][cells[7]]++
			want["dependencies"][words[cells[6]][3]+">"+cells[7]+">"+cells[3]]++
		}
	}
	delete(want["morphology"], "_")
	t.Chdir(t.TempDir())
	for of, counts := range want {
		var listed []string
		for _, name := range slices.Sorted(maps.Keys(counts)) {
			listed = append(listed, fmt.Sprint(name, "=", counts[name]))
		}
		t.Log(len(listed), "features of", of)
		wantCounts(t, fmt.Sprintf("path: %q, language: en, label: none", path), "top: all, of: "+of, strings.Join(listed, " "))
	}
}

func TestSpacyTagsGermanAndCutsChinese(t *testing.T) {
	testenv.Python(t)
	studytest.Folder(t, map[string]string{
		"de.txt":       "Die Kinder spielten mit dem Hund. Angela Merkel wohnt in Berlin.",
		"zh/北/a.txt":   "我们今天去北京看朋友。朋友很高兴。",
		"zh/北/b.txt":   "我们明天在北京开会。",
		"zh/南/c.txt":   "他们昨天在广州吃饭。",
		"zh/南/d.txt":   "他们喜欢广州的天气。",
		"question.txt": "我们在北京学习中文。",
		"zh.yaml": `corpora: {m: {path: zh, language: zh, tagger: {spacy: zh_core_web_sm}, disputed: question.txt}}
features: {words: {top: 50}, syntax: {of: dependencies}}
experiments: {tree: {kind: cluster, show: []}}`,
	})
	const german = "path: de.txt, language: de, tagger: {spacy: de_core_news_sm}"
	for set, want := range map[string]string{
		"of: lemmas, only: [VERB, NOUN]":      "hund=1 kind=1 spielen=1 wohnen=1",
		"of: morphology, only: [DET], top: 2": "Definite=Def=2 PronType=Art=2",
		"of: dependencies, only: [NOUN]":      "ADP>nk>NOUN=1 VERB>sb>NOUN=1 nk=1 sb=1",
		"mask: entities, only: [PROPN]":       "LOC=1 PER=2",
	} {
		wantCounts(t, german, set, want)
	}
	wantCounts(t, "path: de.txt, language: nl, tagger: {spacy: de_core_news_sm}", "of: pos", "tags German, but the corpus is in Dutch")
	wantCounts(t, "path: de.txt, language: de, tagger: {spacy: de_core_news_xl}", "of: pos", "-m spacy download de_core_news_xl")

	tree := studytest.Run(t, "zh.yaml")
	for _, feature := range []string{"feature=北京", "feature=我们", "feature=朋友", "feature=VERB>nsubj>PRON"} {
		studytest.Rows(t, tree, "tree/loadings.csv", feature)
	}
	nearest := slices.MinFunc(studytest.Rows(t, tree, "tree/distances.csv", "features=words", "other=question"),
		func(a, b studytest.Row) int { return int(1e6 * (a["value"].Float() - b["value"].Float())) })
	if !strings.Contains(nearest["text"].Text, "北") {
		t.Errorf("the disputed text, once cut into words, lies nearest to %v", nearest)
	}
}
