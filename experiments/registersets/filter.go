package registersets

import (
	"bufio"
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"hash"
	"io"
	"os"
	"path"
	"path/filepath"

	"github.com/isogloss/isogloss/pkg/pairset"
	"github.com/isogloss/isogloss/pkg/parallel"
	"github.com/isogloss/isogloss/pkg/parallelspec"
	"github.com/isogloss/isogloss/pkg/register"
	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/task"
)

// filter is one language's work, and its task's parameters.
type filter struct {
	Language         string
	Text, Exclude    parallelspec.Text
	Rules            *register.Rules
	Keep             []register.Label
	Validation, Test float64
	Seed             int64
	// Write is false where results may hold no sentence.
	Write bool
}

type filtered struct {
	Yield pairset.Yield
	Files []results.File
}

func (f *filter) task(experiment string) (t task.Of[filtered]) {
	t = task.New(task.Definition{Name: experiment + ": filter " + f.Language, Params: f}, func(ctx context.Context) (filtered, error) {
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
	if err != nil {
		return filtered{}, err
	}
	sets := &setWriter{folder: folder, prefix: results.Slug(f.Language), open: map[setKey]*setFile{}}
	options := pairset.Options{Rules: f.Rules, Keep: f.Keep, Seed: f.Seed, Validation: f.Validation, Test: f.Test, Exclude: excluded}
	yield, err := pairset.Sift(f.Text.Pairs(), options, func(item pairset.Item) error {
		if !f.Write {
			return ctx.Err()
		}
		return cmp.Or(sets.write(item), ctx.Err())
	})
	if err == nil && yield.Read == yield.Untranslated {
		err = fmt.Errorf("%s has no translated pair", f.Text.Name())
	}
	files, closeErr := sets.close()
	return filtered{yield, files}, cmp.Or(err, closeErr)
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

// setWriter streams each register's parts to files, which may outgrow memory.
type setWriter struct {
	folder, prefix string
	open           map[setKey]*setFile
	files          []*setFile
}

type setKey struct {
	register register.Label
	part     pairset.Part
}

type setFile struct {
	name string
	file *os.File
	hash hash.Hash
	out  *bufio.Writer
}

func (w *setWriter) write(item pairset.Item) error {
	key := setKey{item.Register, item.Part}
	set := w.open[key]
	if set == nil {
		name := fmt.Sprintf("%s.%s.tsv", item.Register, item.Part)
		file, err := os.Create(filepath.Join(w.folder, name))
		if err != nil {
			return err
		}
		set = &setFile{name: path.Join(w.prefix, name), file: file, hash: sha256.New()}
		set.out = bufio.NewWriterSize(io.MultiWriter(file, set.hash), 64<<10)
		w.open[key], w.files = set, append(w.files, set)
	}
	return parallel.WriteTSV(set.out, item.Pair)
}

func (w *setWriter) close() (files []results.File, err error) {
	for _, set := range w.files {
		err = errors.Join(err, set.out.Flush(), set.file.Close())
		data, readErr := os.ReadFile(set.file.Name())
		files, err = append(files, results.File{Name: set.name, Data: data}), errors.Join(err, readErr)
	}
	return files, err
}
