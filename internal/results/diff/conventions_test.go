package diff_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/isogloss/isogloss/internal/results/diff"
	"github.com/isogloss/isogloss/pkg/results"
)

func summary(mean float64) string {
	return fmt.Sprintf("corpus,features,model,classes,metric,mean,sd,low,high,n\nen,,,,share,%v,,%v,%v,400\n", mean, mean-0.04, mean+0.04)
}

// ranked lists 25 words from the given number on.
func ranked(from int) string {
	text := "corpus,word,rank\n"
	for i := range 25 {
		text += fmt.Sprintf("en,w%d,%d\n", from+i, i+1)
	}
	return text
}

func TestFutureKinds(t *testing.T) {
	const equal, reseeded, altered = "seed: 1", "seed: 2", "seed: 1, rate: 2"
	for _, c := range []struct {
		file, a, b, options string
		want                diff.Verdict
	}{
		{"summary.csv", summary(0.5), summary(0.52), equal, diff.Changed},
		{"summary.csv", summary(0.5), summary(0.52), altered, diff.Noise},
		{"summary.csv", summary(0.5), summary(0.62), altered, diff.Changed},
		{"summary.csv", summary(0.5), summary(0.62), reseeded, diff.Changed},
		{"list.csv", ranked(0), ranked(1), equal, diff.Changed},
		{"list.csv", ranked(0), ranked(2), altered, diff.Noise},
		{"list.csv", ranked(0), ranked(12), altered, diff.Changed},
		{"list.csv", ranked(0), ranked(12), reseeded, diff.Noise},
		{"census.csv", "year,metric,value\n1990,n,1\n", "year,metric,value\n1990,n,2\n", altered, diff.Changed},
		{"wide.csv", "name,n\na,1\n", "name,n\nb,1\n", altered, diff.Missing},
		{"undeclared.csv", ranked(0), ranked(2), altered, diff.Changed},
		{"ragged.csv", "a\nb,c\n", "a\nb,d\n", altered, diff.Changed},
		{"deep/model.bin", "1", "1", altered, diff.Same},
		{"deep/model.bin", "1", "2", reseeded, diff.Noise},
		{"deep/model.bin", "1", "2", equal, diff.Changed},
	} {
		t.Run(c.file+" "+c.options, func(t *testing.T) {
			expect(t, future(equal, c.file, c.a), future(c.options, c.file, c.b), "", c.want)
		})
	}
}

// effectsOf lists the words of ranked(0) with standard errors of 1. The first has the given effect.
func effectsOf(first float64, from int, rare string) string {
	text := "corpus,features,model,classes,list,item,effect,se,freedom,rare,of\n"
	for i := range 25 {
		text += fmt.Sprintf("en,,,,,w%d,%v,1,100,%s,1000\n", from+i, map[bool]float64{true: first, false: 2}[i == 0], rare)
	}
	return text
}

func TestListsOfOtherDataAreJudgedByTheirEffects(t *testing.T) {
	tree := func(data string, from int, effects ...string) *results.Tree {
		made := future("seed: 1", append(effects, "list.csv", ranked(from))...)
		made.Manifest.Inputs = map[string]string{"texts.csv": data}
		return made
	}
	const name = "effects.csv.gz"
	expect(t, tree("a", 0), tree("b", 12), "", diff.Unknown)
	expect(t, tree("a", 0, name, effectsOf(5, 0, "")), tree("b", 25, name, effectsOf(5, 25, "")), "", diff.Noise)
	expect(t, tree("a", 0, name, effectsOf(12, 0, "")), tree("b", 1, name, effectsOf(9, 0, "")), "", diff.Noise)
	expect(t, tree("a", 0, name, effectsOf(12, 0, "")), tree("b", 1, name, effectsOf(3, 0, "")), "", diff.Changed)
	expect(t, tree("a", 0, name, effectsOf(12, 0, "")), tree("b", 1, name, effectsOf(2, 1, "")), "", diff.Changed)
	expect(t, tree("a", 0, name, effectsOf(12, 0, "true")), tree("b", 1, name, effectsOf(2, 1, "true")), "", diff.Noise)
}

func TestAClaimChangesWhenItTurnsIntoItsOpposite(t *testing.T) {
	tree := func(options, verdict string) *results.Tree {
		var judged results.Output
		results.Claims.Add(&judged, []results.ClaimRow{{Claim: "They differ.", Verdict: verdict}})
		made := future(options)
		must(0, made.Add(judged.Files...))
		return made
	}
	holds := tree("seed: 1", results.Holds)
	expect(t, holds, tree("seed: 2", results.Holds), "verdict")
	expect(t, holds, tree("seed: 2", results.Unsettled), "verdict", diff.Noise)
	expect(t, holds, tree("seed: 2", results.Fails), "verdict", diff.Changed)
	expect(t, holds, tree("seed: 1", results.Unsettled), "verdict", diff.Changed)
}

func TestHeadline(t *testing.T) {
	first := future("rate: 1", "summary.csv", summary(0.5))
	for want, other := range map[string]*results.Tree{
		"Nothing changed: the results are identical.":                         first,
		"Nothing changed: the results differ by no more than noise explains.": future("rate: 2", "summary.csv", summary(0.51)),
		"Results changed: 1 of 1, in x.":                                      future("rate: 2", "summary.csv", summary(0.9)),
		"No result that both trees have changed, but one lacks 1 of 1, in x.": future("rate: 1"),
	} {
		if got := must(diff.Compare(first, other)).Headline(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestDerivedFilesCountOnlyWhereAllIsEqual(t *testing.T) {
	a := future("rate: 1", "summary.csv", summary(0.5), "details.txt", "1")
	expect(t, a, future("rate: 1", "summary.csv", summary(0.5), "details.txt", "2"), "", diff.Same, diff.Changed)
	expect(t, a, future("rate: 2", "summary.csv", summary(0.5), "details.txt", "2"), "", diff.Same)
}

func TestCorrectionCountsTheCells(t *testing.T) {
	var more strings.Builder
	for i := range 50 {
		fmt.Fprintf(&more, "en,,,,m%d,1,,,,1\n", i)
	}
	expect(t, future("rate: 1", "summary.csv", summary(0.5)), future("rate: 2", "summary.csv", summary(0.59)), "share", diff.Changed)
	expect(t, future("rate: 1", "summary.csv", summary(0.5)+more.String()), future("rate: 2", "summary.csv", summary(0.59)+more.String()), "share", diff.Noise)
}

func TestDifferences(t *testing.T) {
	a, b := future("seeds: [1, 2], old: {b: 1, a: 2}", "summary.csv", summary(0.5)), future("seeds: [1, 2], new: 1", "summary.csv", summary(0.51))
	a.Manifest.Inputs, b.Manifest.Inputs = map[string]string{"t.csv": "0123456789abcdef"}, map[string]string{"t.csv": "fedcba9876543210"}
	a.Manifest.Release, b.Manifest.Release = "1", "2"
	want := []diff.Difference{{What: "release", A: "1", B: "2"}, {What: "experiments.x.old", A: "{a: 2, b: 1}", B: "(none)"},
		{What: "experiments.x.new", A: "(none)", B: "1"}, {What: "input t.csv", A: "0123456789ab", B: "fedcba987654"}}
	if difference := cmp.Diff(want, must(diff.Compare(a, b)).Differences); difference != "" {
		t.Error(difference)
	}
}

// FuzzDamagedFile replaces one file of a sound tree. The result may be an error, but no panic.
func FuzzDamagedFile(f *testing.F) {
	files := []string{
		"summary.csv", "corpus,features,model,classes,metric,mean,sd,low,high,n\nen,w,m,A+B,f1,0.5,,0,1,2\nfr,,m,,formal,0.5,,0,1,2\n",
		"predictions.csv.gz", "corpus,features,model,classes,seed,sample,fold,document,unit,pooled,label,predicted\n" +
			"en,w,m,A+B,1,1,1,d,g,,A,A\nen,w,m,A+B,1,1,2,e,,true,B,A\nen,w,m,A+B,2,1,1,d,g,,A,B\n",
		"segments.csv.gz", "corpus,features,model,classes,metric,line,counts,formula\nfr,,m,,formal,1,0 1,share\nfr,,m,,formal,2,1 1,share\n",
		"scores.csv", "corpus,features,model,classes,seed,sample,fold,metric,value\nen,w,m,A+B,1,1,all,f1,0.5\nen,w,m,A+B,2,1,all,f1,0.6\n",
		"comparisons.csv", "corpus,features,model,classes,other_features,other_model,difference,low,high,p,p_corrected\nen,w,m,A+B,w,m,0,0,0,1,1\n",
		"list.csv", "corpus,word,rank,p,p_corrected,stability\nen,a,1,0.001,0.01,1\nen,b,2,0.5,1,0.5\n",
		"effects.csv.gz", effectsOf(1, 0, ""),
		"weights.csv", "corpus,features,model,classes,class,feature,weight,rank\nen,w,m,A+B,A,a,1,1\n",
		"weights-by-seed.csv.gz", "corpus,features,model,classes,seed,class,feature,weight,rank\nen,w,m,A+B,1,A,a,1,1\nen,w,m,A+B,2,A,b,1,1\n",
	}
	for i := 1; i < len(files); i += 2 {
		f.Add(uint8(i/2), files[i])
		f.Add(uint8(i/2), strings.ReplaceAll(files[i], "1", "3"))
	}
	sound := future("seed: 1", files...)
	f.Fuzz(func(t *testing.T, which uint8, text string) {
		damaged := append([]string{}, files...)
		damaged[(2*int(which)+1)%len(files)] = text
		tree := future("seed: 2, rate: 2", damaged...)
		if c, err := diff.Compare(sound, tree); err == nil {
			for _, row := range c.Rows {
				if row.Verdict == "" || row.P < 0 || row.P > 1 {
					t.Errorf("a row reads %+v", row)
				}
			}
			if self := must(diff.Compare(tree, tree)); self.Count(diff.Same) != len(self.Rows) {
				t.Errorf("the tree against itself gives %s", self.Summary())
			}
		}
		if spread, err := diff.AcrossSeeds(tree); err == nil {
			spread.Table()
		}
	})
}
