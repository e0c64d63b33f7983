package cnn

import (
	"bytes"
	"encoding/json"
	"math"
	"os"
	"os/exec"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/isogloss/isogloss/internal/testenv"
	"github.com/isogloss/isogloss/pkg/stats/seed"
)

// smallCase has repeated and unknown words, filters that the ReLU shuts, and a
// dimension that is no multiple of a vector register.
func smallCase(number int64) (*network, example, *network) {
	random := seed.Stream(number)
	net := newNetwork(9, 11, 6, 3)
	for _, values := range [][]float32{net.embeddings[net.dimensions:], net.layers} {
		for i := range values {
			values[i] = random.Float32() - 0.5
		}
	}
	net.filterBias[0] = -50
	e := example{make([]int32, 14), random.IntN(3), 1}
	for i := range e.words {
		e.words[i] = random.Int32N(9)
	}
	g := newGradient(net)
	g.add(newPass(net), []int32{8, 7, 6, 5}, 0, 1) // reset must leave nothing of this
	g.reset()
	g.add(newPass(net), e.words, e.label, 1)
	whole := net.zeros()
	copy(whole.layers, g.layers)
	for _, row := range g.touched {
		copy(whole.embedding(row), g.touch(row))
	}
	return net, e, whole
}

func TestGradientAgreesWithCentralDifferences(t *testing.T) {
	const step = 0.003
	checked := 0
	for number := range int64(20) {
		net, e, g := smallCase(number)
		probe := func(value *float32, change float32) (float64, []int) {
			defer func(old float32) { *value = old }(*value)
			*value += change
			p := newPass(net)
			loss := -p.forward(e.words)[e.label]
			for filter, output := range p.pooled {
				if output == 0 {
					p.windows[filter] = -1
				}
			}
			return loss, p.windows
		}
		for _, pair := range [][2][]float32{{net.embeddings[net.dimensions:], g.embeddings[net.dimensions:]}, {net.layers, g.layers}} {
			for i, slope := range pair[1] {
				above, windowsAbove := probe(&pair[0][i], step)
				below, windowsBelow := probe(&pair[0][i], -step)
				if !slices.Equal(windowsAbove, windowsBelow) {
					continue // the loss has a kink here
				}
				if want := (above - below) / (2 * step); math.Abs(want-float64(slope)) > 2e-4 {
					t.Fatalf("case %d, parameter %d: got %g, want %g", number, i, slope, want)
				}
				if slope != 0 {
					checked++
				}
			}
		}
	}
	if checked < 3000 {
		t.Errorf("only %d slopes were checked", checked)
	}
}

func TestGradientAgreesWithPyTorch(t *testing.T) {
	net, e, g := smallCase(1)
	given, err := json.Marshal(map[string]any{
		"Shape": []int{net.dimensions, net.filters, net.classes}, "Embeddings": net.embeddings, "Layers": net.layers,
		"Document": e.words, "Label": e.label,
	})
	if err != nil {
		t.Fatal(err)
	}
	python := exec.CommandContext(t.Context(), testenv.Python(t), "testdata/gradient.py")
	python.Stdin, python.Stderr = bytes.NewReader(given), os.Stderr
	out, err := python.Output()
	if err != nil {
		t.Fatal(err)
	}
	var want []float32
	if err := json.Unmarshal(out, &want); err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(want, slices.Concat(g.embeddings, g.layers), cmpopts.EquateApprox(0, 1e-5)); diff != "" {
		t.Error(diff)
	}
}
