package corpus

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func numbered(texts []Text) *Corpus {
	for i := range texts {
		texts[i].ID = fmt.Sprint(i)
	}
	return &Corpus{Texts: texts}
}

const (
	ferry = "The ferry to the island will not sail before the storm has passed"
	bread = "She bakes her bread on Sundays and sells it at the gate"
	train = "Nobody on the night train could tell us where it would stop"
)

func TestWhatIsJoined(t *testing.T) {
	for name, c := range map[string]struct {
		texts, groups []string
		want          string
	}{
		"case and marks":   {[]string{ferry, bread, strings.ToUpper(ferry) + "!"}, nil, "0 1 0"},
		"retweets":         {[]string{"Storm at sea", "RT @ann_b: Storm at sea https://t.co/x1", "Storm at home"}, nil, "0 0 2"},
		"one word changed": {[]string{ferry, strings.Replace(ferry, "island", "coast", 1)}, nil, "0 0"},
		"same opening":     {[]string{ferry, "The ferry to the island is old and slow and always late"}, nil, "0 1"},
		"no word borders":  {[]string{"明天早上的渡轮因为大风停航", "转发明天早上的渡轮因为大风停航", "她每个星期天都烤面包"}, nil, "0 0 2"},
		"no words":         {[]string{"…", "?!"}, nil, "0 1"},
		"a second edition": {[]string{ferry, bread, train, ferry, bread}, []string{"a", "a", "b", "c", "c"}, "a a b a a"},
		"one shared text":  {[]string{ferry, ferry, bread, train}, []string{"a", "b", "b", "b"}, "a b b b"},
		"a formula":        {[]string{"Thank you.", "Thank you."}, []string{"a", "b"}, "a b"},
	} {
		texts := make([]Text, len(c.texts))
		for i := range texts {
			if texts[i].Sentences = c.texts[i : i+1]; c.groups != nil {
				texts[i].Group = c.groups[i]
			}
		}
		units := FindUnits(numbered(texts))
		joined := name == "a second edition" || c.groups == nil && strings.Count(c.want, "0") > 1
		if got := strings.Join(units.Of, " "); got != c.want || (units.Notes() != nil) != joined {
			t.Errorf("%s: got %s and %q, want %s", name, got, units.Notes(), c.want)
		}
	}
}

// The reference compares every pair's trigrams in full. The words follow Zipf's law, so
// that many unrelated texts share a trigram.
func TestNearCopiesAgreeWithComparingAllPairs(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	zipf := rand.NewZipf(random, 1.2, 1, 5000)
	var texts []Text
	var trigrams []map[string]bool
	for range 100 {
		words := make([]string, []int{10, 30, 400}[random.IntN(3)])
		for version := range 2 {
			change := random.Float64() * 0.3
			for i := range words {
				if version == 0 || random.Float64() < change {
					words[i] = fmt.Sprint("w", zipf.Uint64())
				}
			}
			texts, trigrams = append(texts, Text{Sentences: []string{strings.Join(words, " ")}}), append(trigrams, map[string]bool{})
			for i := range len(words) - 2 {
				trigrams[len(texts)-1][strings.Join(words[i:i+3], " ")] = true
			}
		}
	}
	units, copies := FindUnits(numbered(texts)), 0
	for i := range texts {
		for j := range i {
			shared := 0
			for trigram := range trigrams[i] {
				if trigrams[j][trigram] {
					shared++
				}
			}
			overlap, joined := float64(shared)/float64(len(trigrams[i])+len(trigrams[j])-shared), units.First[i] == units.First[j]
			if overlap >= 0.6 && !joined || overlap <= 0.4 && joined {
				t.Errorf("texts %d and %d overlap by %.2f, and joined is %v", i, j, overlap, joined)
			}
			if joined {
				copies++
			}
		}
	}
	if copies < 25 {
		t.Errorf("only %d pairs were copies", copies)
	}
}

func BenchmarkFindUnits(b *testing.B) {
	for _, size := range []int{20_000, 200_000} {
		random, texts := rand.New(rand.NewPCG(1, 2)), make([]Text, size)
		zipf := rand.NewZipf(random, 1.1, 1, 50_000)
		for i := range texts {
			var text strings.Builder
			for range 20 {
				fmt.Fprint(&text, "w", zipf.Uint64(), " ")
			}
			texts[i].Sentences = []string{text.String()}
		}
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			for c := numbered(texts); b.Loop(); {
				FindUnits(c)
			}
		})
	}
}

func TestLongTextsInFewSymbolsAreNoCopies(t *testing.T) {
	random, texts := rand.New(rand.NewPCG(1, 2)), make([]Text, 2)
	for i := range 4000 {
		texts[i%2].Sentences = append(texts[i%2].Sentences, fmt.Sprint("tag", random.IntN(8)))
	}
	if units := FindUnits(numbered(texts)); units.Of[0] == units.Of[1] {
		t.Error("two random texts were joined")
	}
}

func TestQuotationsAreKinUnlessMuchOfAClassSharesThem(t *testing.T) {
	units := func(repeats int) Units {
		texts := []Text{{Sentences: []string{ferry, bread}}, {Sentences: []string{train, ferry}}}
		for i := range 10 {
			text := Text{Sentences: []string{fmt.Sprintf("a%d b%[1]d c%[1]d d%[1]d e%[1]d f%[1]d g%[1]d h%[1]d", i)}}
			if i < repeats {
				text.Sentences = append(text.Sentences, ferry)
			}
			texts = append(texts, text)
		}
		return FindUnits(numbered(texts))
	}
	if u := units(0); u.Of[1] != "0" || u.First[1] != 1 || u.Of[2] != "2" || len(u.Notes()) != 1 {
		t.Errorf("a quotation gives the units %q, the copies %v and the notes %q", u.Of, u.First, u.Notes())
	}
	if u := units(8); u.Notes() != nil {
		t.Errorf("a signature gives the units %q", u.Of)
	}
}

func TestAClassOfCopiesIsLone(t *testing.T) {
	var texts []Text
	for _, row := range [][3]string{
		{"copies", "", ferry}, {"copies", "", ferry + "!"},
		{"editions", "x", bread}, {"editions", "y", bread},
		{"several", "", train}, {"several", "", train}, {"several", "", bread},
	} {
		texts = append(texts, Text{Label: row[0], Group: row[1], Sentences: []string{row[2]}})
	}
	if diff := cmp.Diff([]string{"copies", "editions"}, numbered(texts).LoneClasses()); diff != "" {
		t.Error(diff)
	}
}

func TestMarksRuleOutNoKin(t *testing.T) {
	random, l, ruledOut := rand.New(rand.NewPCG(1, 2)), linker{texts: make([]Text, 1)}, 0
	for range 20_000 {
		var pair [2]trigrams
		symbols, most := 1+random.Uint32N(400), 1+random.IntN(2*sketchSize)
		for i := range pair {
			var s sketcher
			for range 1 + random.IntN(most) {
				s.lowest = append(s.lowest, uint32(mix(1, uint64(random.Uint32N(symbols)))>>32))
			}
			if s.trim(); !slices.IsSorted(s.lowest) {
				t.Fatalf("out of order: %v", s.lowest)
			}
			pair[i] = l.keep(s.lowest)
		}
		if !pair[0].mayBeKin(&pair[1]) {
			ruledOut++
			if share, _ := overlap(pair[0].lowest, pair[1].lowest); share >= kinOverlap {
				t.Fatalf("an overlap of %v was ruled out", share)
			}
		}
	}
	if ruledOut < 2000 {
		t.Errorf("only %d pairs were ruled out", ruledOut)
	}
}
