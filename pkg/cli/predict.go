package cli

import (
	"fmt"
	"runtime"

	"github.com/spf13/cobra"

	"github.com/isogloss/isogloss/pkg/run/schedule"
	"github.com/isogloss/isogloss/pkg/study"
)

func predictCommand(program study.Program) *cobra.Command {
	command := &cobra.Command{
		Use:   "predict SPEC FILE...",
		Short: "Attribute unlabelled or disputed texts to a spec's classes",
		Long: "Attribute unlabelled or disputed texts to a spec's classes.\n\n" +
			"Each FILE is one text. The models are those of the spec's first classify experiment, trained on\n" +
			"balanced samples of its corpus. A probability holds on the condition that the text belongs to\n" +
			"one of the classes.",
		Args: cobra.MinimumNArgs(2),
	}
	var request study.Request
	var question study.Question
	specFlags(command, &request)
	flags, format := command.Flags(), formatFlag(command)
	flags.StringSliceVar(&request.Only, "only", nil, "take the settings of this `experiment`")
	flags.StringVar(&question.Corpus, "corpus", "", "the `corpus` to learn from (default the experiment's first)")
	flags.StringVar(&question.Encoding, "encoding", "", "the files' `encoding` (default UTF-8)")
	flags.BoolVar(&question.AllLabels, "all-labels", false, "give every class's probability, not only the highest")
	command.RunE = func(command *cobra.Command, args []string) error {
		log := command.ErrOrStderr()
		request.Spec, request.Log, request.Downloading, question.Files = args[0], log, downloadProgress(log), args[1:]
		answer, err := study.Predict(command.Context(), program, request, question, schedule.Local{Workers: runtime.GOMAXPROCS(0)})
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
