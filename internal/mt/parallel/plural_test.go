package parallel

import (
	"fmt"
	"os/exec"
	"strings"
	"testing"

	"golang.org/x/text/feature/plural"
	"golang.org/x/text/language"

	"github.com/isogloss/isogloss/internal/testenv"
)

// Numbers share a form of ours just where they share a category of Unicode's CLDR. Its "pt" is Brazil's.
func TestPluralRulesGroupNumbersAsCLDRDoes(t *testing.T) {
	// Here gettext's catalogues have other forms than the CLDR of x/text, which lacks Marathi.
	const customary = " he lv mk mr "
	for value, languages := range usualPlurals {
		forms, formOf := pluralFunction(value)
		for name := range strings.FieldsSeq(languages) {
			if strings.Contains(customary, " "+name+" ") {
				continue
			}
			tag := language.Make(map[bool]string{true: "pt-PT", false: strings.TrimSuffix(name, "-br")}[name == "pt"])
			ours, theirs := map[plural.Form]int{}, map[int]plural.Form{}
			for n := range 300 {
				category := plural.Cardinal.MatchPlural(tag, n, 0, 0, 0, 0)
				if _, met := ours[category]; !met {
					ours[category], theirs[formOf(n)] = formOf(n), category
				}
				if ours[category] != formOf(n) {
					t.Errorf("%s: %d has form %d", name, n, formOf(n))
					break
				}
			}
			if len(ours) != forms || len(theirs) != forms {
				t.Errorf("%s has %d forms, and CLDR %d", name, forms, len(ours))
			}
		}
	}
}

const pluralEntry = "#, c-format\nmsgid \"One boat sank\"\nmsgid_plural \"%d boats sank\"\nmsgstr[0] \"\"\nmsgstr[1] \"\"\n"

func withHeader(fields string) string {
	return "msgid \"\"\nmsgstr \"" + fields + "\"\n\n" + pluralEntry
}

func TestATemplateGetsTheFormsOfItsLanguage(t *testing.T) {
	const one, counted, many = "One boat sank", "%d boat sank", "%d boats sank"
	msgfmt := testenv.Program(t, "msgfmt")
	for language, forms := range map[string][]string{"pt": {one, many}, "pt_BR": {counted, many}, "ja": {many},
		"sr-Latn": {counted, many, many}, "ar": {many, one, many, many, many, many}} {
		for _, template := range []string{pluralEntry, withHeader(""), withHeader(`Project-Id-Version: a`), withHeader(`Content-Type: text/plain\n`),
			withHeader(`Language: \nContent-Type: text/plain; charset=ASCII\nPlural-Forms: nplurals=INTEGER; plural=EXPRESSION;\n`)} {
			got, err := filledInto(t, language, "a.po", template, func(source string) string { return source + " é" })
			want := ""
			for i, form := range forms {
				want += fmt.Sprintf("msgstr[%d] \"%s é\"\n", i, form)
			}
			check := exec.Command(msgfmt, "--check", "--use-fuzzy", "--output-file=-", "-")
			check.Stdin = strings.NewReader(got)
			compiled, failure := check.CombinedOutput()
			if err != nil || failure != nil || !strings.HasSuffix(got, want) || !strings.Contains(got, "charset=UTF-8") {
				t.Errorf("%s: %v, %v %q\n%s", language, err, failure, compiled, got)
			}
		}
	}
}

func TestTheRemedyForAnUnknownLanguageWorks(t *testing.T) {
	_, err := filledInto(t, "kw", "a.po", pluralEntry, french)
	_, example, _ := strings.Cut(fmt.Sprint(err), `as in "`)
	got, err := filledInto(t, "kw", "a.po", withHeader(strings.TrimSuffix(example, `"`)), french)
	if err != nil || !strings.Contains(got, `msgstr[1] "%d boats sank"`) {
		t.Errorf("%v\n%s", err, got)
	}
}

func TestXLIFFGetsAValidLanguageTag(t *testing.T) {
	const file = `<xliff srcLang="en"><file><unit><segment><source>file</source></segment></unit></file></xliff>`
	if got, err := filledInto(t, "sr_RS@latin", "a.xlf", file, french); !strings.Contains(got, `trgLang="sr-Latn-RS"`) {
		t.Errorf("%v\n%s", err, got)
	}
	if _, err := filledInto(t, "my language", "a.xlf", file, french); !strings.Contains(fmt.Sprint(err), "no language tag") {
		t.Error(err)
	}
}

func FuzzPluralRule(f *testing.F) {
	f.Add("nplurals=3; plural=!(n/0) ? n%(1-1) : (2;")
	f.Fuzz(func(t *testing.T, value string) {
		if rule, found := readPluralRule(value); found && (rule.forms < 1 || rule.forms > maxForms) {
			t.Errorf("%d forms", rule.forms)
		}
	})
}
