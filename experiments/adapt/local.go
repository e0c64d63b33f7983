package adapt

import (
	"cmp"
	"maps"
	"path"
	"slices"

	"github.com/isogloss/isogloss/internal/mt/rating"
	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/stats/seed"
	"github.com/isogloss/isogloss/pkg/table"
)

func (w *writer) addFile(data []byte, name ...string) {
	w.Files = append(w.Files, results.File{Name: path.Join(name...), Data: data})
}

func (w *writer) addForRaters(data []byte, name string) {
	w.Files = append(w.Files, results.File{Name: path.Join(results.Local, "ratings", name), Data: data, Quotes: true})
}

// addLocal fills the experiment's own folder for weights, and tells git to ignore it.
func (w *writer) addLocal() error {
	w.addFile([]byte("*\n"), results.Local, ".gitignore")
	w.Note("Running the spec writes the adapted models to this experiment's folder local/models, which git ignores; " +
		"`isogloss translate --model` takes them.")
	for _, o := range w.outcomes {
		if err := cmp.Or(w.addModels(o), w.addSheet(o)); err != nil {
			return err
		}
		w.addTranslations(o)
	}
	return nil
}

func (w *writer) addModels(o outcome) error {
	for _, s := range o.Systems[1:] {
		model := o.Model.With(s.Weights)
		if slices.Contains(o.Registers, s.Name) {
			model.Register = s.Name
		}
		files, err := model.Files()
		if err != nil {
			return err
		}
		for _, name := range slices.Sorted(maps.Keys(files)) {
			w.addFile(files[name], results.Local, "models", o.Code+"-"+s.Name, name)
		}
	}
	return nil
}

func (w *writer) addSheet(o outcome) error {
	if o.Rated == nil {
		return nil
	}
	test := o.testSet(rated)
	items, err := rating.Draw(seed.Stream(w.Seed, "sheet", o.Code), test.sources, test.systems, len(test.sources))
	w.addForRaters(rating.Sheet(items), o.Code+"-sheet.csv")
	w.AddCSV(o.Code+"-rating-key.csv", rating.Key(items))
	const instructions = "instructions.txt"
	if !slices.ContainsFunc(w.Files, func(f results.File) bool { return path.Base(f.Name) == instructions }) {
		w.addForRaters([]byte(rating.Instructions()), instructions)
	}
	w.Warn("Nobody has rated these translations, so adequacy and fluency are unmeasured. Running the spec writes blank sheets under local/.")
	return err
}

func (w *writer) addTranslations(o outcome) {
	for _, test := range slices.Concat(o.heldOutSets(), o.outsideSets()) {
		t := table.New("source")
		for _, s := range test.systems {
			t.Columns = append(t.Columns, s.Name)
		}
		for i, source := range test.sources {
			row := []any{source}
			for _, s := range test.systems {
				row = append(row, s.Translations[i])
			}
			t.Add(row...)
		}
		w.AddQuotingCSV(path.Join(results.Local, "translations", o.Code+"-"+test.name+".csv"), t)
	}
}
