package pairset

import (
	"fmt"
	"iter"
	"os"
	"runtime"
	"slices"
	"strconv"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/isogloss/isogloss/internal/mt/parallel"
	"github.com/isogloss/isogloss/internal/testenv"
	"github.com/isogloss/isogloss/internal/text/register"
)

func french(t testing.TB, set string) *register.Rules {
	t.Helper()
	rules, err := register.Load(os.DirFS("../../../configs"), set, "fr")
	if err != nil {
		t.Fatal(err)
	}
	return rules
}

func generate(n int, pair func(i int) parallel.Pair) iter.Seq2[parallel.Pair, error] {
	return func(yield func(parallel.Pair, error) bool) {
		for i := 0; i < n && yield(pair(i), nil); i++ {
		}
	}
}

func siftAll(pairs []parallel.Pair, options Options) (items []Item, yield Yield) {
	yield, _ = Sift(generate(len(pairs), func(i int) parallel.Pair { return pairs[i] }), options, func(item Item) error {
		items = append(items, item)
		return nil
	})
	return items, yield
}

func TestYieldAccountsForEveryPair(t *testing.T) {
	items, yield := siftAll([]parallel.Pair{
		{Source: "You row.", Target: "Tu rames."},
		{Source: "You  row.", Target: "Tu\trames. "},
		{Source: "You row.", Target: "Vous ramez."},
		{Source: "YOU SAIL!", Target: "Tu navigues."},
		{Source: "I row.", Target: "Je rame."},
		{Source: "You dive.", Target: "Tu plonges.", Draft: true},
		{Source: "You swim."},
	}, Options{Rules: french(t, "default"), Keep: []register.Label{register.Formal, register.Informal}, Exclude: []string{"You sail."}})
	want := Yield{Read: 7, Untranslated: 2, ByLabel: map[register.Label]*LabelYield{
		register.Formal:   {Found: 1, Kept: [3]int{1}},
		register.Informal: {Found: 3, Excluded: 1, Duplicates: 1, Kept: [3]int{1}},
		register.Mixed:    {},
		register.Neutral:  {Found: 1},
	}}
	if diff := cmp.Diff(want, yield); diff != "" || len(items) != 2 {
		t.Errorf("%d items; %s", len(items), diff)
	}
}

func TestNoSourceOrTranslationLiesInTwoParts(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var pairs []parallel.Pair
		for i, n := range rapid.SliceOf(rapid.IntRange(0, 899)).Draw(t, "pairs") {
			spelling := []string{"row %d.", "Row  %d!"}[i%2]
			pairs = append(pairs, parallel.Pair{Source: fmt.Sprintf(spelling, n/30), Target: fmt.Sprintf(spelling, n%30), Line: n})
		}
		items, _ := siftAll(pairs, Options{Seed: rapid.Int64().Draw(t, "seed"), Validation: 0.3, Test: 0.3})
		for _, a := range items {
			for _, b := range items {
				if a.Part != b.Part && (a.Line/30 == b.Line/30 || a.Line%30 == b.Line%30) {
					t.Fatalf("%v and %v are apart", a, b)
				}
			}
		}
	})
}

func numbered(i int) parallel.Pair {
	return parallel.Pair{Source: "You row " + strconv.Itoa(i), Target: "Vous ramez " + strconv.Itoa(i)}
}

func TestSharesAndDuplicatesAtScale(t *testing.T) {
	twice := generate(100_000, func(i int) parallel.Pair { return numbered(i % 50_000) })
	yield, _ := Sift(twice, Options{Validation: 0.1, Test: 0.2}, func(Item) error { return nil })
	got := yield.ByLabel[register.Neutral]
	for part, want := range []int{35_000, 5_000, 10_000} {
		if kept := got.Kept[part]; kept < want-400 || kept > want+400 || got.Duplicates != 50_000 || got.Crossing != 0 {
			t.Errorf("got %+v, want about %d in %s", got, want, Part(part))
		}
	}
}

func TestSamplesNestAndFollowOnlyTheSeed(t *testing.T) {
	var pairs []parallel.Pair
	for i := range 500 {
		pairs = append(pairs, numbered(i))
	}
	sample := func(size int, seed int64) []Item {
		s := Sample{Size: size}
		items, _ := siftAll(pairs, Options{Seed: seed})
		for _, item := range items {
			s.Add(item)
		}
		return s.Items()
	}
	all := sample(0, 1)
	slices.Reverse(pairs)
	if len(all) != 500 || !slices.Equal(sample(20, 1), all[:20]) || slices.Equal(sample(20, 2), all[:20]) {
		t.Error("a sample must be a prefix of a larger one in any order of input, and change with the seed")
	}
}

// BenchmarkFilterTatoeba reads the archive too.
func BenchmarkFilterTatoeba(b *testing.B) {
	text := parallel.Text{Path: testenv.Data(b, "manythings", "fra-eng.zip")}
	options := Options{Rules: french(b, "default"), Keep: []register.Label{register.Formal, register.Informal}, Test: 0.1}
	pairs := 0
	for b.Loop() {
		yield, err := Sift(text.Pairs(), options, func(Item) error { return nil })
		if err != nil {
			b.Fatal(err)
		}
		pairs += yield.Read
	}
	b.ReportMetric(float64(pairs)/b.Elapsed().Seconds(), "pairs/s")
}

// BenchmarkPaperSize keeps 33 million distinct synthetic pairs, the worst case for memory.
func BenchmarkPaperSize(b *testing.B) {
	for b.Loop() {
		if _, err := Sift(generate(33_000_000, numbered), Options{Test: 0.1}, func(Item) error { return nil }); err != nil {
			b.Fatal(err)
		}
	}
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	b.ReportMetric(float64(memory.Sys)/1e9, "GB")
}
