package parallel

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/isogloss/isogloss/internal/file/textfile"
	"github.com/isogloss/isogloss/internal/testenv"
)

const sampleTMX = `<?xml version="1.0" encoding="UTF-16"?><tmx><header srclang="en-GB"/><body>
<tu><prop type="x">no</prop><tuv xml:lang="FR-ca"><seg><bpt i="1">&lt;b></bpt>Rame<ept i="1">&lt;/b></ept><ph>&lt;br><sub>no</sub></ph>vite
<hi>là</hi></seg></tuv><tuv lang="en-US"><seg>Paddle</seg></tuv><tuv lang="en-GB"><seg>Row</seg></tuv></tu>
<tu><tuv lang="en-GB"><seg>Dive</seg></tuv><tuv lang="de"><seg>Tauch</seg></tuv></tu>
</body></tmx>`

const sampleXLIFF1 = `<xliff version="1.2"><file source-language="en" target-language="fr"><body><group>
<trans-unit><source>Row <g id="1">fast</g></source><seg-source>no</seg-source>
<target><mrk mtype="seg">Rame<mrk mtype="x-sdl-deleted">z</mrk></mrk><x ctype="lb"/><![CDATA[vite & bien]]></target>
<alt-trans><source>no</source><target>no</target></alt-trans></trans-unit>
<trans-unit><source>Dive</source><target state="needs-translation">Dive</target></trans-unit>
</group></body></file></xliff>`

const sampleXLIFF2 = `<xliff version="2.0" srcLang="en" trgLang="fr"><file><unit>
<m:matches xmlns:m="m"><m:match><source>no</source><target>no</target></m:match></m:matches>
<segment><source><pc id="1">Row</pc></source><target>Ram<cp hex="E9"/><ph id="2"/>.</target></segment>
<ignorable><source> </source></ignorable><segment><source>Dive</source></segment>
</unit></file></xliff>`

const samplePO = `msgid ""
msgstr "Language: fr_FR\n"

#, fuzzy
#~ msgid "Old"
#~ msgstr "Vieux"

msgctxt "boat"
msgid ""
"Row \"now\""
msgstr "Rame\n"
"l\303\240"
#, c-format, fuzzy
msgid "%d oar"
msgid_plural "%d oars"
msgstr[0] "%d rame"
msgstr[1] "%d rames"
`

func TestTMX(t *testing.T) {
	utf16, _ := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(sampleTMX)
	want := []Pair{{Source: "Row", Target: "Rame vite\nlà", Line: 2}, {Source: "Dive", Line: 4}}
	latin1 := strings.NewReplacer("UTF-16", "ISO-8859-1", "à", "\xe0").Replace(sampleTMX)
	for _, content := range []string{sampleTMX, utf16, latin1, gzipped(latin1)} {
		expect(t, Text{Path: write(t, "x.tmx", content), TargetLanguage: "fr"}, want)
	}
	path := write(t, "x.zip", zipped("x.tmx", sampleTMX))
	want = []Pair{{Source: "Paddle", Target: want[0].Target, Line: 2}}
	expect(t, Text{Path: path, SourceLanguage: "en_US", TargetLanguage: "fra"}, want)
	expectError(t, Text{Path: path, TargetLanguage: "cs"}, "no segment is in cs; the file has de, en-gb, en-us, fr-ca")
	regions := write(t, "x.tmx", strings.ReplaceAll(sampleTMX, "en-US", "fr-FR"))
	expectError(t, Text{Path: regions, TargetLanguage: "fr"}, "both fr-ca and fr-fr")
}

func TestXLIFF(t *testing.T) {
	expect(t, Text{Path: write(t, "x.xlf", sampleXLIFF1)},
		[]Pair{{Source: "Row fast", Target: "Rame vite & bien", Line: 3}, {Source: "Dive", Target: "Dive", Line: 5, Draft: true}})
	path := write(t, "x.XLIFF", sampleXLIFF2)
	expect(t, Text{Path: path, TargetLanguage: "fr"}, []Pair{{Source: "Row", Target: "Ramé.", Line: 3}, {Source: "Dive", Line: 4}})
	expect(t, Text{Path: path, TargetLanguage: "en"}, []Pair{{Source: "Ramé.", Target: "Row", Line: 3}, {Target: "Dive", Line: 4}})
	expectError(t, Text{Path: path, TargetLanguage: "de"}, "translates into fr, not de")
}

func TestPO(t *testing.T) {
	want := []Pair{
		{Source: `Row "now"`, Target: "Rame\nlà", Line: 11},
		{Source: "%d oar", Target: "%d rame", Line: 16, Draft: true},
		{Source: "%d oars", Target: "%d rames", Line: 17, Draft: true},
	}
	latin1 := strings.NewReplacer(`"Language`, `"Content-Type: text/plain; charset=ISO-8859-1\nLanguage`, `\303\240`, "\xe0").Replace(samplePO)
	for _, content := range []string{samplePO, strings.ReplaceAll(samplePO, "\n", "\r\n"), latin1} {
		expect(t, Text{Path: write(t, "x.po", content), TargetLanguage: "fr"}, want)
	}
	expectError(t, Text{Path: write(t, "x.po", samplePO), TargetLanguage: "cs"}, "x.po:2: the file translates into fr_FR, not cs")
}

func TestMalformedFilesNameTheLine(t *testing.T) {
	for _, c := range [][3]string{
		{"x.po", "msgid \"a\"\nmsgstr \"b", "x.po:2: the string is malformed"},
		{"x.po", "msgid \"a\"\nmsgstr \"b \"c\" d\"", `x.po:2: "c\" d\"" is no keyword`},
		{"x.po", "msgid \"a\"\nmsgid \"b\"", "x.po:2: "},
		{"x.po", "\nmsgid \"a\"", "x.po:2: the last entry has no msgstr"},
		{"x.tmx", sampleTMX[:len(sampleTMX)-8], "x.tmx:5: the XML is not well formed"},
		{"x.tmx", sampleXLIFF1, "x.tmx:1: the document is <xliff>"},
		{"x.tmx", "", "there is no <tmx>"},
		{"x.xlf", "<xliff><segment><source>" + strings.Repeat("<g>", 300), "deeper than the limit"},
	} {
		expectError(t, Text{Path: write(t, c[0], c[1]), TargetLanguage: "fr"}, c[2])
	}
}

// The counts are those of <tu>, <trans-unit>, <segment> and msgstr, less the header, in the files.
func TestRealFiles(t *testing.T) {
	for _, c := range []struct {
		name, language string
		pairs          int
	}{
		{"formats/tmx/ImportTest1C.tmx", "fr", 3}, {"formats/tmx/ImportTest2A.tmx", "fr", 7}, {"formats/tmx/tico19.all.en-fr.tmx", "fr", 3071},
		{"formats/xliff/validators.fr.xlf", "fr", 116}, {"formats/xliff/validators.cs.xlf", "cs", 116}, {"formats/xliff/everything-core.xlf", "fr", 5},
		{"formats/po/django-comments.fr.po", "fr", 67}, {"formats/po/django-comments.cs.po", "cs", 79}, {"formats/po/django-comments.de.po", "de", 67},
		{"manythings/fra-eng.zip", "fr", 167130}, {"manythings/spa-eng.zip", "es", 123376},
	} {
		pairs, err := readAll(Text{Path: testenv.Data(t, c.name), TargetLanguage: c.language})
		if err != nil || len(pairs) != c.pairs || pairs[0].Source == "" || pairs[0].Target == "" || strings.Contains(pairs[0].Target, "<") {
			t.Errorf("%s has %d pairs, want %d: %v", c.name, len(pairs), c.pairs, err)
		}
	}
}

func FuzzReaders(f *testing.F) {
	for _, sample := range []string{sampleTMX, sampleXLIFF1, sampleXLIFF2, samplePO, "en\tfr\na\tb\n", "domain \"d\" msgid \"\\351\\x41\\\n\" msgstr \"\" #, fuzzy",
		`<xliff><group translate="yes"><trans-unit><seg-source><mrk mtype="seg" mid="1">a</mrk></seg-source><target><mrk mtype="seg" mid="1"/></target></trans-unit></group></xliff>`,
	} {
		f.Add(sample)
	}
	f.Fuzz(func(t *testing.T, content string) {
		for _, name := range []string{"x.tmx", "x.xlf", "x.po", "x.csv"} {
			text, err := textfile.NewReader(strings.NewReader(content), name, "")
			if err != nil {
				return
			}
			err = readers[formatOf(name)](text, Text{TargetLanguage: "fr-CA", Encoding: "shift_jis"}, func(pair Pair) error {
				if pair.Line < 1 {
					t.Errorf("%s: %+v has no line", name, pair)
				}
				return nil
			})
			if err != nil && !strings.HasPrefix(err.Error(), name) {
				t.Errorf("%q does not name the file", err)
			}
		}
	})
}
