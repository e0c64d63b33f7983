package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/isogloss/isogloss/internal/study/pack"
	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/study"
	"github.com/isogloss/isogloss/pkg/table"
)

func packCommand(program study.Program) *cobra.Command {
	options, out := pack.Options{Program: program}, ""
	command := &cobra.Command{
		Use:   "pack TREE",
		Short: "Write a study as one archive, for a colleague or a data repository",
		Long: "Write a study as one archive: its spec, word lists, tables and results, with checksums, credits and CITATION.cff.\n" +
			"Public data sets go in by their address, and your own texts only with --with-texts.",
		Args: cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			out = cmp.Or(out, filepath.Base(filepath.Clean(args[0]))+".zip")
			if !strings.EqualFold(filepath.Ext(out), ".zip") {
				return wrongCall("--out takes the name of a .zip file, such as study.zip")
			}
			if err := pack.CheckTarget(out); err != nil {
				return wrongCall("%v", err)
			}
			options.Run = quietRunner(program, command.ErrOrStderr(), false, 0)
			index, err := pack.Make(command.Context(), args[0], out, options)
			if err == nil {
				printPack(command.OutOrStdout(), out, index)
			}
			return err
		},
	}
	flags := command.Flags()
	flags.StringVar(&out, "out", "", "the archive, a .zip `file` (default the tree's name)")
	flags.BoolVar(&options.WithTexts, "with-texts", false, "include your own corpus")
	flags.BoolVar(&options.Anonymous, "anonymous", false, "replace the names of texts and speakers")
	flags.StringVar(&options.Base, "base", "", "the `folder` that the spec's paths start at (default: looked for near the tree)")
	flags.StringArrayVar(&options.Authors, "author", nil, "an author for CITATION.cff, as `\"Family, Given\"`; may be repeated")
	flags.StringVar(&options.License, "license", "", "the study's licence as an SPDX `name`, such as CC-BY-4.0")
	return command
}

func printPack(out io.Writer, name string, index pack.Index) {
	const mostPinned = 3
	fmt.Fprintf(out, "%s holds README.md, CITATION.cff, SHA256SUMS, pack.json, spec.yaml and %d files of results, without local/.\n", name, index.Results)
	if pinned := index.Pinned; len(pinned) > mostPinned {
		index.Pinned = []pack.Input{{Name: fmt.Sprintf("%s and %d more", pinned[0].Name, len(pinned)-1), About: "public; README.md has the addresses"}}
	}
	if inputs := index.Table(); inputs.Rows != nil {
		fmt.Fprintf(out, "%s", inputs.Text())
	}
	if index.LeftOut != nil {
		fmt.Fprintln(out, "Only those who have what it lacks can run it again; --with-texts includes your texts.")
	}
	for _, note := range index.Notes {
		fmt.Fprintln(out, note)
	}
}

// quietRunner runs a study on this machine, and reports only its progress.
func quietRunner(program study.Program, log io.Writer, yes bool, jobs int) pack.Runner {
	return func(ctx context.Context, request study.Request, out string) error {
		request.Log, request.Downloading, request.Yes = log, downloadProgress(log), yes
		s, err := (&runCall{program: program, request: request}).plan(ctx)
		if err != nil {
			return err
		}
		return s.Run(ctx, localRunner(log, jobs), func(tree *results.Tree) error {
			_, err := tree.Save(ctx, out, log)
			return err
		})
	}
}

func rerunCommand(program study.Program) *cobra.Command {
	out, yes, jobs := "", false, 0
	command := &cobra.Command{
		Use:   "rerun ZIP",
		Short: "Run a packed study, and say whether it reproduces",
		Long: "Run a study that `isogloss pack` wrote, and say for each experiment and claim whether it reproduces.\n" +
			"The exit status is 0 if all do, and 1 if not. The study can read no file outside the archive, and none of it is run as code.",
		Args: cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			out = cmp.Or(out, filepath.Join("results", strings.TrimSuffix(filepath.Base(args[0]), filepath.Ext(args[0]))+"-rerun"))
			if _, err := os.Stat(args[0]); err != nil || jobs < 0 {
				return wrongCall("%v", cmp.Or(err, fmt.Errorf("--jobs is %d; it must be 1 or more", jobs)))
			}
			if err := results.CheckFolder(out); err != nil {
				return wrongCall("%v", err)
			}
			outcome, err := pack.Rerun(command.Context(), args[0], out, quietRunner(program, command.ErrOrStderr(), yes, jobs))
			printChecks(command.OutOrStdout(), outcome)
			switch {
			case err != nil:
				return fmt.Errorf("%s does not reproduce: %w", args[0], err)
			case !outcome.Reproduces():
				fmt.Fprintf(command.OutOrStdout(), "The study does not reproduce. The new results are in %s.\n", out)
				return errFinding
			}
			fmt.Fprintf(command.OutOrStdout(), "The study reproduces. The new results are in %s.\n", out)
			return nil
		},
	}
	command.Flags().StringVar(&out, "out", "", "the `folder` for the new results (default results/<name>-rerun)")
	command.Flags().BoolVar(&yes, "yes", false, "install what pretrained models need without asking")
	command.Flags().IntVar(&jobs, "jobs", 0, "how many tasks run at once (default one for each core)")
	return command
}

func printChecks(out io.Writer, outcome pack.Outcome) {
	plain := func(text string) []byte { return table.New(text).Text() } // blanks what a terminal would obey
	for _, c := range outcome.Checks {
		verdict := map[bool]string{true: "reproduces", false: "differs"}[c.Reproduces]
		fmt.Fprintf(out, "%-10s %s: %s%10s %s", verdict, c.Part, plain(c.Name), "", plain(c.Why))
	}
	for _, d := range outcome.Differences {
		fmt.Fprintf(out, "Note: %s", plain(fmt.Sprintf("%s was %s, and is %s.", d.What, d.A, d.B)))
	}
}
