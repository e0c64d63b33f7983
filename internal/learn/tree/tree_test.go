package tree_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/isogloss/isogloss/internal/learn/tree"
)

func onALine(places ...float64) [][]float64 {
	distances := make([][]float64, len(places))
	for i, a := range places {
		for _, b := range places {
			distances[i] = append(distances[i], math.Abs(a-b))
		}
	}
	return distances
}

func Example() {
	names := []string{"Emma", "Persuasion", "Tom Jones", "Amelia"}
	trees := []*tree.Node{tree.Ward(onALine(0, 1, 5, 7)), tree.Ward(onALine(0, 1, 6, 7)), tree.Ward(onALine(0, 1, 2.5, 9))}
	fmt.Print(tree.Consensus(trees).Newick(names))
	// Output: ((Emma,Persuasion)1,('Tom Jones',Amelia)0.667)1;
}

// On a line, Ward's height is √(2ab/(a+b)) times the distance of the means of a and b points.
func TestNewickHasLengthsAndQuotes(t *testing.T) {
	want := fmt.Sprintf("((a_b:1.000000000,'it''s (b)':1.000000000):%.9f,'c:d':%.9f);\n", 4.5*math.Sqrt(4./3)-1, 4.5*math.Sqrt(4./3))
	if got := tree.Ward(onALine(0, 1, 5)).Newick([]string{"a_b", "it's (b)", "c:d"}); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestAgreement(t *testing.T) {
	root := tree.Ward(onALine(0, 1, 10, 11, 11.5, 30))
	// scikit-learn: adjusted_rand_score([0, 0, 1, 1, 2, 2], [0, 0, 1, 1, 1, 2]) is 4/9.
	if got := tree.AdjustedRand(root.Cut(3), []string{"a", "a", "b", "b", "c", "c"}, nil); math.Abs(got-4./9) > 1e-12 {
		t.Errorf("the adjusted Rand index is %v", got)
	}
	// Of the 12 pairs across groups, 2 share a cluster, 4 a label, and none both.
	across := tree.AdjustedRand(root.Cut(3), []string{"a", "a", "b", "b", "a", "a"}, []string{"x", "x", "y", "y", "z", "z"})
	if expected := 2. * 4 / 12; math.Abs(across-(0-expected)/(3-expected)) > 1e-12 {
		t.Errorf("across groups it is %v", across)
	}
	labels := []string{"a", "c", "b", "", "b", "c"}
	for label, want := range map[string]bool{"b": true, "c": false} {
		if found := root.Holds(labels, label); found != want {
			t.Errorf("a branch for %s: %v", label, found)
		}
	}
}

func TestEachBranchOfAConsensusIsItsChildren(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n := rapid.IntRange(2, 9).Draw(t, "leaves")
		var trees []*tree.Node
		for range rapid.IntRange(1, 5).Draw(t, "trees") {
			trees = append(trees, tree.Ward(onALine(rapid.SliceOfN(rapid.Float64Range(0, 9), n, n).Draw(t, "places")...)))
		}
		root := tree.Consensus(trees)
		for _, branch := range root.Branches() {
			var leaves []int
			for _, child := range branch.Children {
				leaves = append(leaves, child.Leaves...)
			}
			if slices.Sort(leaves); !slices.Equal(leaves, branch.Leaves) || branch.Support <= 0.5 || len(root.Leaves) != n {
				t.Fatalf("%v has the children %v and support %v", branch.Leaves, leaves, branch.Support)
			}
		}
	})
}
