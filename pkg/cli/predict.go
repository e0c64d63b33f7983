package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/isogloss/isogloss/pkg/spec"
	"github.com/isogloss/isogloss/pkg/study"
)

func predictCommand(program study.Program) *cobra.Command {
	command := &cobra.Command{
		Use:   "predict SPEC FILE...",
		Short: "Attribute unlabelled or disputed texts to a spec's classes",
		Long: "Attribute unlabelled or disputed texts to a spec's classes.\n\n" +
			"Each FILE is one text, or a table with a text in each row. The settings are those of the spec's first\n" +
			"attribute or classify experiment. A text gets no label if it is in another language, holds too little\n" +
			"evidence or is like none of the classes; the column note says which.\n\n" +
			"If a regress experiment comes first, or --only names one, a text gets its number with a 95% interval.",
		Example: "  isogloss predict novels.yaml unsigned/*.txt\n" +
			"  isogloss predict swiss-german test.txt --unit line --closed --format csv",
		Args: cobra.MinimumNArgs(2),
	}
	var request study.Request
	var question study.Question
	specFlags(command, &request)
	flags, format := command.Flags(), formatFlag(command)
	flags.StringSliceVar(&request.Only, "only", nil, "take the settings of this `experiment`")
	flags.StringVar(&question.Corpus, "corpus", "", "the `corpus` to learn from (default the experiment's first)")
	flags.StringVar(&question.Encoding, "encoding", "", "the files' `encoding` (default UTF-8)")
	flags.StringVar(&question.Features, "features", "", "ask only this feature `set` (default all; for lines and rows, the first)")
	flags.StringVar(&question.Model, "model", "", "ask only this `model` (default all; for lines and rows, the first)")
	flags.StringVar(&question.Column, "text", "", "the `column` of a table that holds the texts")
	unit := flags.String("unit", "file", "what one text of a plain file is: file or line")
	flags.BoolVar(&question.Closed, "closed", false, "name a class for every text, even where none fits")
	flags.BoolVar(&question.AllLabels, "all-labels", false, "give every class's probability, not only the highest")
	command.RunE = func(command *cobra.Command, args []string) error {
		if question.Lines = *unit == "line"; !question.Lines && *unit != "file" {
			return &spec.Error{Where: "--unit", Message: spec.Unknown("unit", *unit, []string{"file", "line"})}
		}
		log := command.ErrOrStderr()
		request.Spec, request.Log, request.Downloading, question.Files = args[0], log, downloadProgress(log), args[1:]
		answer, err := study.Predict(command.Context(), program, request, question, localRunner(log, 0).Executor)
		if err != nil {
			return err
		}
		for _, warning := range answer.Warnings {
			fmt.Fprintln(log, "warning:", warning)
		}
		return format.print(command, answer.Tables[0].Table)
	}
	return command
}
