package main

import (
	"cmp"
	"os"
	"strconv"
	"strings"

	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/table"
)

// regression cross-validates ridge regression, with its penalty chosen in each fold, on few long and on many short texts.
func regression(b *bench) error {
	for _, c := range []struct{ work, perBook, words string }{
		{"104 texts of a quarter of a novel", "4", "1000000"},
		{"104,000 texts of 18 words", "4000", "18"},
	} {
		work, file := "regress, "+c.work+", scikit-learn", b.path("texts.csv")
		_, madeErr := b.step("numbered", b.data, file, c.perBook, c.words)
		ours, err := b.runCold(1, "bench/specs/regress.yaml", "--base", b.work)
		if err := cmp.Or(madeErr, err); err != nil {
			return err
		}
		tree, err := results.Open(b.path("out"))
		if err != nil {
			return err
		}
		summary, readErr := results.Summary.Read(tree.In("number"))
		peer, err := b.peer("ridge.py", counting{"words", 1, 1000}.args(file)...)
		if err := cmp.Or(readErr, err); err != nil {
			return err
		}
		ours.Values = map[string]float64{"share": summary[0].Mean / summary[1].Mean}
		b.ratio(work, cpuTime, ours.cpu, peer.cpu, 5)
		b.ratio(work, peakMemory, ours.peak, peer.peak, 1)
		if err := b.agree(work, "the error as a share of the baseline's, on other folds", ours, peer, 0.05); err != nil {
			return err
		}
	}
	return nil
}

// writeNumbered takes the data folder, the table to write, the number of texts from each novel, and their most
// words. A text's number is its novel's place in the alphabet.
func writeNumbered(args []string) error {
	books, err := readNovels(args[0])
	texts, textsErr := strconv.Atoi(args[2])
	most, mostErr := strconv.Atoi(args[3])
	if err := cmp.Or(err, textsErr, mostErr); err != nil {
		return err
	}
	t := table.New("number", "text")
	for number, b := range books {
		step := len(b.words) / texts
		for i := range texts {
			t.Add(number, strings.Join(b.words[i*step:][:min(step, most)], " "))
		}
	}
	return cmp.Or(os.WriteFile(args[1], t.CSV(), 0o666), answer{}.print())
}
