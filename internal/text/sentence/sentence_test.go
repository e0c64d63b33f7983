package sentence

import (
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/isogloss/isogloss/internal/testenv"
)

// In each text, "|" stands where a sentence ends.
func TestSplit(t *testing.T) {
	for _, test := range []struct{ language, text string }{
		{"en", "It rained.| Did it?| Yes!| Good"},
		{"en-GB", "Mr. Hale met Dr. J. R. Finch, e.g. on Jan. 5.| It cost 3.50 at shop.example.org."},
		{"EN", "She moved to the U.S.| The U.S. Senate sat at 5 p.m. on Monday."},
		{"en", "See No. 5.| He said no.| So did I.| Pears, figs, etc.| They sold well."},
		{"en", `"Go home!" she said.| "Why?"| He left (at last.)| Wait... what now?`},
		{"en", "1. Boil the water.| 2. Add salt."},
		{"en", "it works .| he said `` fine . ''| \" Good . \"| Mr. Hale left ."},
		{"en", "no capitals here. |none at all! |ok"},
		{"fr", "M. Roux a dit : « Venez ! »| Pourquoi\u202f?| « Non ! » dit-il.| Voir p. 3."},
		{"es", "¿Viene el Sr. Gil?| ¡Sí!| Vive en EE. UU. desde mayo."},
		{"de", "Am 3. Oktober kam z. B. Hr. Weiß.| Er wurde 30.| Dann sagte er: „Gut.“| »Ja.«"},
		{"cs", "Přišel 5. května, tzv. Den.| Pak odešel."},
		{"ru", "А. С. Пушкин жил в г. Москве.| Он писал."},
		{"el", "Τι κάνεις;| Καλά."},
		{"zh", "今天下雨。|你去吗？|他说：“不去。”|好"},
		{"ja", "「行く。」と言った。|そうですか。"},
		{"hi", "यह घर है।| वह बड़ा है।"},
		{"ar", "كيف حالك؟| أنا بخير."},
		{"", "... Well.| Fine."},
	} {
		want := strings.Split(test.text, "|")
		for i := range want {
			want[i] = strings.TrimSpace(want[i])
		}
		if diff := cmp.Diff(want, Split(strings.ReplaceAll(test.text, "|", ""), test.language)); diff != "" {
			t.Errorf("%s (-want +got):\n%s", test.text, diff)
		}
	}
}

func TestLineBreaks(t *testing.T) {
	text := "Chapter One\nThe ferry left the quay at dawn, with Mr.\nHale and the two brothers who came from\n" +
		"Cork on board. Nobody\nwaved.\n \nno stop here\nnor here\n\nBring these.\n* Rope\n* Tar"
	want := []string{
		"Chapter One", "The ferry left the quay at dawn, with Mr. Hale and the two brothers who came from Cork on board.",
		"Nobody waved.", "no stop here", "nor here", "Bring these.", "* Rope", "* Tar",
	}
	for _, lineEnd := range []string{"\n", "\r\n", "\r"} {
		if diff := cmp.Diff(want, Split(strings.ReplaceAll(text, "\n", lineEnd), "en")); diff != "" {
			t.Errorf("line end %q (-want +got):\n%s", lineEnd, diff)
		}
	}
}

func checkNothingLost(t interface{ Fatalf(string, ...any) }, text, language string) {
	sentences := Split(text, language)
	squeeze := func(s string) string { return strings.Join(strings.Fields(s), "") }
	if squeeze(strings.Join(sentences, " ")) != squeeze(text) {
		t.Fatalf("%q became %q", text, sentences)
	}
	for _, s := range sentences {
		if s == "" || s != strings.TrimSpace(s) || strings.ContainsFunc(s, isLineBreak) {
			t.Fatalf("%q gave the sentence %q", text, s)
		}
	}
}

func TestNothingIsLost(t *testing.T) {
	pieces := rapid.SampledFrom([]string{"Mr", "The", "a", "3", ".", "?", "。", "字", " ", "\u00a0", "\n", `"`, "»", ")"})
	rapid.Check(t, func(t *rapid.T) {
		checkNothingLost(t, strings.Join(rapid.SliceOf(pieces).Draw(t, "pieces"), ""), "en")
	})
}

func FuzzSplit(f *testing.F) {
	f.Add("Mr. Hale left. « Oui ! »\r\n\r\n今天。好", "fr")
	f.Fuzz(func(t *testing.T, text, language string) { checkNothingLost(t, text, language) })
}

// The WMT news sets have a sentence a line. Headlines, which have no final mark, are left out.
func newsSentences(t testing.TB, extension string) []string {
	data, err := os.ReadFile(testenv.Data(t, "wmt-newstest", "newstest2012."+extension))
	if err != nil {
		t.Fatal(err)
	}
	var sentences []string
	for line := range strings.Lines(string(data)) {
		if line = strings.TrimSpace(line); strings.ContainsRune(".?!", last(strings.TrimRight(line, `"”“» `))) {
			sentences = append(sentences, line)
		}
	}
	return sentences
}

// A few lines hold several sentences, so a few more ends than lines are right.
func TestFindsTheEndsOfNewsSentences(t *testing.T) {
	for language, extension := range map[string]string{"en": "eng", "fr": "fra", "es": "spa", "cs": "ces"} {
		lines := newsSentences(t, extension)
		sentences := Split(strings.Join(lines, " "), language)
		found, hits := ends(sentences), 0
		for end := range ends(lines) {
			if found[end] {
				hits++
			}
		}
		recall, precision := float64(hits)/float64(len(lines)), float64(hits)/float64(len(sentences))
		t.Logf("%s: recall %.3f, precision at least %.3f", language, recall, precision)
		if recall < 0.98 || precision < 0.92 {
			t.Errorf("%s: want a recall of 0.98 and a precision of 0.92", language)
		}
	}
}

// ends returns where each sentence stops, in bytes other than spaces.
func ends(sentences []string) map[int]bool {
	offsets, offset := map[int]bool{}, 0
	for _, s := range sentences {
		offset += len(strings.Join(strings.Fields(s), ""))
		offsets[offset] = true
	}
	return offsets
}

func BenchmarkSplit(b *testing.B) {
	text := strings.Repeat("Mr. Hale took the early ferry to the island, as he did every week. Nobody waved. ", 1000)
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		Split(text, "en")
	}
}

func TestAMissingSpaceStillEndsASentence(t *testing.T) {
	for text, want := range map[string]int{"The rain stopped.Then we left.": 2, "Did they see it?We think so.": 2, "It rained.I'm wet.": 2,
		"See www.Example.org now.": 1, "Call os.Open(x) now.": 1, "Ask Mr.Smith now.": 1, "Write to kim.Lee@example.org now.": 1, "It is Yahoo!News.org time.": 1} {
		if got := Split(text, "en"); len(got) != want {
			t.Errorf("got %q", got)
		}
	}
}

func TestWrappedParagraphWithoutAFinalMarkIsOneSentence(t *testing.T) {
	for _, end := range []string{":", " —", ` — "`, ","} {
		if got := Split("She turned to the door and, when nobody\nanswered, began to sing"+end, "en"); len(got) != 1 {
			t.Errorf("%q", got)
		}
	}
}

func TestAFullStopInIndicScripts(t *testing.T) {
	for text, language := range map[string]string{
		"प्रो. सेन घर गए. हम यहीं रहे.":    "hi",
		"ए. के. सेन घर गए। हम यहीं रहे।":   "hi",
		"ডা. সেন বাড়ি গেলেন। আমরা রইলাম।": "bn",
	} {
		if got := Split(text, language); len(got) != 2 {
			t.Errorf("got %q", got)
		}
	}
}
