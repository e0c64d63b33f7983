package formats

import (
	"strings"
	"testing"

	"github.com/isogloss/isogloss/internal/file/textfile"
	"github.com/isogloss/isogloss/internal/file/xmlfile"
)

func FuzzMended(f *testing.F) {
	f.Add("a win-\n dow, é-\né-\nb\n-\n")
	f.Fuzz(func(t *testing.T, text string) {
		visible := func(text string) string { return strings.Join(strings.Fields(text), "") }
		if got := mended(text, true, func(string) bool { return false }); visible(got) != visible(text) {
			t.Fatalf("got %q", got)
		}
		mend([]*Text{{Running: text}})
	})
}

func FuzzTEI(f *testing.F) {
	f.Add(`<s><w lemma="a">a-</w><lb break="no"/><choice><w pos="N">b</w><sic>c</sic></choice></s><sp who="x"><app><lem><pc>.</pc></lem></app></sp>`, true)
	f.Fuzz(func(t *testing.T, body string, bySpeech bool) {
		text, err := textfile.NewReader(strings.NewReader("<TEI><text>"+body+"</text></TEI>"), "a.xml", "")
		if err != nil {
			return
		}
		var texts []*Text
		keep := func(text Text) { texts = append(texts, &text) }
		if _, err := (&teiReader{xmlfile.NewReader(text), &Reader{Losses: &Tally{}}, &File{}, keep, 0, bySpeech}).documents(); err != nil {
			return
		}
		Typeset(texts, "")
		for _, rec := range texts {
			if len(rec.Tags) != len(rec.Sentences) || len(rec.Lemmas) != len(rec.Sentences) {
				t.Fatalf("%+v", rec.Document)
			}
		}
	})
}

func FuzzWordParagraphs(f *testing.F) {
	f.Add("<p><r><t>a</t><br/><del><t>b</t></del></r></p>")
	f.Fuzz(func(t *testing.T, body string) {
		text, err := textfile.NewReader(strings.NewReader(body), "a.docx", "")
		if err != nil {
			return
		}
		word := &wordBody{lost: func(string) {}}
		if word.read(xmlfile.NewReader(text)) == nil && len(word.paragraphs) > strings.Count(body, "p")+1 {
			t.Fatalf("%d paragraphs", len(word.paragraphs))
		}
	})
}
