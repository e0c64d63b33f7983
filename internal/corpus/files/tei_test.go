package files

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/isogloss/isogloss/pkg/corpus"
)

func TestTEIGivesOneReadingOfTheText(t *testing.T) {
	for body, want := range map[string]string{
		`A <app><rdg>grey</rdg> <rdg>gray</rdg></app> day`:                                               "A grey day",
		`A <app><rdg>x</rdg><rdgGrp><rdg>y</rdg><lem>grey</lem></rdgGrp><note>z</note></app> day`:        "A grey day",
		`A <app><lem/><rdg>grey</rdg></app> day`:                                                         "A day",
		`A gr<choice> <unclear>e</unclear> <unclear>a</unclear> </choice>y day`:                          "A grey day",
		`A <choice><corr>grey</corr><sic>gery</sic></choice> <choice><ex>et</ex><am>&amp;</am></choice>`: "A gery &",
		`A <choice><reg>grey</reg><reg>gray</reg></choice> <subst><del>x</del><add>day</add></subst>`:    "A grey day",
		`<div1><dateline>Bath</dateline><salute>Madam</salute></div1><div2>one<gap/>two</div2>`:          "Bath|Madam|one two",
		`<cit><quote>One</quote><bibl>Two</bibl></cit><list><label>a</label><item>b</item></list>`:       "One Two|a|b",
		`ta<lb break="no"/>ble, ta-<lb break="no"/>ble, ta<pc>-</pc> <pb break="no"/> ble`:               "table, table, table",
		"ta-<lb/>ble, table, ill-<lb/>\nmet, ta\u00ad<lb/>ble":                                           "table, table, ill-met, table",
	} {
		checkReads(t, []readCase{{body, files{"a.xml": tei("A", body)}, Options{}, []string{"A: " + want}, nil}})
	}
	checkReads(t, []readCase{
		{"nested speeches", files{"a.xml": tei("A", `<sp who="#a">Before. <floatingText><sp who="#b">Inner.</sp></floatingText> After.</sp>`)},
			Options{Label: "who"}, []string{"b: Inner.", "a: Before.|After."}, nil},
		{"declared encoding", files{"a.xml": `<?xml version="1.0" encoding="ISO-8859-1"?>` + tei("A", "\xe9t\xe9")}, Options{}, []string{"A: été"}, nil},
	})
}

func TestTEIWordsBringTagsAndLemmas(t *testing.T) {
	words := `<persName><w pos="propn" lemma="Kim">Kim</w></persName><w pos="VERB" lemma="go">went</w><pc>.</pc><w ana="#ADV">Then</w><w pos="X" lemma="e-mail">e-mails</w>`
	want := []corpus.Tagged{
		{Tokens: []string{"Kim", "went", "."}, UPOS: []string{"PROPN", "VERB", "PUNCT"}, Entities: []string{"PERSON", "", ""}},
		{Tokens: []string{"Then", "e-mails"}, UPOS: []string{"ADV", "X"}, Entities: []string{"", ""}}}
	for _, body := range []string{words, "<s>" + strings.Replace(words, "</pc>", "</pc></s><s>", 1) + "</s>"} {
		got, err := Read(Options{}, Root{Path: files{"a.xml": tei("A", body)}.root(t)})
		if err != nil {
			t.Fatal(err)
		}
		text := got.Texts[0]
		counted := got.Tokenizer().Words(strings.Join(append(text.Lemmas, text.Sentences[1]), " "))
		if diff := cmp.Diff(want, text.Tags) + cmp.Diff(strings.Fields("kim go then e-mail then e-mails"), counted); diff != "" {
			t.Error(diff)
		}
	}
}

func TestTEIAsOtherProjectsWriteIt(t *testing.T) {
	checkReads(t, []readCase{
		{"indented subst", files{"a.xml": tei("A", "ca<subst>\n <del>r</del>\n <add>t</add>\n</subst>s")}, Options{}, []string{"A: cats"}, nil},
		{"shared speech", files{"a.xml": tei("A", `<sp who="#b  #a">Hail.</sp><sp who="Mrs Dale">Go.</sp>`)}, Options{Label: "who"}, []string{"b,a: Hail.", "Mrs Dale: Go."}, nil},
	})
	got, err := Read(Options{}, Root{Path: files{"a.xml": tei("A", `<w>an</w><w>e-mail</w><include href="b.xml"/>`)}.root(t)})
	if err != nil || got.Tokenizer().Count(got.Texts[0].Sentences[0]) != 2 || !strings.Contains(strings.Join(got.Warnings, ""), "Included files") {
		t.Errorf("untagged words and an inclusion: %+v, %v", got, err)
	}
	got, err = Read(Options{}, Root{Path: files{"a.xml": tei("A", `<w ana="mte:Vm" msd="UPosTag=VERB|Mood=Imp">Go</w>`)}.root(t)})
	if err != nil || got.Texts[0].Tags[0].UPOS[0] != "VERB" {
		t.Errorf("msd: %+v, %v", got, err)
	}
	if _, err = Read(Options{}, Root{Path: files{"a.txt": "<!DOCTYPE html><p>Go"}.root(t)}); err == nil || !strings.Contains(err.Error(), "HTML") {
		t.Errorf("HTML as plain text: %v", err)
	}
}
