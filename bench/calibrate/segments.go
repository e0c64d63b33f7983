package main

import (
	"fmt"
	"strings"

	"github.com/isogloss/isogloss/pkg/table"
)

// segmentVersions runs keyness and describe on some segments of WMT22's Czech translations, of which the first two are human.
// The labels go to the versions in turn, or in a new random order for each segment.
func (t *trial) segmentVersions(segments int, shuffle bool, labels string) observed {
	systems := t.czechVersions()
	file := table.New("text", "label", "segment")
	for _, segment := range t.random.Perm(len(systems[0]))[:segments] {
		order := []int{0, 1, 2, 3, 4}
		if shuffle {
			order = t.random.Perm(len(systems))
		}
		for i, label := range labels {
			file.Add(systems[order[i]][segment], string(label), segment)
		}
	}
	t.write("versions.csv", string(file.CSV()))
	tree := t.study("explorer: false\ncorpora: {main: {path: versions.csv, language: cs, label: label, pair: segment}}\n" +
		"experiments: {e: {kind: keyness, top: 50}, describe: {kind: describe}}")
	seen := found(tree, "keyness.csv", "feature")
	for _, row := range read(tree, "describe/tests.csv") {
		seen[row["metric"].Text+": "+significant] = yes(number(row, "p") <= 0.05)
	}
	return seen
}

func init() {
	mean, ttr := rate("mean: "+significant), rate("ttr: "+significant)
	for _, labels := range []string{"AB", "AABBB", "ABBBB"} {
		name := fmt.Sprintf("300 segments, %d versions against %d at random", strings.Count(labels, "A"), strings.Count(labels, "B"))
		register(design{"segments", name, func(t *trial) observed { return t.segmentVersions(300, true, labels) },
			[]figure{rate(anyWord).atMost(0.05), mean.atMost(0.07), ttr.atMost(0.07)}, map[string]int{"AABBB": 3}[labels]})
	}
	register(design{"segments", "300 segments, 2 human versions against 3 by machine", func(t *trial) observed { return t.segmentVersions(300, false, "AABBB") },
		[]figure{rate(anyWord), mean, ttr}, 0})
}
