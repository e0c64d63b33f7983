package adapt

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/isogloss/isogloss/internal/lists"
	"github.com/isogloss/isogloss/internal/mt/mtscore"
	"github.com/isogloss/isogloss/internal/mt/rating"
	"github.com/isogloss/isogloss/internal/study/mtspec"
	"github.com/isogloss/isogloss/pkg/stats/seed"
)

// readOutside reads the test sets that do not come from the training text.
func (d *data) readOutside(texts Texts, sampling Sampling) error {
	sentences := set{Sources: lists.Map(texts.Examples, func(example map[string]string) string { return example["source"] })}
	var errs [4]error
	d.Tests[examples] = sentences
	d.Tests[general], errs[0] = readSample(texts.General, sampling)
	d.Tests[rated], errs[1] = readSample(texts.Rated, sampling)
	d.Tests[matched], errs[2] = readMarked(texts.Formal)
	d.Informal, errs[3] = readMarked(texts.Informal)
	err := cmp.Or(errs[:]...)
	if err == nil && !slices.Equal(d.Tests[matched].Sources, d.Informal.Sources) {
		err = fmt.Errorf("matched: %s and %s must translate the same sources in the same order", texts.Formal.Name(), texts.Informal.Name())
	}
	return err
}

func readSample(text mtspec.Text, sampling Sampling) (sample set, err error) {
	if text == nil {
		return sample, nil
	}
	sources, references, err := text.Sides()
	if err != nil {
		return sample, err
	}
	for i, reference := range references {
		if reference == "" {
			sources[i] = "" // never chosen
		}
	}
	chosen := rating.Choose(seed.Stream(sampling.Seed, "outside sample"), sources, sampling.Segments)
	if len(chosen) == 0 {
		return sample, fmt.Errorf("%s has no segment with both a source and a translation", text.Name())
	}
	for _, i := range slices.Sorted(slices.Values(chosen)) {
		sample.add(sources[i], references[i], i+1)
	}
	return sample, nil
}

func readMarked(text mtspec.Text) (marked set, err error) {
	if text == nil {
		return marked, nil
	}
	sources, references, err := text.Sides()
	if err == nil && !mtscore.Annotated(references) {
		err = fmt.Errorf("matched: %s marks no phrase as [F]…[/F]; name the annotated references", text.Name())
	}
	for i := range sources {
		marked.add(sources[i], references[i], i+1)
	}
	return marked, err
}
