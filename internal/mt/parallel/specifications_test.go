package parallel

import (
	"fmt"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
)

// brief writes the pairs as source>target, with ? after a draft; or else the error.
func brief(text Text) string {
	pairs, err := readAll(text)
	if err != nil {
		return err.Error()
	}
	var out []string
	for _, pair := range pairs {
		out = append(out, pair.Source+">"+pair.Target+map[bool]string{true: "?"}[pair.Draft])
	}
	return strings.Join(out, "|")
}

type briefCase struct{ content, from, into, want string }

// checkBriefs takes a want that starts with ! as part of an error.
func checkBriefs(t *testing.T, name string, cases []briefCase) {
	t.Helper()
	for _, c := range cases {
		got := brief(Text{Path: write(t, name, c.content), SourceLanguage: c.from, TargetLanguage: c.into})
		if part, fails := strings.CutPrefix(c.want, "!"); got != c.want && (!fails || !strings.Contains(got, part)) {
			t.Errorf("%s\nfrom %q into %q gave %q, want %q", c.content, c.from, c.into, got, c.want)
		}
	}
}

// GNU msgfmt 0.21 accepts each file without a !, and msgconv gives the same strings.
func TestPOAsInGettext(t *testing.T) {
	in := func(charset, translation string) string {
		return fmt.Sprintf("# \x81\nmsgid \"\"\nmsgstr \"Content-Type: text/plain; \"\n\"charset=%s\\n\"\nmsgid \"a\"\nmsgstr \"%s\"\n", charset, translation)
	}
	plain := func(charset, translation string) string { return in(charset, translation)[4:] }
	named := func(language string) string {
		return `msgid "" msgstr "Language: ` + language + `\n" msgid "a" msgstr "b"`
	}
	checkBriefs(t, "x.po", []briefCase{
		{`domain "d" msgid "a" "b" msgstr"c " "d" # "e"`, "", "", "ab>c d"},
		{"msgid\n\n\"a\" msgid_plural \"b\"\nmsgstr [ 0 ] \"c\\\nd\" msgstr[1] \"#\"", "", "", "a>cd|b>#"},
		{`msgid "a" msgstr "\33[0m\1011\x41\x0042"`, "", "", "a>\x1b[0mA1AB"},
		{"#, no-fuzzy\nmsgid \"a\" msgstr \"b\" #,fuzzy\n#| msgid \"z\"\nmsgctxt \"x\" msgid \"\" msgstr \"d\"", "", "", "a>b|>d?"},
		{in("KOI8-R", "\xd4\xd9"), "", "", "a>ты"},
		{plain("ISO-8859-1", "\xe9l\\350v\xe9"), "", "", "a>élèvé"},
		{plain("CP932", "\x95\x5c\\203A"), "", "", "a>表ア"},
		{plain("BIG5", "\xb3\x5c"), "", "", "a>許"},
		{plain("CHARSET", "é"), "", "", "a>é"},
		{plain("VISCII", "b"), "", "", "!x.po:2: the charset VISCII is not supported; convert"},
		{named("French (France)"), "", "fr", "a>b"},
		{named("sr@latin"), "", "sr", "a>b"},
		{named("LANGUAGE"), "", "fr", "a>b"},
		{named("Deutsch"), "", "fr", "!into Deutsch, not fr"},
		{named("pt_PT"), "", "pt-BR", "!into pt_PT, not pt-BR"},
		{named("zh_TW"), "", "zh-Hans", "!into zh_TW"},
		{named("zh_CN"), "", "zh-Hans", "a>b"},
		{"msgid\nmsgstr \"b\"", "", "", "!x.po:1: msgid has no string"},
		{"msgid \"a\"\nmsgstr[0] \"b\"", "", "", "!x.po:2: msgstr[0] is out of place"},
	})
}

func TestXLIFFAsSpecified(t *testing.T) {
	file := func(target, body string) string {
		return `<file source-language="en" target-language="` + target + `"><body>` + body + `</body></file>`
	}
	unit := func(attributes, source, target string) string {
		return `<trans-unit ` + attributes + `><source>` + source + `</source><target>` + target + `</target></trans-unit>`
	}
	one := func(files ...string) string { return `<xliff version="1.2">` + strings.Join(files, "") + `</xliff>` }
	segmented := func(rest string) string {
		return one(file("fr", `<trans-unit><source>A. B.</source><seg-source><g><mrk mtype="seg" mid="1">A.</mrk></g> <mrk mtype="seg" mid="2">B.</mrk></seg-source>`+
			rest+`</trans-unit>`))
	}
	several := one(file("fr-FR", unit("", "a", "france")), file("de", unit("", "a", "deutsch")), file("fr-CA", unit("", "a", "canada")))
	checkBriefs(t, "x.xlf", []briefCase{
		{segmented(`<target><mrk mtype="seg" mid="2">b</mrk><mrk mtype="seg" mid="1">a<mrk mtype="term">a</mrk></mrk></target>`), "", "", "A.>aa|B.>b"},
		{segmented(``), "", "", "A.>|B.>"},
		{segmented(`<target><mrk mtype="seg" mid="1">a</mrk><mrk mtype="seg" mid="2"/></target><s:seg-defs xmlns:s="s"><s:seg id="1" conf="Draft"/></s:seg-defs>`),
			"", "", "A.>a?|B.>"},
		{segmented(`<target state="needs-review-translation">a b</target>`), "", "", "A. B.>a b?"},
		{segmented(`<target><mrk mtype="seg" mid="1">a</mrk><mrk mtype="seg" mid="9">b</mrk></target>`), "", "", "A. B.>a b"},
		{one(file("fr", unit("", "a", `Ramez-<x/>vous<x/>vers l'<x/>île`))), "", "", "a>Ramez-vous vers l'île"},
		{one(file("fr", `<group translate="no"><group>`+unit("", "a", "a")+`</group>`+unit(`translate="yes"`, "b", "c")+`</group>`+unit("", "d", "e"))),
			"", "", "b>c|d>e"},
		{`<xliff srcLang="en" trgLang="fr"><file translate="no"><unit><segment><source>a</source></segment></unit>` +
			`<group translate="yes"><unit><segment><source>b</source></segment></unit></group></file></xliff>`, "", "fr", "b>"},
		{several, "", "fr-CA", "a>canada"},
		{several, "", "fr", "a>france|a>canada"},
		{several, "de", "en", "deutsch>a"},
		{several, "", "fr-BE", "!into de, fr-CA, fr-FR, not fr-BE"},
		{several, "cs", "de", "!de from en"},
	})
}

func TestTMXAsSpecified(t *testing.T) {
	// A unit is its srclang and its languages. Each segment's text is its language.
	memory := func(stated string, units ...string) string {
		var body strings.Builder
		for _, unit := range units {
			own, languages, _ := strings.Cut(unit, ":")
			fmt.Fprintf(&body, `<tu srclang="%s">`, own)
			for language := range strings.FieldsSeq(languages) {
				fmt.Fprintf(&body, `<tuv xml:lang="%s"><seg>%[1]s</seg></tuv>`, language)
			}
			body.WriteString("</tu>")
		}
		return `<tmx><header srclang="` + stated + `"/><body>` + body.String() + `</body></tmx>`
	}
	checkBriefs(t, "x.tmx", []briefCase{
		{memory("*all*", "en:de en fr", "en:fr en", ":de fr"), "", "fr", "en>fr|en>fr|de>fr"},
		{memory("en", "de:en de fr", ":de fr", ":fr"), "", "fr", "de>fr"},
		{memory("en", "de:en de fr"), "en", "fr", "en>fr"},
		{memory("en", ":de fr"), "", "fr", "!no source segment is in en; the file has de, fr"},
		{memory("en", ":de fr"), "de", "fr", "de>fr"},
		{memory("en-US", ":en-GB fr"), "", "fr", "en-GB>fr"},
		{memory("en", ":en fr-CA", ":en fr-FR", ":en fr"), "", "fr-CA", "en>fr-CA|en>|en>fr"},
		{memory("en", ":en fr-FR"), "", "fr-CA", "!no segment is in fr-CA"},
		{memory("en", ":fr en"), "", "en", "fr>en"},
		{memory("en", ":fr en"), "", "", "en>fr"},
		{memory("fr-FR", ":fr-CA fr-FR"), "", "fr", "fr-FR>fr-CA"},
		{memory("fr-FR", ":fr-CA fr-FR"), "", "fr-FR", "fr-CA>fr-FR"},
		{memory("fr", ":fr-CA fr", ":fr-CA"), "", "fr-CA", "fr>fr-CA"},
	})
}

func TestAWorkbookIsATable(t *testing.T) {
	book := excelize.NewFile()
	for i, row := range [][]any{{"id", "French", "English"}, {1, "Tu rames.", "You row."}} {
		if err := book.SetSheetRow("Sheet1", fmt.Sprint("A", i+1), &row); err != nil {
			t.Fatal(err)
		}
	}
	content, _ := book.WriteToBuffer()
	checkBriefs(t, "x.xlsx", []briefCase{{content.String(), "", "fr", "You row.>Tu rames."}})
}
