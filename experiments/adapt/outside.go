package adapt

import (
	"fmt"
	"slices"

	"github.com/isogloss/isogloss/internal/mt/mtscore"
	"github.com/isogloss/isogloss/internal/mt/rating"
	"github.com/isogloss/isogloss/internal/study/mtspec"
	"github.com/isogloss/isogloss/pkg/stats/seed"
)

// Outside holds the test sets that do not come from the training text.
type Outside struct {
	Formal, Informal, General, Rated set
	Examples                         []string
}

// sources lists the sentences that no model may train on.
func (o Outside) sources() []string {
	return slices.Concat(o.Formal.Sources, o.General.Sources, o.Rated.Sources, o.Examples)
}

func readOutside(texts Texts, sampling Sampling) (o Outside, err error) {
	for _, example := range texts.Examples {
		o.Examples = append(o.Examples, example["source"])
	}
	if o.General, err = readSample(texts.General, sampling); err != nil {
		return o, err
	}
	if o.Rated, err = readSample(texts.Rated, sampling); err != nil {
		return o, err
	}
	if o.Formal, err = readMarked(texts.Formal); err != nil {
		return o, err
	}
	if o.Informal, err = readMarked(texts.Informal); err == nil && !slices.Equal(o.Formal.Sources, o.Informal.Sources) {
		err = fmt.Errorf("matched: %s and %s must translate the same sources in the same order", texts.Formal.Name(), texts.Informal.Name())
	}
	return o, err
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
