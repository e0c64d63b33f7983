package registersets

import (
	"bufio"
	"cmp"
	"context"
	"fmt"

	"github.com/isogloss/isogloss/internal/mt/pairset"
	"github.com/isogloss/isogloss/internal/study/mtspec"
	"github.com/isogloss/isogloss/internal/text/register"
	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/run/task"
)

// filter is one language's work, and its task's parameters.
type filter struct {
	Language         string
	Text, Exclude    mtspec.Text
	Rules            *register.Rules
	Keep             []register.Label
	Validation, Test float64
	MostHeldOut      int
	Seed             int64
}

type filtered struct {
	Yield pairset.Yield
	Files []results.File
}

func (f *filter) task(experiment string) (t task.Of[filtered]) {
	// A pair takes about 70 bytes on disk, 3 µs, and 45 bytes of memory if it is kept.
	pairs := f.Text.Bytes() / 70
	definition := task.Definition{Name: experiment + ": filter " + f.Language, Params: f, Stores: true, Seconds: float64(pairs) * 3e-6, Memory: pairs * 45}
	t = task.New(definition, func(ctx context.Context) (filtered, error) {
		folder, err := t.Folder(ctx)
		if err != nil {
			return filtered{}, err
		}
		return f.run(ctx, folder)
	})
	return t
}

func (f *filter) run(ctx context.Context, folder string) (filtered, error) {
	excluded, err := f.excluded()
	if err := cmp.Or(err, f.Text.CheckOrder(f.Rules)); err != nil {
		return filtered{}, err
	}
	sets := &setWriter{folder: folder, open: map[setKey]*bufio.Writer{}}
	heldOut := map[setKey]*pairset.Sample{}
	for _, key := range f.heldOutSets() {
		heldOut[key] = &pairset.Sample{Size: f.MostHeldOut}
	}
	options := pairset.Options{Rules: f.Rules, Keep: f.Keep, Seed: f.Seed, Validation: f.Validation, Test: f.Test, Exclude: excluded}
	yield, err := pairset.Sift(f.Text.Pairs(), options, func(item pairset.Item) error {
		if item.Part != pairset.Train {
			heldOut[setKey{item.Register, item.Part}].Add(item)
			return nil
		}
		return cmp.Or(sets.write(item), ctx.Err())
	})
	for _, key := range f.heldOutSets() {
		for _, item := range heldOut[key].Items() {
			err = cmp.Or(err, sets.write(item))
		}
	}
	if err == nil && yield.Read == yield.Untranslated {
		err = fmt.Errorf("%s has no translated pair", f.Text.Name())
	}
	files, closeErr := sets.close(results.Slug(f.Language))
	return filtered{yield, files}, cmp.Or(err, closeErr)
}

func (f *filter) heldOutSets() (keys []setKey) {
	for _, label := range f.Keep {
		keys = append(keys, setKey{label, pairset.Validation}, setKey{label, pairset.Test})
	}
	return keys
}

// sizes returns how many pairs each part has, and how many it had no room for.
func (f *filter) sizes(counts *pairset.LabelYield) (sizes [3]int, surplus int) {
	sizes = counts.Kept
	for _, part := range []pairset.Part{pairset.Validation, pairset.Test} {
		sizes[part] = min(sizes[part], f.MostHeldOut)
		surplus += counts.Kept[part] - sizes[part]
	}
	return sizes, surplus
}

// excluded takes a pair's source, or the line of a file that has one language.
func (f *filter) excluded() (sources []string, err error) {
	for pair, err := range f.Exclude.Pairs() {
		if err != nil {
			return nil, err
		}
		sources = append(sources, cmp.Or(pair.Source, pair.Target))
	}
	return sources, nil
}
