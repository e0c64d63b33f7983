package cli

import (
	"cmp"
	"fmt"
	"io"
	"slices"

	"github.com/isogloss/isogloss/internal/lists"
	"github.com/isogloss/isogloss/internal/mt/engine"
	"github.com/isogloss/isogloss/internal/mt/parallel"
)

// fill translates the units of a PO or XLIFF file that lack a translation.
func (c *translateCall) fill(out io.Writer) error {
	catalogue, err := parallel.ReadCatalogue(c.name, c.encoding)
	if err != nil {
		return err
	}
	gaps, err := c.wantedGaps(catalogue.Gaps)
	if err == nil && len(gaps) > 0 {
		err = c.fillGaps(catalogue)
	}
	if err != nil {
		return err
	}
	filled, err := catalogue.Filled()
	if err != nil {
		return err
	}
	fmt.Fprintf(c.command.ErrOrStderr(), "%s: filled in %d of %d missing translations, marked for review\n", c.name, c.translated, len(catalogue.Gaps))
	_, err = out.Write(filled)
	return err
}

// wantedGaps settles the languages, from the flags or else the file, and returns their gaps.
func (c *translateCall) wantedGaps(all []*parallel.Gap) ([]*parallel.Gap, error) {
	if len(all) == 0 {
		return nil, nil
	}
	c.to = cmp.Or(c.to, all[0].TargetLanguage)
	gaps := slices.DeleteFunc(slices.Clone(all), func(gap *parallel.Gap) bool { return !gap.Wants(c.to) })
	if len(gaps) == 0 {
		return nil, wrongCall("%s translates into %s, not %s", c.name, all[0].TargetLanguage, c.to)
	}
	source := gaps[0].SourceLanguage
	c.from = cmp.Or(c.from, source)
	return slices.DeleteFunc(gaps, func(gap *parallel.Gap) bool { return gap.SourceLanguage != source }), nil
}

func (c *translateCall) fillGaps(catalogue *parallel.Catalogue) error {
	return c.withModel(func(translator *engine.Engine, model engine.Model) error {
		if c.to == "" {
			return wrongCall("neither %s nor the model names the language to translate into; give it with --to", c.name)
		}
		if err := catalogue.Into(c.to); err != nil {
			return err
		}
		gaps, err := c.wantedGaps(catalogue.Gaps)
		if err != nil {
			return err
		}
		sources := lists.Map(gaps, func(gap *parallel.Gap) string { return gap.Source })
		translations, err := translator.TranslateMessages(c.command.Context(), model, sources, c.beams)
		for i, translation := range translations {
			if !gaps[i].Takes(translation.Text) {
				c.warn(gaps[i].Line, "the translation lacks an argument of the format string or has them in another order, and is left out")
			} else if c.review(gaps[i].Line, sources[i], translation); !slices.Contains(translation.Notes, "empty") {
				gaps[i].Translation = translation.Text
				c.translated++
			}
		}
		return err
	})
}
