package main

import "cmp"

// everyday cross-validates tf-idf and logistic regression on common shapes of corpus.
func everyday(b *bench) error {
	for _, c := range []struct {
		work, shape string
		counting
	}{
		{"200,000 short texts, 300 words", "short", counting{"words", 1, 300}},
		{"The same, 50,000 word 1- and 2-grams", "short", counting{"words", 2, 50_000}},
		{"Swiss German, 50,000 character 1- to 5-grams", "", counting{"chars", 5, 50_000}},
		{"200 classes, 1,000 words", "classes", counting{"words", 1, 1000}},
	} {
		work, file := c.work+", scikit-learn", b.path("texts.csv")
		_, madeErr := b.step(map[bool]string{true: "swiss-german", false: "shape"}[c.shape == ""], b.data, file, c.shape, "10", b.texts)
		ours, err := b.runCold(1, "bench/specs/everyday.yaml", "--base", b.work, "--set", c.setting())
		if err := cmp.Or(madeErr, err); err != nil {
			return err
		}
		score, readErr := onlyScore(b.path("out"), "cells")
		peer, err := b.peer("folds.py", c.args(file)...)
		if err := cmp.Or(readErr, err); err != nil {
			return err
		}
		ours.Values = map[string]float64{"f1": score}
		b.ratio(work, cpuTime, ours.cpu, peer.cpu, 5)
		b.ratio(work, peakMemory, ours.peak, peer.peak, 1)
		if err := b.agree(work, "F1, on other folds", ours, peer, 0.02); err != nil {
			return err
		}
	}
	return nil
}
