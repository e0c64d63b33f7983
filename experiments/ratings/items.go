package ratings

import (
	"errors"
	"fmt"

	"github.com/isogloss/isogloss/internal/file/delimited"
	"github.com/isogloss/isogloss/internal/lists"
	"github.com/isogloss/isogloss/internal/mt/rating"
	"github.com/isogloss/isogloss/internal/study/mtspec"
	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/stats/seed"
)

// items reads the key, or else draws the items and writes their sheet.
func (s *survey) items(output *results.Output) ([]rating.Item, error) {
	if s.Key.Name != "" {
		key, err := delimited.Open(s.Key.Path, s.Key.Encoding)
		if err != nil {
			return nil, err
		}
		defer key.Close()
		items, err := rating.ReadKey(key)
		if err == nil && items == nil {
			err = errors.New(s.Key.Name + " lists no items")
		}
		return items, err
	}
	if s.Systems.Names == nil {
		return nil, nil
	}
	sources, outputs, err := mtspec.ReadAligned(s.Source, s.Systems.Texts)
	if err != nil {
		return nil, err
	}
	systems := make([]rating.System, len(outputs))
	for i, translations := range outputs {
		systems[i] = rating.System{Name: s.Systems.Names[i], Translations: translations}
	}
	items, err := rating.Draw(seed.Stream(s.Options.Seed, "sheet"), sources, systems, s.Options.Segments)
	if err == nil {
		s.addSheet(output, items)
	}
	return items, err
}

func (s *survey) addSheet(output *results.Output, items []rating.Item) {
	output.AddCSV("key.csv", rating.Key(items))
	output.Files = append(output.Files, results.File{Name: "for-raters/sheet.csv", Data: rating.Sheet(items), Quotes: true},
		results.File{Name: "for-raters/instructions.txt", Data: []byte(rating.Instructions()), Quotes: true})
	segments := lists.Distinct(items, func(item rating.Item) int { return item.Segment })
	output.Find(fmt.Sprintf("The sheet has %d translations of %d segments. "+
		"Give raters the folder for-raters (under local/, unless the spec allows quotations), and keep key.csv from them.", len(items), len(segments)))
}
