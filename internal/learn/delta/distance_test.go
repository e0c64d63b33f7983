package delta_test

import (
	"encoding/csv"
	"fmt"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/isogloss/isogloss/internal/learn/delta"
	"github.com/isogloss/isogloss/internal/learn/tree"
	"github.com/isogloss/isogloss/pkg/stats/seed"
)

func ExampleDistance_Matrix() {
	// Three texts' rates of two words.
	table := delta.Table{Rows: [][]float64{{5, 3}, {6, 2}, {7, 1}}, Known: 3}
	fmt.Println(delta.Named("delta").Matrix(table)[0])
	// Output: [0 1 2]
}

// The files in testdata are the output of stylo 0.7.7 and of R's hclust for 26 British novels.
func readCSV(t testing.TB, name string) (header []string, rows [][]string) {
	data, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	if rows, err = csv.NewReader(strings.NewReader(string(data))).ReadAll(); err != nil {
		t.Fatal(err)
	}
	return rows[0], rows[1:]
}

func novels(t testing.TB) (names []string, table delta.Table) {
	_, rows := readCSV(t, "stylo-frequencies.csv")
	for _, row := range rows {
		values := make([]float64, len(row)-1)
		for j := range values {
			values[j], _ = strconv.ParseFloat(row[j+1], 64)
		}
		names, table.Rows = append(names, row[0]), append(table.Rows, values)
	}
	table.Known = len(names)
	return names, table
}

func TestDistancesAndWardEqualStylo(t *testing.T) {
	names, table := novels(t)
	got := map[string][][]float64{}
	for _, d := range delta.Distances() {
		got[d.Name] = d.Matrix(table)
	}
	heights := delta.Named("delta").Matrix(table)
	for _, branch := range tree.Ward(got["delta"]).Branches() { // from the root down
		for _, a := range branch.Leaves {
			for _, b := range branch.Leaves {
				heights[a][b] = branch.Height
			}
		}
	}
	got["ward-height"] = heights
	header, rows := readCSV(t, "stylo-distances.csv")
	if len(rows) != 26*25/2 || len(header) != 8 {
		t.Fatalf("%d rows of %q", len(rows), header)
	}
	for _, row := range rows {
		for j := 2; j < len(header); j++ {
			want, _ := strconv.ParseFloat(row[j], 64)
			if value := got[header[j]][slices.Index(names, row[0])][slices.Index(names, row[1])]; !(math.Abs(value-want) <= 1e-6) {
				t.Errorf("%s of %s and %s is %v, want %v", header[j], row[0], row[1], value, want)
			}
		}
	}
}

func TestADisputedTextChangesNoDistanceAndOneWordCannotRuleIt(t *testing.T) {
	_, table := novels(t)
	disputed := slices.Clone(table.Rows[2])
	disputed[299] = 5
	d := delta.Named("cosine-delta")
	alone, with := d.Matrix(table), d.Matrix(delta.Table{Rows: append(table.Rows, disputed), Known: 26})
	if !slices.Equal(alone[0], with[0][:26]) || with[26][2] > 0.1 {
		t.Errorf("the altered copy lies %v from its original; the first row went from %v to %v", with[26][2], alone[0], with[0])
	}
}

func TestImpostorsAcceptTrueAuthorsAndFewOthers(t *testing.T) {
	names, table := novels(t)
	var authors []string
	labels := make([]int, len(names))
	for i, name := range names {
		author, _, _ := strings.Cut(name, "_")
		authors = slices.Compact(append(authors, author))
		labels[i] = len(authors) - 1
	}
	var right, wrong int
	for i := range names {
		rest := delta.Table{Rows: slices.Concat(table.Rows[:i], table.Rows[i+1:], table.Rows[i:i+1]), Known: 25}
		for class, score := range delta.Named("cosine-delta").Impostors(rest, slices.Concat(labels[:i], labels[i+1:]), slices.Max(labels)+1, 100, seed.Stream(1))[0] {
			if score >= 0.5 && class == labels[i] {
				right++
			} else if score >= 0.5 {
				wrong++
			}
		}
	}
	// stylo's imposters() accepts all 24 true authors and 5 false ones.
	if t.Log(right, wrong); right != 24 || wrong > 8 {
		t.Errorf("%d of 24 true authors and %d of 260 false ones score 0.5", right, wrong)
	}
}

// BenchmarkImpostors verifies each of 26 texts against the others with 1,000 features in 100
// rounds, which takes stylo 107 CPU seconds. The time does not depend on the values.
func BenchmarkImpostors(b *testing.B) {
	_, table := novels(b)
	labels := make([]int, 25)
	for i, row := range table.Rows {
		table.Rows[i], labels[i%25] = slices.Repeat(row, 4)[:1000], i%11
	}
	for b.Loop() {
		for i := range table.Rows {
			rest := delta.Table{Rows: slices.Concat(table.Rows[:i], table.Rows[i+1:], table.Rows[i:i+1]), Known: 25}
			delta.Named("cosine-delta").Impostors(rest, labels, slices.Max(labels)+1, 100, seed.Stream(1))
		}
	}
}

func TestRoughMatrixIsRightToSinglePrecision(t *testing.T) {
	random, table := seed.Stream(1), delta.Table{Known: 40}
	for range 45 {
		table.Rows = append(table.Rows, []float64{random.Float64(), random.Float64(), 3, random.NormFloat64(), random.Float64()})
	}
	for _, d := range delta.Distances() {
		want, rough := d.Matrix(table), d.Rough(45, 5)
		for range 2 {
			for i, got := range rough(delta.Table{Rows: slices.Collect(slices.Chunk(slices.Concat(table.Rows...), 5)), Known: 40}) {
				if !floats.EqualApprox(got[i+1:], want[i][i+1:], 1e-6) {
					t.Errorf("%s gives %v, not %v", d.Name, got, want[i])
				}
			}
		}
	}
}
