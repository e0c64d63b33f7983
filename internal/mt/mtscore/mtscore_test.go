package mtscore

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/isogloss/isogloss/pkg/stats/seed"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// The expected tokens are sacreBLEU 2.6's.
func TestTokens(t *testing.T) {
	for segment, want := range map[string]string{
		"It's 3.5-4,000 (or so).": "It's 3.5 - 4,000 ( or so ) .",
		"a..1 1..a":               "a . .1 1 . . a",
		"R&amp;D &amp;lt; x-y":    "R & D < x-y",
		"où\u202f?<skipped>«là»":  "où ? «là»",
	} {
		if got := strings.Join(slices.Collect(tokens13a.words(segment)), " "); got != want {
			t.Errorf("%q gave %q, want %q", segment, got, want)
		}
	}
}

func TestBLEUByHand(t *testing.T) {
	counts := must(BLEU([]string{"a a b c x"}, []string{"a b c d e f"}, []string{"y y y x"}))
	// Lengths 4 and 6 are equally near, so the shorter counts; the 4-grams are smoothed to a half.
	if want := []int{5, 4, 4, 2, 1, 0, 5, 4, 3, 2}; !slices.Equal(counts.Rows[0], want) {
		t.Errorf("got %v, want %v", counts.Rows[0], want)
	}
	if want := 100 * math.Pow(4./5*2./4*1./3*0.5/2, 0.25); math.Abs(counts.Score()-want) > 1e-9 {
		t.Errorf("got %v, want %v", counts.Score(), want)
	}
}

func TestMatchesEqualANaiveCount(t *testing.T) {
	text := rapid.StringOfN(rapid.RuneFrom([]rune("abé𝄞")), 0, 40, -1)
	rapid.Check(t, func(t *rapid.T) {
		hypothesis, reference := []rune(text.Draw(t, "hypothesis")), []rune(text.Draw(t, "reference"))
		counts, _ := chrF([]string{string(hypothesis)}, []string{string(reference)})
		row := counts.Rows[0]
		for n := 1; n <= chrfOrders; n++ {
			left, want := map[string]int{}, 0
			for i := 0; i+n <= len(reference); i++ {
				left[string(reference[i:i+n])]++
			}
			for i := 0; i+n <= len(hypothesis); i++ {
				if left[string(hypothesis[i:i+n])]--; left[string(hypothesis[i:i+n])] >= 0 {
					want++
				}
			}
			if row[n-1] != want {
				t.Fatalf("%d matches of order %d, want %d", row[n-1], n, want)
			}
		}
	})
}

func TestMAccByHand(t *testing.T) {
	formal := slices.Repeat([]string{"[F]Vous ramez[/F] vers [F]votre[/F] quai"}, 5)
	informal := slices.Repeat([]string{"[F]Tu rames[/F] vers [F]ton[/F] quai"}, 5)
	counts := must((TestSet{}).mAcc([]string{"ramez ? Vous", "votre bac", "ton bac", "votre ton", "vous ramez"}, formal, informal))
	if counts.Score() != 2./3 || coverage(counts).Score() != 3./5 {
		t.Errorf("M-Acc %v at coverage %v, want 2/3 at 3/5", counts.Score(), coverage(counts).Score())
	}
	if _, err := (TestSet{}).mAcc(formal, Unannotated(formal), informal); err == nil {
		t.Error("a reference without marks was accepted")
	}
}

func TestUnequalLengthsGiveBothCounts(t *testing.T) {
	_, err := BLEU(make([]string, 2), make([]string, 2), make([]string, 3))
	if err == nil || !strings.Contains(err.Error(), "has 2 segments and reference 2 has 3") {
		t.Errorf("got %v", err)
	}
}

func coins(purpose string, trial int64, share float64) Counts {
	random, heads := seed.Stream(trial, purpose), make([]bool, 200)
	for i := range heads {
		heads[i] = random.Float64() < share
	}
	return Share(heads, true)
}

func TestIntervalsAndTestsHoldTheirLevel(t *testing.T) {
	const trials = 300
	var covered, falseAlarms, detected int
	for trial := range int64(trials) {
		a := coins("a", trial, 0.5)
		if interval := a.Estimate(); interval.Low <= 0.5 && 0.5 <= interval.High {
			covered++
		}
		if coins("b", trial, 0.5).Estimate().Minus(a.Estimate()).P() < 0.05 {
			falseAlarms++
		}
		if gain := coins("c", trial, 0.75).Estimate().Minus(a.Estimate()); gain.P() < 0.05 && gain.Low > 0 {
			detected++
		}
	}
	if covered < trials*90/100 || covered > trials*99/100 || falseAlarms > trials*9/100 || detected < trials*95/100 {
		t.Errorf("of %d trials, %d covered, %d false alarms, %d detected", trials, covered, falseAlarms, detected)
	}
}

func TestASystemDoesNotDifferFromItself(t *testing.T) {
	a := coins("a", 1, 0.5)
	if got := a.Estimate().Minus(a.Estimate()); got.Value != 0 || got.P() != 1 || got.Low >= 0 {
		t.Errorf("got %+v", got)
	}
}

func FuzzScores(f *testing.F) {
	f.Add("[F]a[/F] 1.5, b-\n&lt;", "a 1.5 ,")
	f.Fuzz(func(t *testing.T, hypothesis, reference string) {
		h, r := []string{hypothesis}, []string{reference}
		rs := [][]string{r}
		plain, plus := chrF(h, r)
		for _, counts := range []Counts{countBLEU(tokens13a, h, rs), countBLEU(tokensZh, h, rs), countBLEU(tokensIntl, h, rs), plain, plus} {
			if score := counts.Score(); !(score >= 0 && score <= 100+1e-9) {
				t.Errorf("%s is %v", counts.Metric, score)
			}
		}
		if counts, err := (TestSet{}).mAcc(h, r, r); err == nil && coverage(counts).Score() != 0 {
			t.Error("equal references told the registers apart")
		}
	})
}

func TestTokenizerFitsTheText(t *testing.T) {
	const chinese, cut, japanese, thai = "小船慢慢地划过了安静的湖面。", "小船 慢慢 地 划过 了 湖面 。", "小舟は静かな湖をゆっくり渡りました。", "เรือลำเล็กแล่นข้ามทะเลสาบ อย่างช้าๆ"
	for _, c := range []struct {
		language                     string
		named                        Tokenizer
		translation, reference, want string
	}{
		{"", "", chinese, chinese, "tok:zh"},
		{"fr", "", "打开 PDF 文件", "打开 PDF 文件", "tok:zh"},
		{"zh_Hant", "", cut, cut, "tok:zh"},
		{"", "", cut, cut, "tok:13a"},
		{"", "", japanese, japanese, "tok:char"},
		{"jpn", "", "OK", "OK", "tok:char"},
		{"", "", thai, thai, "tok:char"},
		{"", "", chinese, "Le bac « 小船 » traverse le lac.", "tok:13a"},
		{"ko", "", "작은 배가 호수를 건넜다.", "작은 배가 호수를 건넜다.", "tok:13a"},
		{"zh", tokensNone, cut, cut, "tok:none"},
		{"", tokens13a, chinese, chinese, "use --tokenize zh"},
		{"", "", chinese, cut, "use --tokenize zh"},
		{"", tokensZh, thai, thai, "use --tokenize char"},
	} {
		set := TestSet{Language: c.language, Tokenizer: c.named, References: [][]string{{c.reference}}}
		if measures, err := set.Measure([]string{c.translation}); !strings.Contains(fmt.Sprint(measures, err), c.want) {
			t.Errorf("%v gave %v, %v", c, measures, err)
		}
	}
}

func TestMAccWithoutSpacesMatchesSubstrings(t *testing.T) {
	formal, informal := slices.Repeat([]string{"舟が[F]来ました[/F]。"}, 3), slices.Repeat([]string{"舟が[F]来た[/F]。"}, 3)
	counts := must((TestSet{}).mAcc([]string{"船が来ました", "やっと来たよ", "船です"}, formal, informal))
	if counts.Score() != 0.5 || coverage(counts).Score() != 2./3 {
		t.Errorf("got %v", counts)
	}
}

func TestADecomposedFileScoresAsAComposedOne(t *testing.T) {
	measures := must(TestSet{References: [][]string{{"Le bac est déjà là."}}}.Measure([]string{"Le bac est de\u0301ja\u0300 la\u0300."}))
	if got := measures[0].Counts.Score(); math.Abs(got-100) > 1e-9 {
		t.Errorf("BLEU is %v", got)
	}
}

func TestSplitReferences(t *testing.T) {
	for _, c := range []struct {
		file, translation string
		count             int
		want              string
	}{
		{"a\tb|\tc|", "x", 0, `[["a" "" ""] ["b" "c" ""]]`},
		{"a\tb|c", "x", 0, `[["a\tb" "c"]]`},
		{"a\t|c\t", "x", 0, `[["a\t" "c\t"]]`},
		{"a\tb", "x\ty", 0, `[["a\tb"]]`},
		{"a\tb", "x", 1, `[["a\tb"]]`},
		{"a\tb|c", "x", 2, "line 2 has 1 references"},
	} {
		references, err := SplitReferences(strings.Split(c.file, "|"), []string{c.translation}, c.count)
		if got := fmt.Sprintf("%q %v", references, err); !strings.Contains(got, c.want) {
			t.Errorf("%q gave %s", c.file, got)
		}
	}
}
