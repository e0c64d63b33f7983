package parallel

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/isogloss/isogloss/internal/testenv"
)

// filled writes a file, and fills each of its gaps with what a function makes of the source.
func filled(t *testing.T, name, content string, translate func(string) string) (string, error) {
	return filledInto(t, "fr", name, content, translate)
}

func filledInto(t *testing.T, language, name, content string, translate func(string) string) (string, error) {
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
		t.Fatal(err)
	}
	c, err := ReadCatalogue(path, "")
	if err == nil {
		err = c.Into(language)
	}
	if err != nil {
		return "", err
	}
	for _, gap := range c.Gaps {
		gap.Translation = translate(gap.Source)
	}
	data, err := c.Filled()
	return string(data), err
}

var french = strings.NewReplacer("file", "fiché", "Sure", "100 % sûr", "Snow", "☃", "Egg", "l'œuf").Replace

// change matches ⟦old→new⟧, by which one text gives a file before and after.
var change = regexp.MustCompile(`(?s)⟦(.*?)→(.*?)⟧`)

const poTemplate = `# A comment
msgid ""
msgstr ""
"Language: ⟦→fr⟧\n"
"Content-Type: text/plain; charset=⟦CHARSET→UTF-8⟧\n"
"Plural-Forms: nplurals=⟦INTEGER→2⟧; plural=⟦EXPRESSION→(n > 1)⟧;\n"

#: a.c:1
#,⟦→ fuzzy,⟧ c-format
msgid "One file"
msgid_plural "%d \"files\". Sure"
msgstr[0] "⟦→%d fiché⟧"
msgstr[1] "⟦→%d \"fichés\". 100 %% sûr⟧"

msgid "Done file"
msgstr ""
"Fini"

#, fuzzy
#~ msgid "Gone"
#~ msgstr ""

⟦→#, fuzzy
⟧#| msgid "Old"
msgctxt "menu"
msgid "A file\n"
"Sure\n"
msgstr ""⟦→
"A fiché\n"
"100 % sûr\n"⟧

#, fuzzy
msgid "file" msgstr "⟦→fiché⟧"
`

const newHeader = `msgid ""
msgstr ""
"Language: fr\n"
"MIME-Version: 1.0\n"
"Content-Type: text/plain; charset=UTF-8\n"
"Content-Transfer-Encoding: 8bit\n"
"Plural-Forms: nplurals=2; plural=(n > 1);\n"

`

func TestFillingChangesOnlyTheGaps(t *testing.T) {
	const review = ` state="needs-review-translation" state-qualifier="mt-suggestion"`
	for name, text := range map[string]string{
		"a.pot":     poTemplate,
		"crlf.po":   strings.ReplaceAll(poTemplate, "\n", "\r\n"),
		"cr.po":     strings.ReplaceAll(poTemplate, "\n", "\r"),
		"latin1.po": "msgid \"\"\nmsgstr \"Content-Type: text/plain; charset=ISO-8859-1\\n\"\n# caf\xe9\n⟦→#, fuzzy\n⟧msgid \"file\"\nmsgstr \"⟦→fich\xe9⟧\"",
		"babel.pot": "msgid \"\"\nmsgstr \"Content-Type: text/plain; charset=utf-8\\n⟦→\"\n\"Plural-Forms: nplurals=2; plural=(n > 1);\\n⟧\"\n" +
			"#, fuzzy\nmsgid \"file\" msgid_plural \"files\" msgstr[0] \"⟦→fiché⟧\" msgstr[1] \"⟦→fichés⟧\"",
		"21.po": "msgid \"\"\nmsgstr \"Plural-Forms: nplurals=2; plural=n%10!=1;\\n\"⟦→\n\"Content-Type: text/plain; charset=UTF-8\\n\"⟧\n" +
			"#, fuzzy\nmsgid \"A file\" msgid_plural \"%d files\" msgstr[0] \"⟦→%d fiché⟧\" msgstr[1] \"⟦→%d fichés⟧\"",
		"java.po":    "⟦→" + newHeader + "⟧#, fuzzy, java-format\nmsgid \"Egg ''{0}''\" msgstr \"⟦→l''œuf ''{0}''⟧\"",
		"latin1.xlf": "<?xml version='1.0' encoding='ISO-8859-1'?><xliff><file><trans-unit><source>Egg file</source>⟦→<target" + review + ">l'&#339;uf fich\xe9</target>⟧</trans-unit></file></xliff>",
		"1.xlf": "\ufeff" + `<xliff version='1.2'><file source-language='en'⟦→ target-language="fr"⟧><body><!-- file -->
<trans-unit id="1">
  <source>A <g id='1'>file</g> &amp; <ph id="2">&lt;file/></ph><![CDATA[<b>]]></source>⟦→
  <target` + review + `>A <g id='1'>fiché</g> &amp; <ph id="2">&lt;file/></ph>&lt;b&gt;</target>⟧
  <alt-trans><source>file</source></alt-trans></trans-unit>
<trans-unit id="2"><source>file</source><target xml:lang="fr"⟦ /→` + review + ` ⟧>⟦→fiché</target>⟧</trans-unit>
<trans-unit id="3"><source>file</source><target⟦ state='new'>file→` + review + `>fiché⟧</target></trans-unit>
<trans-unit id="4"><source>file</source><target state="new">brouillon</target></trans-unit>
<trans-unit id="5"><source>file</source><target state="final"/></trans-unit>
<group translate="no"><trans-unit id="6"><source>file</source></trans-unit></group>
<trans-unit id="7"><source>A. file</source><seg-source><mrk mtype="seg" mid="1">A.</mrk> <mrk mtype="seg" mid="2">file</mrk></seg-source>
<target⟦→` + review + `⟧><mrk mtype="seg" mid="1">Un.</mrk> <mrk mtype="seg" mid="2"⟦/>→>fiché</mrk>⟧</target></trans-unit>
<trans-unit id="8"><source>file</source><seg-source><mrk mtype="seg" mid="1">file</mrk></seg-source>⟦→<target` + review + `><mrk mtype="seg" mid="1">fiché</mrk></target>⟧</trans-unit>
<trans-unit id="9" mq:locked="locked"><source>file</source></trans-unit>
<trans-unit id="10"><source>file file</source><seg-source><mrk mtype="seg" mid="1_x0020_a">file</mrk><mrk mtype="seg" mid="2">file</mrk></seg-source>
<target⟦→` + review + `⟧><mrk mtype="seg" mid="1_x0020_a"/><mrk mtype="seg" mid="2"⟦/>→>fiché</mrk>⟧</target>
<sdl:seg-defs><sdl:seg id="1 a" locked="true"/><sdl:seg id="2" locked="false"/></sdl:seg-defs></trans-unit>
<trans-unit id="11"><source>file file</source><seg-source><mrk mtype="seg" mid="1">file</mrk><mrk mtype="seg" mid="2">file</mrk></seg-source>
<target⟦ state="new"→` + review + `⟧><mrk mtype="seg" mid="1">file</mrk><mrk mtype="seg" mid="2">⟦file→fiché⟧</mrk></target>
<sdl:seg-defs><sdl:seg id="1" locked="true"/></sdl:seg-defs></trans-unit>
</body></file></xliff>`,
		"spans.xlf": `<xliff srcLang="en" trgLang="fr"><file><unit>
<segment state="final"><source>file <sm id="a" translate="no"/>file</source></segment>
<segment⟦→ state="initial" subState="isogloss:needs-review"⟧><source>file &amp; <pc id="1">file<em startRef="a"/> file</pc></source>` +
			`⟦→<target>file &amp; <pc id="1">file<em startRef="a"/> fiché</pc></target>⟧</segment></unit></file></xliff>`,
		"2.xliff": `<?xml version="1.0" encoding="ISO-8859-1"?><x:xliff xmlns:x="urn:oasis:names:tc:xliff:document:2.0" srcLang="en" trgLang="fr"><x:file><x:unit>
<x:segment id="a"⟦→ state="initial" subState="isogloss:needs-review"⟧><x:source><x:pc id="1">Snow</x:pc><x:ph id="2"/></x:source>⟦→<x:target><x:pc id="1">&#9731;</x:pc><x:ph id="2"/></x:target>⟧</x:segment>
<x:ignorable><x:source> </x:source></x:ignorable></x:unit></x:file></x:xliff>`,
	} {
		want := change.ReplaceAllString(text, "$2")
		got, err := filled(t, name, change.ReplaceAllString(text, "$1"), french)
		if diff := cmp.Diff(want, got); diff != "" || err != nil {
			t.Error(name, err, diff)
		}
		if again, err := filled(t, name, want, strings.ToUpper); again != want || err != nil {
			t.Errorf("%s changed when filled in again: %v\n%s", name, err, again)
		}
	}
}

func TestACharsetThatIsTooSmallIsNamed(t *testing.T) {
	_, err := filled(t, "a.po", "msgid \"\"\nmsgstr \"Content-Type: text/plain; charset=ISO-8859-1\\n\"\nmsgid \"Egg\"\nmsgstr \"\"", french)
	if err == nil || !strings.Contains(err.Error(), "msgconv") {
		t.Error(err)
	}
}

func TestAFormatStringKeepsItsArguments(t *testing.T) {
	for _, c := range []struct{ source, translation, want string }{
		{"%s: %m", "%s : %m à 5 % de 6%", "%s : %m à 5 %% de 6%%"},
		{"%Zd%% of % d", "%Zd%% de % d, 100%sûr", "%Zd%% de % d, 100%%sûr"},
		{"%(a)s %2$d %<PRIu64>", "%2$d %<PRIu64> %(a)s", "%2$d %<PRIu64> %(a)s"},
		{"%s of %d", "%d de %s", ""},
		{"%s of %d", "%s", ""},
		{"%s", "%s 100%sûr", ""},
	} {
		if got, fits := forPrintf(c.source, c.translation); fits != (c.want != "") || fits && got != c.want {
			t.Errorf("%+v gave %q, %v", c, got, fits)
		}
	}
}

func TestMsgfmtAcceptsAFilledTemplate(t *testing.T) {
	msgfmt := exec.Command(testenv.Program(t, "msgfmt"), "--check", "--use-fuzzy", "--output-file=-", "-")
	text, err := filled(t, "a.pot", change.ReplaceAllString(poTemplate, "$1"), french)
	msgfmt.Stdin = strings.NewReader(text)
	if out, failure := msgfmt.CombinedOutput(); err != nil || failure != nil || !strings.Contains(string(out), "100 %% sûr") {
		t.Errorf("%v, %v: %q", err, failure, out)
	}
}

func FuzzFill(f *testing.F) {
	f.Add(change.ReplaceAllString(poTemplate, "$1"), false)
	f.Add(`<xliff><file><trans-unit><source>a<g>b</g></source><target/></trans-unit></file></xliff>`, true)
	f.Fuzz(func(t *testing.T, text string, isXML bool) {
		name := map[bool]string{false: "a.po", true: "a.xlf"}[isXML]
		once, err := filled(t, name, text, french)
		if err != nil {
			return
		}
		if _, err := filled(t, name, once, french); err != nil {
			t.Errorf("%q became unreadable: %v", text, err)
		}
	})
}
