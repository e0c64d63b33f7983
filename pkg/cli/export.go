package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/isogloss/isogloss/internal/file/atomicfile"
	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/study"
	"github.com/isogloss/isogloss/pkg/table"
)

const (
	// exportList names the files that an export wrote. The next one replaces those, and no others.
	exportList = ".isogloss-export"
	// mostExportedCells is the size past which counts are written only as a sparse matrix.
	mostExportedCells = 20_000_000
)

type exportFile struct {
	name  string
	write func(io.Writer) error
}

func exportCommand(program study.Program) *cobra.Command {
	command := &cobra.Command{
		Use:   "export SPEC --out DIR",
		Short: "Write a spec's documents, folds and feature counts for R or Python",
		Long: "Write a spec's documents, folds and feature counts for R or Python.\n\n" +
			"The settings are those of the spec's first classify, regress or locate experiment. The folder gets documents.csv,\n" +
			"which holds the texts, folds.csv, and under features/ each set as CSV and as a sparse Matrix Market file.\n" +
			"A model that is trained on these folds elsewhere comes back as {kind: given, predictions: FILE}.",
		Args: cobra.ExactArgs(1),
	}
	var request study.Request
	specFlags(command, &request)
	command.Flags().StringSliceVar(&request.Only, "only", nil, "take the settings of this `experiment`")
	out := command.Flags().String("out", "", "the `folder` to write to")
	command.RunE = func(command *cobra.Command, args []string) error {
		if *out == "" {
			return wrongCall("say where to write with --out DIR")
		}
		log := command.ErrOrStderr()
		request.Spec, request.Log, request.Downloading = args[0], log, downloadProgress(log)
		exported, err := study.Export(command.Context(), program, request, localRunner(log, 0))
		if err != nil {
			return err
		}
		var files []exportFile
		for _, e := range exported {
			for _, note := range e.Notes {
				fmt.Fprintln(log, "note:", note)
			}
			for _, file := range exportFiles(e) {
				if len(exported) > 1 {
					file.name = path.Join(results.Slug(e.Corpus), file.name)
				}
				files = append(files, file)
			}
		}
		return writeExport(*out, files, command.OutOrStdout())
	}
	return command
}

func exportFiles(e study.Exported) []exportFile {
	csv := func(name string, t *table.Table) exportFile {
		return exportFile{name, func(w io.Writer) error { return t.Print(w, "csv") }}
	}
	files := []exportFile{csv("documents.csv", e.Documents), csv("folds.csv", e.Folds)}
	for _, f := range e.Features {
		stem := "features/" + results.Slug(f.Set)
		if f.Dense || len(f.Rows)*f.Columns <= mostExportedCells {
			files = append(files, exportFile{stem + ".csv", func(w io.Writer) error {
				stream := table.NewStream(w, "csv", f.Header(), nil)
				for row := range e.Cells(f) {
					_ = stream.Add(row...) // the writer keeps its first error
				}
				return stream.Close()
			}})
		}
		if !f.Dense {
			names := table.New("feature")
			for _, name := range f.Names {
				names.Add(name)
			}
			files = append(files, exportFile{stem + ".mtx", func(w io.Writer) error { return writeMatrixMarket(w, f) }}, csv(stem+".names.csv", names))
		}
	}
	return files
}

// writeMatrixMarket writes counts in the coordinate format of https://math.nist.gov/MatrixMarket/formats.html.
func writeMatrixMarket(w io.Writer, f study.ExportedFeatures) error {
	entries := 0
	for _, row := range f.Rows {
		entries += len(row.Columns)
	}
	_, err := fmt.Fprintf(w, "%%%%MatrixMarket matrix coordinate integer general\n%d %d %d\n", len(f.Rows), f.Columns, entries)
	for i, row := range f.Rows {
		for k, column := range row.Columns {
			fmt.Fprintln(w, i+1, column+1, int64(row.Values[k]))
		}
	}
	return err
}

func writeExport(dir string, files []exportFile, log io.Writer) error {
	listed, _ := os.ReadFile(filepath.Join(dir, exportList)) // a new folder has none
	earlier := slices.DeleteFunc(strings.Split(string(listed), "\n"), func(name string) bool { return !filepath.IsLocal(name) })
	var names []string
	for _, file := range files {
		if _, err := os.Lstat(filepath.Join(dir, file.name)); err == nil && !slices.Contains(earlier, file.name) {
			return wrongCall("%s exists, and no export wrote it; give another folder with --out", filepath.Join(dir, file.name))
		}
		names = append(names, file.name)
	}
	for _, name := range earlier { // or their rows would pass for those of the new documents
		if err := os.Remove(filepath.Join(dir, name)); err != nil && !errors.Is(err, os.ErrNotExist) {
			return err
		}
	}
	if err := atomicfile.Write(filepath.Join(dir, exportList), []byte(strings.Join(names, "\n")), 0o666); err != nil {
		return err
	}
	for _, file := range files {
		if err := atomicfile.Fill(filepath.Join(dir, file.name), 0o666, file.write); err != nil {
			return err
		}
	}
	fmt.Fprintf(log, "Wrote %s to %s.\n", strings.Join(names, ", "), dir)
	return nil
}
