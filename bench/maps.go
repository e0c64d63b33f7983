package main

import (
	"cmp"
	"path/filepath"

	"github.com/isogloss/isogloss/bench/internal/data"
	"github.com/isogloss/isogloss/pkg/results"
)

// swissMap times the shipped spec, and its locate beside the usual recipe in scikit-learn.
func swissMap(b *bench) error {
	const work = "Locating Swiss German posts, scikit-learn"
	_, fetchErr := data.Fetcher(b.ctx)("smg-ch")
	whole, wholeErr := b.runCold(2, "swiss-map")
	ours, oursErr := b.runCold(1, "swiss-map", "--only", "where")
	peer, peerErr := b.peer("locate.py", filepath.Join(b.data, "smg-ch"))
	tree, err := results.Open(b.path("out"))
	err = cmp.Or(fetchErr, wholeErr, oursErr, peerErr, err)
	if err != nil {
		return err
	}
	b.atMost("The spec swiss-map", wallTime, whole.wall, 60)
	b.limits.Add("The spec swiss-map", cpuTime, figure(whole.cpu), nil, nil)
	b.ratio(work, cpuTime, ours.cpu, peer.cpu, 5)
	b.ratio(work, peakMemory, ours.peak, peer.peak, 1)
	summary, err := results.Summary.Read(tree.In("where"))
	for _, row := range summary {
		if row.Metric == "median-km" || row.Metric == "mean-km" {
			b.ratio(work, row.Metric, row.Mean, peer.Values[row.Metric], 0.98)
		}
	}
	return err
}
