package main

import (
	"fmt"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/isogloss/isogloss/internal/file/textfile"
	"github.com/isogloss/isogloss/internal/lists"
)

// testSet draws stretches of neighbouring lines from aligned files, as a test set has whole
// documents. It writes each file's lines, and then the first two mixed by a coin for each
// stretch, which gives two systems that are equally good.
func (t *trial) testSet(segments, stretch int, paths ...string) (written []string) {
	drawn := make([]strings.Builder, len(paths)+2)
	files := lists.Map(paths, func(path string) []string { return must(textfile.ReadLines(path, "")) })
	for range segments / stretch {
		start, coin := t.random.IntN(len(files[0])), t.random.IntN(2)
		for i, lines := range append(files, files[coin], files[1-coin]) {
			for at := start; at < start+stretch; at++ {
				drawn[i].WriteString(lines[at%len(lines)] + "\n")
			}
		}
	}
	for i := range drawn {
		written = append(written, t.write(fmt.Sprint(i, ".txt"), drawn[i].String()))
	}
	return written
}

// score observes the first system's intervals, and the tests of the real and the equal pair.
func (t *trial) score(files, references []string, metrics ...string) observed {
	seen, equal := observed{}, files[len(files)-2:]
	for verdict, pair := range map[string][]string{" of two real systems differs": files[:2], " of equal systems differs": equal} {
		printed := t.printed(append([]string{"score", pair[0], pair[1]}, references...)...)
		for _, metric := range metrics {
			first, second := rows(printed, "metric="+metric, "system="+pair[0])[0], rows(printed, "metric="+metric, "system="+pair[1])[0]
			seen[metric+verdict] = yes(number(second, "p_corrected") <= 0.05)
			if pair[0] == files[0] {
				seen.stated(metric, first, "value")
			}
		}
	}
	return seen
}

func (t *trial) scoreNews(segments, stretch int) observed {
	names := []string{"en-cs.hyp.Online-B.cs", "en-cs.hyp.CUNI-Transformer.cs", "en-cs.ref.B.cs"}
	if t.texts.practice {
		names = []string{"de-fr.hyp.Online-W.fr", "de-fr.hyp.LT22.fr", "de-fr.ref.A.fr"}
	}
	for i, name := range names {
		names[i] = filepath.Join(t.texts.data("wmt22"), "generaltest2022."+name)
	}
	files := t.testSet(segments, stretch, names...)
	return t.score(files, []string{"--ref", files[2]}, "bleu", "chrf")
}

func (t *trial) scoreFormality(segments int) observed {
	register, language := "formal", "es"
	if t.texts.practice {
		register, language = "informal", "de"
	}
	output := func(system int) string {
		return filepath.Join(t.texts.data("iwslt22-outputs"), fmt.Sprintf("uos/formality-control-%d.%s.%s", system, register, language))
	}
	reference := func(register string) string {
		return filepath.Join(t.texts.data("cocoa-mt"), fmt.Sprintf("test/formality-control.test.en-%s.%s.annotated.%[1]s", language, register))
	}
	files := t.testSet(segments, 1, output(1), output(3), reference("formal"), reference("informal"))
	return t.score(files, []string{"--formal-ref", files[2], "--informal-ref", files[3], "--expect", register}, "m-acc")
}

// rate draws segments with two of their real ratings, whose scale of 100 is cut into four answers.
func (t *trial) rate(segments int) observed {
	name := map[bool]string{true: "fa-en.fl.annot.raw.csv", false: "fa-en.ad.annot.raw.csv"}[t.texts.practice]
	lines := must(textfile.ReadLines(filepath.Join(t.texts.data("human-ratings"), name), ""))[1:]
	key, sheet := "item,segment,system\n", "item,rater,adequacy\n"
	for segment := range segments {
		key += fmt.Sprintf("i%d,%[1]d,s\n", segment)
		scores, raters := strings.Split(lines[t.random.IntN(len(lines))], ",")[4:], 0
		for _, rater := range t.random.Perm(len(scores)) {
			if score, err := strconv.ParseFloat(scores[rater], 64); err == nil && score >= 0 && raters < 2 {
				sheet, raters = sheet+fmt.Sprintf("i%d,r%d,%d\n", segment, rater, 1+min(3, int(score)/25)), raters+1
			}
		}
	}
	t.write("key.csv", key)
	t.write("sheet.csv", sheet)
	tree, seen := t.study("name: r\nexperiments: {e: {kind: ratings, key: key.csv, sheets: sheet.csv}}"), observed{}
	seen.stated("share", read(tree, "e/summary.csv", "metric=rated-adequate")[0], "mean")
	seen.stated("alpha", read(tree, "e/agreement.csv")[0], "alpha")
	seen["alpha above 0"] = yes(seen["alpha low"] > 0)
	return seen
}

func scoreFigures(metrics ...string) (figures []figure) {
	for _, metric := range metrics {
		figures = append(figures, covering(metric), mean(metric+" width"),
			rate(metric+" of equal systems differs").atMost(0.07), rate(metric+" of two real systems differs"))
	}
	return figures
}

func init() {
	for _, set := range [][2]int{{30, 1}, {300, 1}, {300, 12}, {900, 12}} {
		name := fmt.Sprintf("%d segments in stretches of %d", set[0], set[1])
		register(design{"score", name, func(t *trial) observed { return t.scoreNews(set[0], set[1]) }, scoreFigures("bleu", "chrf"), map[int]int{30: 30}[set[0]]})
	}
	for _, segments := range []int{40, 300} {
		register(design{"score", fmt.Sprintf("formality, %d segments", segments), func(t *trial) observed { return t.scoreFormality(segments) }, scoreFigures("m-acc"), 0})
	}
	for _, segments := range []int{20, 400} {
		register(design{"ratings", fmt.Sprintf("%d segments, rated twice", segments), func(t *trial) observed { return t.rate(segments) },
			[]figure{covering("share"), mean("share width"), covering("alpha"), mean("alpha width"), rate("alpha above 0")}, map[int]int{20: 10}[segments]})
	}
}
