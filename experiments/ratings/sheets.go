package ratings

import (
	"cmp"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/internal/file/delimited"
	"github.com/isogloss/isogloss/internal/file/textfile"
	"github.com/isogloss/isogloss/internal/lists"
	"github.com/isogloss/isogloss/internal/mt/rating"
	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/spec"
	"github.com/isogloss/isogloss/pkg/spec/input"
	"github.com/isogloss/isogloss/pkg/study"
)

func (s *survey) resolveSheets(e *study.Experiment, node *spec.Node) (err error) {
	s.Sheets, err = lists.TryMap(node.Items(), e.Inputs.Resolve)
	return err
}

// readSheets takes each file for one rater, unless it has a column of raters.
func (s *survey) readSheets(output *results.Output, items []rating.Item) ([]rating.Rating, error) {
	collector := rating.NewCollector(items)
	for _, given := range s.Sheets {
		files, err := sheetsIn(given)
		if err != nil {
			return nil, err
		}
		for _, file := range files {
			rated, err := s.readSheet(collector, file)
			if err != nil {
				return nil, err
			}
			if rated == 0 {
				output.Warn(file.Name + " has no ratings.")
			}
		}
	}
	for _, twins := range rating.Twins(collector.Ratings) {
		output.Warn(fmt.Sprintf("%s and %s gave the very same answers throughout. If one sheet is a copy, it inflates the agreement.", twins[0], twins[1]))
	}
	return collector.Ratings, nil
}

func (s *survey) readSheet(collector *rating.Collector, file input.File) (int, error) {
	if slices.Contains([]string{".xls", ".ods", ".numbers"}, textfile.Ext(file.Name)) {
		return 0, fmt.Errorf("%s is a kind of workbook that cannot be read; save it as .xlsx or CSV UTF-8, and keep only that among the sheets", file.Name)
	}
	sheet, err := delimited.Open(file.Path, cmp.Or(file.Encoding, s.Options.Encoding))
	if err != nil {
		return 0, err
	}
	defer sheet.Close()
	return collector.Read(sheet, strings.TrimSuffix(file.Name, path.Ext(file.Name)))
}

// sheetsIn returns the file itself, or a folder's files without hidden ones, the lock
// files of spreadsheets, and the instructions.
func sheetsIn(given input.File) ([]input.File, error) {
	if info, err := os.Stat(given.Path); err != nil || !info.IsDir() {
		return []input.File{given}, err
	}
	entries, err := os.ReadDir(given.Path)
	if err != nil {
		return nil, err
	}
	var files []input.File
	for _, entry := range entries {
		name := entry.Name()
		if strings.HasPrefix(name, ".") || strings.HasPrefix(name, "~$") || slices.Contains([]string{"instructions.txt", "Thumbs.db", "desktop.ini"}, name) {
			continue
		}
		inside, err := sheetsIn(input.File{Name: path.Join(given.Name, name), Path: filepath.Join(given.Path, name), Encoding: given.Encoding})
		if err != nil {
			return nil, err
		}
		files = append(files, inside...)
	}
	return files, nil
}
