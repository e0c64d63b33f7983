package pack

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/internal/results/diff"
	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/study"
	"github.com/isogloss/isogloss/pkg/table"
)

// Check says whether one part of a study came out as it was packed.
type Check struct {
	// Part is "pack", "input", "experiment" or "claim".
	Part, Name string
	Reproduces bool
	Why        string
}

// Outcome is what a rerun found.
type Outcome struct {
	Checks []Check
	// Differences says what else is not as it was, such as the release or the processor.
	Differences []diff.Difference
}

// Reproduces reports whether every check passed.
func (o Outcome) Reproduces() bool {
	return !slices.ContainsFunc(o.Checks, func(c Check) bool { return !c.Reproduces })
}

// Rerun runs an archive into a folder. It unpacks into the cache, and the spec can name no file outside the archive.
func Rerun(ctx context.Context, archive, out string, run Runner) (o Outcome, err error) {
	work, err := workFolder()
	if err != nil {
		return o, err
	}
	defer os.RemoveAll(work)
	faults, err := unpack(ctx, archive, work)
	for _, fault := range faults {
		o.Checks = append(o.Checks, Check{Part: "pack", Name: sumsName, Why: fault})
	}
	if err == nil {
		err = o.rerun(ctx, work, out, run)
	}
	if err != nil { // whatever is wrong, it is the archive's and not the caller's
		return o, errors.New(strings.ReplaceAll(err.Error(), work+string(filepath.Separator), ""))
	}
	return o, nil
}

func (o *Outcome) rerun(ctx context.Context, work, out string, run Runner) error {
	index, err := readIndex(work)
	if err != nil {
		return err
	}
	packed, err := results.Open(filepath.Join(work, resultsFolder))
	if err != nil {
		return err
	}
	request := study.Request{Spec: filepath.Join(work, specName), Base: filepath.Join(work, index.Base), Within: filepath.Join(work, inputsFolder)}
	if err := run(ctx, request, out); err != nil {
		return err
	}
	fresh, err := results.Open(out)
	if err != nil {
		return err
	}
	comparison, err := diff.Compare(packed, fresh)
	if err != nil {
		return err
	}
	for _, d := range comparison.Differences {
		if name, is := strings.CutPrefix(d.What, "input "); is && packed.Manifest.Inputs[name] != "" {
			o.Checks = append(o.Checks, Check{Part: "input", Name: name, Why: fmt.Sprintf("its checksum was %s, and is %s", d.A, d.B)})
		} else {
			o.Differences = append(o.Differences, d)
		}
	}
	intact := o.Reproduces()
	for _, e := range packed.Manifest.Experiments {
		o.Checks = append(o.Checks, checkExperiment(e.Name, comparison.Rows, intact))
	}
	return o.checkClaims(packed, fresh)
}

func readIndex(work string) (index Index, err error) {
	data, err := os.ReadFile(filepath.Join(work, indexName))
	if err == nil {
		err = json.Unmarshal(data, &index)
	}
	switch {
	case err != nil:
		return index, fmt.Errorf("its %s is missing or damaged: %w", indexName, err)
	case index.Format > format:
		return index, fmt.Errorf("it was packed by release %q; upgrade isogloss", index.Release)
	case !filepath.IsLocal(index.Base):
		return index, fmt.Errorf("its base %q leads out of the pack", index.Base)
	case index.LeftOut != nil:
		return index, fmt.Errorf("it lacks %q (%s); ask for a pack made with --with-texts or, if you have what it lacks, follow its README.md",
			index.LeftOut[0].Name, index.LeftOut[0].About)
	}
	return index, nil
}

// checkExperiment lets noise pass only on intact inputs, where it comes of another release.
func checkExperiment(name string, rows []diff.Row, intact bool) Check {
	var all, same int
	var differing []diff.Row
	for _, row := range rows {
		if experiment, _, _ := strings.Cut(row.Experiment, "/"); experiment != name {
			continue
		}
		if all++; row.Verdict == diff.Same {
			same++
		} else if row.Verdict != diff.Noise || !intact {
			differing = append(differing, row)
		}
	}
	c := Check{"experiment", name, differing == nil, fmt.Sprintf("%d of %d results are identical", same, all)}
	if differing == nil && same < all {
		c.Why += ", and the others differ by no more than noise"
	} else if differing != nil {
		first := differing[0]
		key := strings.Join(strings.Fields(strings.Join([]string{first.Corpus, first.Features, first.Classes, first.Item, first.Metric}, " ")), " ")
		if c.Why += "; among the others is " + key; !math.IsNaN(first.A + first.B) {
			c.Why += fmt.Sprintf(", from %s to %s", table.CellOf(first.A).Text, table.CellOf(first.B).Text)
		}
	}
	return c
}

func (o *Outcome) checkClaims(packed, fresh *results.Tree) error {
	before, errBefore := results.Claims.Read(packed.In(""))
	after, errAfter := results.Claims.Read(fresh.In(""))
	for i, was := range before {
		c := Check{Part: "claim", Name: was.Claim}
		switch {
		case i >= len(after) || after[i].Claim != was.Claim:
			c.Why = "the spec no longer has it"
		case after[i].Verdict != was.Verdict:
			c.Why = fmt.Sprintf("%s then, and %s now: %s", was.Verdict, after[i].Verdict, after[i].Evidence)
		case after[i].Evidence != was.Evidence:
			c.Reproduces, c.Why = true, fmt.Sprintf("%s then and now, on other figures: %s", was.Verdict, after[i].Evidence)
		default:
			c.Reproduces, c.Why = true, was.Verdict+" then and now, on the same figures"
		}
		o.Checks = append(o.Checks, c)
	}
	return errors.Join(errBefore, errAfter)
}
