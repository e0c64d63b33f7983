package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/isogloss/isogloss/internal/mt/mtscore"
	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/study"
	"github.com/isogloss/isogloss/pkg/table"
)

type scoreCall struct {
	translationFlags
	program          study.Program
	format           *format
	references       referenceFlag
	formal, informal string
	intervals        bool
	tokenize         string
	numRefs          int
}

// referenceFlag notes where the first --ref stood, so that it can take several files.
type referenceFlag struct {
	paths []string
	// argumentsSoFar counts the arguments that the parser has passed.
	argumentsSoFar func() int
	before         int
}

func (r *referenceFlag) String() string { return strings.Join(r.paths, " ") }

func (r *referenceFlag) Type() string { return "file" }

func (r *referenceFlag) Set(path string) error {
	if r.paths == nil {
		r.before = r.argumentsSoFar()
	}
	r.paths = append(r.paths, path)
	return nil
}

// split tells translations from further references.
func (r *referenceFlag) split(args []string) (systems, references []string, err error) {
	switch {
	case r.paths == nil || len(args) == 1:
		return args, r.paths, nil
	case r.before == 0:
		return nil, nil, wrongCall("cannot tell translations from references; put the translations before --ref")
	}
	return args[:r.before], slices.Concat(r.paths, args[r.before:]), nil
}

func scoreCommand(program study.Program) *cobra.Command {
	call := &scoreCall{program: program}
	command := &cobra.Command{
		Use:   "score HYP... --ref REF...",
		Short: "Score translations with BLEU, chrF and M-Acc",
		Long: "Score translations with BLEU, chrF and chrF++, as sacreBLEU does.\n\n" +
			"Files have a segment on each line (- is standard input), or are TSV, CSV, TMX, XLIFF or PO.\n" +
			"Several translations are compared with the first by a paired test.",
		Example: "  isogloss score output.fr --ref first.fr second.fr\n" +
			"  isogloss score generic.fr adapted.fr --ref reference.fr --language fr\n" +
			"  isogloss score output.zh --ref reference.zh --language zh\n" +
			"  isogloss score output.de --formal-ref formal.de --informal-ref informal.de --expect formal",
		Args: cobra.MinimumNArgs(1),
		RunE: withEncodingFlag(call.run),
	}
	call.add(command, "the translations' `language`, which chooses BLEU's tokeniser, and adds the share of each register where there are rules", "the `register` that M-Acc counts as right: formal or informal")
	flags := command.Flags()
	call.references.argumentsSoFar = flags.NArg
	flags.Var(&call.references, "ref", "a reference translation; several may follow")
	flags.StringVar(&call.formal, "formal-ref", "", "for M-Acc, a formal reference `file` with its phrases marked [F]…[/F]")
	flags.StringVar(&call.informal, "informal-ref", "", "for M-Acc, the informal reference `file`, marked likewise")
	flags.BoolVar(&call.intervals, "intervals", false, "add 95% intervals for a single system too")
	flags.StringVar(&call.tokenize, "tokenize", "", "BLEU's `tokeniser`: "+strings.Join(mtscore.TokenizerNames(), ", ")+" (default: by the language or the script)")
	flags.IntVar(&call.numRefs, "num-refs", 0, "how many references a file has on each line, between tabs (default: as many as it shows)")
	call.format = formatFlag(command)
	return command
}

func (c *scoreCall) run(command *cobra.Command, args []string) error {
	names, references, err := c.references.split(args)
	if err != nil {
		return err
	}
	set, outputs, err := c.read(command, names, references)
	if err != nil {
		return err
	}
	systems := make([][]mtscore.Measure, len(outputs))
	for i, output := range outputs {
		if warning := set.TokenizedWarning(output.Targets); warning != "" {
			fmt.Fprintf(command.ErrOrStderr(), "warning: %s %s\n", output.Name, warning)
		}
		if systems[i], err = set.Measure(output.Targets); err != nil {
			return err
		}
	}
	if len(systems) == 1 && !c.intervals {
		return c.format.print(command, scoreTable(systems[0]))
	}
	return c.format.print(command, comparisonTable(names, mtscore.Scorecard(systems, 0)))
}

func signature(measure mtscore.Measure) string {
	return measure.Signature + "|version:isogloss-" + results.Release
}

func scoreTable(measures []mtscore.Measure) *table.Table {
	t := table.New("metric", "value", "signature")
	for _, measure := range measures {
		t.Add(measure.Name, measure.Counts.Score(), signature(measure))
	}
	return t
}

func comparisonTable(names []string, compared []mtscore.Scored) *table.Table {
	t := table.New("system", "metric", "value", "low", "high", "difference", "p", "p_corrected", "signature")
	for _, r := range compared {
		var difference, p, corrected any
		if r.Gain != nil {
			difference, p, corrected = r.Gain.Value, table.Fixed(r.Gain.P(), 5), table.Fixed(r.CorrectedP, 5)
		}
		t.Add(names[r.System], r.Name, r.Value, r.Low, r.High, difference, p, corrected, signature(r.Measure))
	}
	return t
}
