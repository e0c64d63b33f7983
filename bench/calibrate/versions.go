package main

import (
	"fmt"
	"path/filepath"
	"strconv"

	"github.com/isogloss/isogloss/internal/file/textfile"
	"github.com/isogloss/isogloss/pkg/stats/seed"
	"github.com/isogloss/isogloss/pkg/table"
)

// czechVersions returns WMT22's segments in two human and three machine translations into Czech.
func (t *trial) czechVersions() (files [][]string) {
	for _, name := range []string{"ref.B", "ref.C", "hyp.CUNI-Transformer", "hyp.Online-B", "hyp.Online-W"} {
		files = append(files, must(textfile.ReadLines(filepath.Join(t.texts.data("wmt22"), "generaltest2022.en-cs."+name+".cs"), "")))
	}
	return files
}

// translations classifies a stretch of those segments, in both human and some machine translations.
// Where they are shuffled, each segment's translations change places at random.
func (t *trial) translations(machines, segments int, shuffled bool, documents string) observed {
	files := t.czechVersions()[:2+machines]
	file, start := table.New("text", "label", "segment"), t.random.IntN(len(files[0])-segments)
	for segment := start; segment < start+segments; segment++ {
		if shuffled {
			files = seed.Shuffled(t.random, files)
		}
		for version, lines := range files {
			file.Add(lines[segment], []string{"human", "machine"}[min(1, version/2)], strconv.Itoa(segment))
		}
	}
	t.write("texts.csv", string(file.CSV()))
	return scored(t.study("corpora: {main: {path: texts.csv, label: label, pair: segment, language: cs}}\n" +
		"documents: {" + documents + "}\n" + classify))
}

func init() {
	for _, each := range []struct {
		machines, segments int
		documents          string
	}{{2, 300, ""}, {3, 600, "tokens: 200"}} {
		name := fmt.Sprintf("%d segments in 2 human and %d machine translations, documents: {%s}", each.segments, each.machines, each.documents)
		register(design{"pairs", name + ", shuffled", func(t *trial) observed {
			return t.translations(each.machines, each.segments, true, each.documents)
		}, []figure{rate(aboveChance).atMost(0.07), rate(belowChance).atMost(0.05), coverage()}, 0}, design{"pairs", name, func(t *trial) observed {
			return t.translations(each.machines, each.segments, false, each.documents)
		}, []figure{rate(aboveChance), mean("value"), coverage()}, 0})
	}
}
