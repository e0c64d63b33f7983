package bitext

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/isogloss/isogloss/internal/file/textfile"
	"github.com/isogloss/isogloss/internal/testenv"
)

// The Scottish speeches come aligned. Joining some lines on each side hides that.
func TestRecoversAKnownAlignment(t *testing.T) {
	var sides [2][]string
	for i, folder := range []string{"natives_en", "natives_fr"} {
		lines, err := textfile.ReadLines(testenv.Data(t, "dialects", "corpus", folder, "Scotland"), "")
		if err != nil {
			t.Fatal(err)
		}
		sides[i] = lines[:1000]
	}
	var source, target []string
	var want []Pair
	for i := 0; i < 1000; i += 10 {
		en, fr := sides[0][i:i+10], sides[1][i:i+10]
		source = slices.Concat(source, []string{en[0] + " " + en[1]}, en[2:])
		target = slices.Concat(target, fr[:5], []string{fr[5] + " " + fr[6]}, fr[7:])
		want = append(want, Pair{en[0] + " " + en[1], fr[0] + " " + fr[1]}, Pair{en[5] + " " + en[6], fr[5] + " " + fr[6]})
		for _, k := range []int{2, 3, 4, 7, 8, 9} {
			want = append(want, Pair{en[k], fr[k]})
		}
	}
	got, right := Align(source, target), 0
	for _, pair := range want {
		if slices.Contains(got, pair) {
			right++
		}
	}
	t.Logf("%d of %d pairs recovered", right, len(want))
	if right < len(want)*95/100 {
		t.Error("fewer than 95%")
	}
}

func TestJoinsASplitSentence(t *testing.T) {
	a, b, c := strings.Repeat("a", 40), strings.Repeat("b", 200), strings.Repeat("c", 90)
	got := Align([]string{a, b, c}, []string{a, b[:80], b[80:], c})
	if want := []Pair{{a, a}, {b, b[:80] + " " + b[80:]}, {c, c}}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
	if got, want := Project([]string{a, b[:80], b[80:], c}, []string{a, b, c}), []string{a, b, "", c}; !slices.Equal(got, want) {
		t.Errorf("projected %q", got)
	}
}

func TestLosesNoSentence(t *testing.T) {
	side := func(t *rapid.T, name string) []string {
		sentences := make([]string, rapid.IntRange(0, 200).Draw(t, name))
		for i := range sentences {
			sentences[i] = strings.Repeat("x", rapid.IntRange(1, 300).Draw(t, "length"))
		}
		return sentences
	}
	rapid.Check(t, func(t *rapid.T) {
		source, target := side(t, "source"), side(t, "target")
		var gotSource, gotTarget []string
		for _, pair := range Align(source, target) {
			gotSource, gotTarget = append(gotSource, strings.Fields(pair.Source)...), append(gotTarget, strings.Fields(pair.Target)...)
		}
		if !slices.Equal(gotSource, source) || !slices.Equal(gotTarget, target) {
			t.Fatal("sentences were lost or reordered")
		}
		if len(source) > 0 && !slices.Equal(strings.Fields(strings.Join(Project(source, target), " ")), target) {
			t.Fatal("the projection lost sentences")
		}
	})
}
