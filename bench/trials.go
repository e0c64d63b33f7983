package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"path/filepath"

	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/table"
)

const cpuTime, wallTime, peakMemory = "CPU seconds", "seconds on two cores", "peak MB"

func wholeRuns(b *bench) error {
	const spec = "bench/specs/table2.yaml"
	demo, demoErr := b.runCold(2, "demo")
	lists, listsErr := b.runCold(2, spec, "--set", "experiments.cells.features=[function-words, pronouns]")
	all, allErr := b.runCold(2, spec)
	cached, err := b.runSpec(2, spec)
	if err := cmp.Or(demoErr, listsErr, allErr, err); err != nil {
		return err
	}
	for _, run := range []struct {
		work string
		usage
		seconds, megabytes float64
	}{{"The demo", demo, 20, 0}, {"24 word-list cells", lists, 3, 500}, {"72 cells with tagging", all, 30, 0}, {"The same, cached", cached, 2, 0}} {
		b.atMost(run.work, wallTime, run.wall, run.seconds)
		b.limits.Add(run.work, cpuTime, figure(run.cpu), nil, nil)
		if run.megabytes > 0 {
			b.atMost(run.work, peakMemory, run.peak, run.megabytes)
		} else {
			b.limits.Add(run.work, peakMemory, figure(run.peak), nil, nil)
		}
	}
	return nil
}

func englishCells(b *bench) error {
	const work, spec = "24 English cells, scikit-learn", "bench/specs/english.yaml"
	if _, err := b.runCold(everyCore, spec, "--only", "tags"); err != nil {
		return err
	}
	ours, err := b.runSpec(1, spec, "--only", "cells")
	if err != nil {
		return err
	}
	if ours.Values, err = cellScores(b.path("out"), "cells"); err != nil {
		return err
	}
	if b.peers {
		if _, err := b.step("tagged", b.data, b.path("tagged.jsonl")); err != nil {
			return err
		}
	}
	peer, err := b.peer("cells.py", b.path("tagged.jsonl"), filepath.Join(b.data, "dialects", "features"))
	b.ratio(work, cpuTime, ours.cpu, peer.cpu, 20)
	b.ratio(work, peakMemory, ours.peak, peer.peak, 4)
	return cmp.Or(err, b.agree(work, "F1 of each cell", ours, peer, 0.015)) // one test document of 80
}

// onlyScore returns the F1 of an experiment that has one.
func onlyScore(dir, experiment string) (float64, error) {
	scores, err := cellScores(dir, experiment)
	for _, score := range scores {
		return score, nil
	}
	return 0, cmp.Or(err, fmt.Errorf("%s has no F1", experiment))
}

func cellScores(dir, experiment string) (map[string]float64, error) {
	tree, err := results.Open(dir)
	if err != nil {
		return nil, err
	}
	summary, err := tree.Table(experiment + "/summary.csv")
	if err != nil {
		return nil, err
	}
	scores := map[string]float64{}
	for _, row := range summary.Rows {
		cell := func(column string) table.Cell { return row[summary.Index(column)] }
		if cell("metric").Text == "f1" {
			scores[cell("features").Text+" "+cell("classes").Text] = cell("mean").Float()
		}
	}
	return scores, nil
}

func cnnEpochs(b *bench) error {
	const work, epochs = "CNN, PyTorch", "6"
	if _, err := b.step("documents", b.data, b.path("documents.json")); err != nil {
		return err
	}
	ours, ourErr := b.step("cnn", b.path("documents.json"), epochs)
	peer, err := b.peer("cnn.py", b.path("documents.json"), epochs)
	b.ratio(work, cpuTime+" an epoch", ours.Seconds, peer.Seconds, 10)
	b.ratio(work, peakMemory, ours.peak, peer.peak, 0)
	return cmp.Or(ourErr, err, b.agree(work, "test accuracy", ours, peer, 0.1))
}

func wordVectors(b *bench) error {
	if _, err := b.step("sentences", b.data, b.path("sentences.txt")); err != nil {
		return err
	}
	for _, c := range [][3]string{{"CBOW, 5 epochs, gensim", "cbow", "5"}, {"Skip-gram, 1 epoch, gensim", "skip-gram", "1"}} {
		ours, ourErr := b.step("word2vec", b.path("sentences.txt"), c[1], c[2])
		peer, err := b.peer("vectors.py", b.path("sentences.txt"), c[1], c[2])
		b.ratio(c[0], cpuTime, ours.Seconds, peer.Seconds, 2)
		b.ratio(c[0], peakMemory, ours.peak, peer.peak, 0)
		if err := cmp.Or(ourErr, err, b.correlate(c[0], "cosines of frequent words", ours, peer, 0.9)); err != nil {
			return err
		}
	}
	return nil
}

func bleu(b *bench) (err error) {
	const work = "BLEU and chrF, sacreBLEU"
	stem := filepath.Join(b.data, "wmt22", "generaltest2022.de-fr.")
	output, reference := stem+"hyp.Online-W.fr", stem+"ref.A.fr"
	ours, err := b.quickest(b.program, "score", output, "--ref", reference, "--format", "csv")
	if err != nil {
		return err
	}
	scores, err := table.ReadCSV(bytes.NewReader(ours.output))
	if err != nil {
		return err
	}
	ours.Values = map[string]float64{}
	for _, row := range scores.Rows {
		ours.Values[row[scores.Index("metric")].Text] = row[scores.Index("value")].Float()
	}
	delete(ours.Values, "chrf++") // the peer gives one chrF in a run
	var peer usage
	if b.peers {
		var values [2]float64
		peer, err = b.quickest(b.python, "-m", "sacrebleu", reference, "-i", output, "-m", "bleu", "chrf", "--score-only", "--width", "6")
		err = cmp.Or(err, json.Unmarshal(peer.output, &values))
		peer.Values = map[string]float64{"bleu": values[0], "chrf": values[1]}
	}
	b.ratio(work, cpuTime, ours.cpu, peer.cpu, 10)
	b.ratio(work, peakMemory, ours.peak, peer.peak, 0)
	return cmp.Or(err, b.agree(work, "scores", ours, peer, 0.001))
}

// quickest takes the best of three, for work so short that the first run pays for the disk.
func (b *bench) quickest(args ...string) (best usage, err error) {
	for i := range 3 {
		u, err := b.measure(1, args...)
		if err != nil {
			return u, err
		}
		if i == 0 || u.cpu < best.cpu {
			best = u
		}
	}
	return best, nil
}
