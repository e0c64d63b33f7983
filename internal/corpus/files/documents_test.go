package files

import (
	"path/filepath"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/isogloss/isogloss/pkg/corpus"
)

func TestLayoutsOfPlainText(t *testing.T) {
	book := "By X\n*** START OF THE PROJECT GUTENBERG EBOOK X ***\nb\n*** END OF THE PROJECT GUTENBERG EBOOK X ***\nLicence."
	checkReads(t, []readCase{
		{"folder per class", files{"A/1.txt": "It was\r\nwrapped.", "B/1.TXT.gz": "b", "B/.DS_Store": "\x00", "README.md": "x", "notes.txt": "x", "list.csv": "x", "A/2.pdf": "x"},
			Options{}, []string{"A: It was wrapped.", "B: b"}, []string{"Files left out for their format: 1 (A/2.pdf)",
				"Tables left out of a folder of documents: 1 (list.csv)", "Files left out for lying beside the folders of texts: 1 (notes.txt)"}},
		{"own results and spec", files{"A/1.txt": "a", "results/1.txt": "b", "x.yaml": "", "out/x/manifest.json": "", "out/x/spec.yaml": "", "out/x/words.txt": "c"}, Options{}, []string{"A: a", "results: b"}, nil},
		{"chapters in folders", files{"A/emma/1.txt": "a", "A/emma/2.txt": "b", "B/mill.txt": "c"}, Options{}, []string{"A/emma: a", "A/emma: b", "B/mill: c"}, nil},
		{"stylo", files{"corpus/A_emma.txt": "a", "corpus/B_mill_floss.txt": book}, Options{}, []string{"A: a", "B: b"},
			[]string{"Books read without Project Gutenberg's header and licence: 1 (corpus/B_mill_floss.txt)"}},
		{"stylo chapters", files{"A_x_1.txt": "a", "A_x_2.txt": "b", "B_y_and_z.txt": "c"}, Options{}, []string{"A/A_x: a", "A/A_x: b", "B/B_y_and_z: c"}, nil},
		{"numbered letters", files{"A_letter_1.txt": "a", "A_letter_2.txt": "b"}, Options{}, []string{"A: a", "A: b"}, nil},
		{"pieces of the name", files{"1_A_kim.txt": "a", "2_B_lee.txt": "b"}, Options{Label: "2", Group: "3"}, []string{"A/kim: a", "B/lee: b"}, nil},
		{"stylo's sets", files{"primary_set/A_test.txt": "a", "secondary_set/A_y.txt": "b"}, Options{}, []string{"A//train: a", "A//test: b"}, nil},
		{"one name in both parts", files{"train/A_1.txt": "a", "train/A_2.txt": "b", "test/A_1.txt": "c"}, Options{}, []string{"A//test: c", "A//train: a", "A//train: b"}, nil},
		{"parts above or below classes", files{"train/A/1.txt": "a", "B/train/1.txt": "b", "test/A/1.txt": "c"}, Options{}, []string{"B//train: b", "A//test: c", "A//train: a"}, nil},
		{"a text on each line", files{"Wales.txt": "a\n\nb\n", "Fife.txt": "c"}, Options{Unit: "line"}, []string{"Fife: c", "Wales: a", "Wales: b"}, nil},
	})
}

func TestCoNLLU(t *testing.T) {
	documents := conlluSentence("# newdoc id = 1\n# meta::genre = news\n# speaker = Kim\n", "a", "b") + conlluSentence("# speaker = Lee\n", "c") +
		conlluSentence("# newdoc\n# meta::genre = talk\n# speaker = Lee\n", "d")
	checkReads(t, []readCase{
		{"by document", files{"a.conllu": documents}, Options{Label: "genre"}, []string{"news: a b|c", "talk: d"}, nil},
		{"by speaker", files{"a.conllu": documents}, Options{Label: "speaker"}, []string{"Kim/text 1: a b", "Lee/text 1: c", "Lee/text 3: d"}, nil},
		{"by sentence", files{"a.conllu": conlluSentence("# dialect = N\n", "a") + conlluSentence("# dialect = S\n", "b")}, Options{}, []string{"N: a", "S: b"}, nil},
		{"beside plain text", files{"A/1.conllu": conlluSentence("", "a"), "B/1.txt": "b"}, Options{}, []string{"A: a", "B: b"},
			[]string{"Texts without parts of speech, for which the tags of the others go unused: 1 (B/1.txt)"}},
	})
	path := files{"a.conllu": documents}.root(t)
	got, err := Read(Options{Label: "genre"}, Root{Path: path})
	if err != nil || len(got.Texts[0].Tags) != 2 || !slices.Equal(got.Texts[0].Tags[0].UPOS, []string{"NOUN", "NOUN"}) {
		t.Errorf("tags: %+v, %v", got, err)
	}
}

func TestTEI(t *testing.T) {
	novel := `<front><p>By me</p></front><body><div><head>One</head><p>A wo<hi>r</hi>d<note>Editor.</note> was
		bro <lb break="no"/>
		ken</p><p><choice><orig>Olde</orig><reg>Old</reg></choice> <w>tale</w><w join="right">s</w> <pc>!</pc></p></div></body>`
	play := `<body><stage>Dawn.</stage><sp who="#kim"><speaker>KIM</speaker><l>Go</l><l>now.</l></sp><u who="#lee">No.</u></body>`
	checkReads(t, []readCase{
		{"novels", files{"ENG1_x.xml": tei("<forename>Al</forename><surname>Bo</surname>", novel), "ENG2_y.xml": tei("Cy", "<p>c</p>")}, Options{},
			[]string{"Al Bo: A word was broken|Olde tale s!", "Cy: c"}, nil},
		{"corpus", files{"a.xml": "<teiCorpus><teiHeader><author>Ed</author></teiHeader>" + tei("A", "a") + tei("B", "b") + "</teiCorpus>"}, Options{Group: "title"},
			[]string{"A/Tale: a", "B/Tale: b"}, nil},
		{"speeches", files{"a.xml": tei("A", play)}, Options{Label: "who"}, []string{"kim: Go now.", "lee: No."}, nil},
	})
}

func TestADocumentIsOneUnlabelledText(t *testing.T) {
	dir := files{"a.txt": "One. Two.", "a.xml": tei("A", "<p>One.</p><p>Two.</p>"), "a.conllu": conlluSentence("", "One.") + conlluSentence("# newdoc\n", "Two."), "empty.txt": "\n"}.write(t)
	for name, tags := range map[string]int{"a.txt": 0, "a.xml": 0, "a.conllu": 2} {
		got, err := ReadUnlabelled(Options{Language: "en"}, filepath.Join(dir, name))
		if err != nil || len(got) != 1 || !slices.Equal(got[0].Sentences, []string{"One.", "Two."}) || len(got[0].Tags) != tags {
			t.Errorf("%s: got %+v, %v", name, got, err)
		}
	}
	for _, name := range []string{"empty.txt", "missing.txt"} {
		if _, err := ReadUnlabelled(Options{}, filepath.Join(dir, name)); err == nil {
			t.Errorf("%s: no error", name)
		}
	}
}

func FuzzSurvey(f *testing.F) {
	names := []string{"a.csv", "a.jsonl", "a.conllu", "a.xml"}
	f.Add(uint8(0), "label,text\nA,a\nB,\"b\"\n")
	f.Add(uint8(1), `[{"label":["A"],"text":"a","m":{"x":1}},{"label":"B","text":"b"}]`)
	f.Add(uint8(2), conlluSentence("# newdoc\n# label = A\n", "a"))
	f.Add(uint8(3), tei("A", `<sp who="a"><p>a<lb break="no"/></p></sp>`))
	f.Fuzz(func(t *testing.T, kind uint8, data string) {
		found, err := Survey(Options{}, files{names[int(kind)%len(names)]: data}.root(t))
		if err != nil {
			return
		}
		again, err := Read(found.Options, found.Roots...)
		if err != nil || !slices.Equal(outline(again), outline(found.Corpus)) {
			t.Fatalf("options %+v do not read what was surveyed: %v", found.Options, err)
		}
	})
}

func TestCoNLLUPlusIsReadByItsOwnColumns(t *testing.T) {
	const content = "# global.columns = FORM NER LEMMA UPOS\n# label = A\n#\t_\t#\tSYM\nOslo\tB-LOC\tOslo\tPROPN\nwon\tO\twin\tVERB\n"
	got, err := Read(Options{}, Root{Path: files{"a.conllup": content}.root(t)})
	if err != nil {
		t.Fatal(err)
	}
	want := corpus.Tagged{Tokens: []string{"#", "Oslo", "won"}, UPOS: []string{"SYM", "PROPN", "VERB"}, Entities: []string{"", "LOC", ""},
		Lemmas: []string{"#", "Oslo", "win"}}
	if diff := cmp.Diff(want, got.Texts[0].Tags[0]) + cmp.Diff([]string{"# Oslo win"}, got.Texts[0].Lemmas); diff != "" {
		t.Error(diff)
	}
}
