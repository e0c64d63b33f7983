package token

import (
	"math/rand/v2"
	"path"
	"slices"
	"strings"
	"testing"
)

func TestWords(t *testing.T) {
	for _, c := range []struct {
		tokenizer  Tokenizer
		text, want string
	}{
		{For("en"), "Don’t, don't — 'quoted' 3.5 ﬁne", "don't|don't|quoted|3.5|fine"},
		{For("fr-CA"), "L’emploi, l' emploi", "l|emploi|l|emploi"},
		{For("fr"), "E\u0301te\u0301 été\u202f!", "été|été"},
		{For("hi"), "हिन्दी भाषा।", "हिन्दी|भाषा"},
		{For("el"), "ΛΌΓΟΣ λόγος", "λόγος|λόγος"},
		{For("ru"), "МОЙ мои\u0306", "мой|мой"},
		{For("de"), "Stra\u00adße", "straße"},
		{For("tr"), "IŞIK ışık Işık İyi", "ışık|ışık|ışık|iyi"},
		{Settings{KeepCase: true}.For("ar"), "SAr sAr", "SAr|sAr"},
		{Settings{AtSpaces: true}.For("ar"), ">n $y' well-known .", ">n|$y'|well-known|."},
		{For("en"), "It stopped.Then _New_York_ and the U.S. got a Ph.D", "it|stopped|then|new_york|and|the|u.s|got|a|ph.d"},
		{For("zh"), "朋友 但是 知道。印度尼西亚2020年", "朋友|但是|知道|印度尼西亚2020年"},
		{For("ja"), "食べる コーヒー を", "食べる|コーヒー|を"},
		{For("th"), "ฉัน กิน\u200bข้าว", "ฉัน|กิน|ข้าว"},
		{For("vi"), Normalise(Whole("Việt Nam")+" "+Whole("e-mail")+", do"+Between("do", "n't")+"n't", "vi"), "việt nam|e-mail|do|n't"},
		{Tokenizer{Unaccented: true}, "Acme™ 𝐓𝐡𝐞", "acme|the"},
		{Tokenizer{Unaccented: true}, "L'Été a_b 3.5 @[`{", "l|ete|a_b|3|5"},
	} {
		if got := strings.Join(c.tokenizer.Words(c.text), "|"); got != c.want {
			t.Errorf("%+v on %q gave %q, want %q", c.tokenizer, c.text, got, c.want)
		}
	}
}

func FuzzSpansAreInOrder(f *testing.F) {
	f.Add("L’été\u202f! a_b \xff हिन्दी")
	f.Add("\r\n\xf1l")
	f.Fuzz(func(t *testing.T, text string) {
		for _, tokenizer := range []Tokenizer{{}, {Elides: true}, {Unaccented: true}} {
			last := 0
			for start, end := range tokenizer.Spans(text) {
				if start < last || end <= start || end > len(text) {
					t.Fatalf("%+v gave %d:%d after %d", tokenizer, start, end, last)
				}
				last = end
			}
			if tokenizer.Unaccented {
				continue
			}
			var slow []string
			for chunk := range strings.SplitSeq(text, " ") {
				tokenizer.segment(chunk, 0, func(start, end int) bool {
					slow = append(slow, tokenizer.Fold(chunk[start:end]))
					return true
				})
			}
			if fast := tokenizer.Words(text); !slices.Equal(fast, slow) {
				t.Fatalf("the ASCII path gave %q and Unicode's rules %q", fast, slow)
			}
		}
	})
}

// path.Match is the outside truth for patterns without its other special characters.
func FuzzFits(f *testing.F) {
	f.Add("ga*en*", "gardens")
	f.Add("a*a", "a")
	f.Fuzz(func(t *testing.T, pattern, word string) {
		For("en").Patterns(pattern)
		if want, _ := path.Match(pattern, word); !strings.ContainsAny(pattern+word, `/?[\`) && Fits(pattern, word) != want {
			t.Fatal("want", want)
		}
	})
}

func TestBorderless(t *testing.T) {
	for text, want := range map[string]bool{"我想去印度尼西亚。 1": true, "朋友 但是 知道 。": false, "The word 印度 is India.": false, "ฉันกินข้าวที่บ้านทุกวัน แล้วไปทำงาน": true} {
		if got := Borderless([]string{text}); got != want {
			t.Errorf("%s: got %v", text, got)
		}
	}
}

func TestIndexNumbersEachStringOnce(t *testing.T) {
	var index Index
	random := rand.New(rand.NewPCG(1, 2))
	for range 50_000 {
		text := make([]byte, random.IntN(20))
		for i := range text {
			text[i] = byte(random.IntN(2))
		}
		_, known := index.Find(string(text))
		before, id := len(index.Strings), index.Within("x"+string(text)+strings.Repeat("y", random.IntN(20)), 1, 1+len(text))
		if found, _ := index.Find(string(text)); found != id || known != (int(id) < before) {
			t.Fatalf("%q has number %d of %d, and was found as %d, %v", text, id, before, found, known)
		}
		if got := index.Strings[id]; got != string(text) {
			t.Fatalf("%q gave %q", text, got)
		}
	}
	if distinct := slices.Compact(slices.Sorted(slices.Values(index.Strings))); len(distinct) != len(index.Strings) {
		t.Errorf("%d numbers for %d strings", len(index.Strings), len(distinct))
	}
}

func TestPastLettersStopsAtEveryOtherByte(t *testing.T) {
	for b := range 256 {
		for at := range 20 {
			text, want := []byte("AZazAZazAZazAZazAZaz"), at
			if text[at] = byte(b); 'a' <= b && b <= 'z' || 'A' <= b && b <= 'Z' {
				want = len(text)
			}
			if got := pastLetters(string(text), 0); got != want {
				t.Fatalf("%q: got %d", text, got)
			}
		}
	}
}
