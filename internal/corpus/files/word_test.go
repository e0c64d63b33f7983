package files

import (
	"strings"
	"testing"
)

// The expected texts are what Word shows, by ECMA-376 part 1, with all changes accepted.
func TestWordFilesAreReadAsWordShowsThem(t *testing.T) {
	const relationships = `<Relationships><Relationship Type="http://x/officeDocument" Target="/word/main.xml"/></Relationships>`
	const styles = `<styles><style styleId="Aside"><basedOn val="Note"/></style><style styleId="Note"><rPr><vanish/></rPr></style></styles>`
	field := func(mark string) string { return `<r><fldChar fldCharType="` + mark + `"/></r>` }
	for body, want := range map[string]string{
		`<r><t>a </t><AlternateContent><Choice><symEx char="1F600"/></Choice><Fallback><t>😀</t></Fallback></AlternateContent></r>`:                 "a 😀",
		`<r><t>a </t><AlternateContent><Choice><novelty/></Choice><Fallback><t>b</t></Fallback></AlternateContent></r>`:                            "a b",
		`<r><t>s</t><sym font="Arial" char="0254"/><t>ng </t><sym font="Symbol" char="F062"/></r>`:                                                 "sɔng β",
		`<r><t>a</t><sym font="Webdings" char="F021"/><t>b</t></r>`:                                                                                "a b|Symbols without a Unicode character",
		`<r><rPr><vanish/></rPr><t>no </t></r><r><rPr><vanish val="0"/></rPr><t>yes</t></r>`:                                                       "yes",
		`<r><rPr><rStyle val="Aside"/></rPr><t>no </t></r><r><rPr><rPrChange><rPr><vanish/></rPr></rPrChange></rPr><t>yes</t></r>`:                 "yes",
		`<pPr><pStyle val="Note"/></pPr><r><t>no</t></r></p><p><r><t>yes</t></r>`:                                                                  "yes",
		`<sdt><sdtPr><showingPlcHdr/></sdtPr><sdtContent><r><t>no</t></r></sdtContent></sdt><sdt><sdtContent><r><t>yes</t></r></sdtContent></sdt>`: "yes",
		`<r><rPr><rFonts ascii="Symbol"/></rPr><t>b&#xF061;, 1 é</t></r><r><t> J </t></r><r><rPr><rFonts ascii="Wingdings"/></rPr><t>J</t></r>`:    "βα, 1 é J ☺",
		`<r><t>word</t></r><r><footnoteReference customMarkFollows="1"/><t>a</t></r><r><footnoteReference/><t>.</t></r>`:                           "word.",
		`<r><t>a</t><ptab/><t>b</t></r>`:                                              "a b",
		`<pPr><rPr><del/></rPr></pPr><r><t>One and </t></r></p><p><r><t>all.</t></r>`: "One and all.",
		field("begin") + field("begin") + field("separate") + `<r><t>no</t></r>` + field("end") + field("separate") + `<r><t>yes</t></r>` + field("end"): "yes",
		`<r><t>a</t></r></p><altChunk/><p>`: "embeds another document (altChunk)",
	} {
		content := files{"_rels/.rels": relationships, "word/documenttasks/1.xml": "<Tasks/>", "word/styles.xml": styles,
			"word/_rels/main.xml.rels": `<Relationships><Relationship Type="http://x/styles" Target="styles.xml"/></Relationships>`,
			"word/main.xml":            "<document><body><p>" + body + "</p></body></document>"}
		read, err := Read(Options{}, Root{Path: files{"a.docx": content.zipped()}.root(t)})
		if err != nil {
			if !strings.Contains(err.Error(), want) {
				t.Errorf("%s: %v", body, err)
			}
			continue
		}
		got, _, _ := strings.Cut(strings.Join(append(read.Texts[0].Sentences, read.Warnings...), "|"), ", which")
		if got != want {
			t.Errorf("%s: got %q, want %q", body, got, want)
		}
	}
}
