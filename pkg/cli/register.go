package cli

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/isogloss/isogloss/internal/lists"
	"github.com/isogloss/isogloss/internal/mt/parallel"
	"github.com/isogloss/isogloss/internal/text/register"
	"github.com/isogloss/isogloss/pkg/study"
	"github.com/isogloss/isogloss/pkg/table"
)

type registerCall struct {
	translationFlags
	program  study.Program
	format   *format
	expected register.Label
	// counts leaves out the blank segments.
	counts map[register.Label]int
	blank  int
}

func registerCommand(program study.Program) *cobra.Command {
	call := &registerCall{program: program, counts: map[register.Label]int{}}
	command := &cobra.Command{
		Use:   "register FILE --language L",
		Short: "Label each segment formal, informal, mixed or neutral",
		Long: "Label each segment formal, informal, mixed or neutral, and show the markers.\n\n" +
			"FILE has a segment on each line (- is standard input), or is TSV, CSV, TMX, XLIFF or PO.\n" +
			"With --expect, list only the segments that use the other register, and exit 1 if there are any.",
		Example: "  isogloss register messages.fr.po --language fr --expect formal\n" +
			"  isogloss register output.es --language es --source input.en --format csv",
		Args: cobra.ExactArgs(1),
		RunE: withEncodingFlag(call.run),
	}
	call.add(command, "the translations' `language`: cs, de, es, fr, or that of your own rules", "the `register` to insist on: formal or informal")
	call.format = formatFlag(command)
	return command
}

func (c *registerCall) run(command *cobra.Command, args []string) error {
	rules, err := c.prepare(args[0])
	if err != nil {
		return err
	}
	text := c.textAt(command, args[0], c.source)
	if err := text.CheckOrder(rules); err != nil {
		return err
	}
	columns := []string{"line", "register", "markers"}
	if c.expected != "" {
		columns = append(columns, "segment")
	}
	rows := c.format.stream(command, columns, []int{6, 8, 24, 0})
	for pair, err := range text.Pairs() {
		if err := cmp.Or(err, command.Context().Err()); err != nil {
			return err
		}
		if err := c.label(rules, pair, rows); err != nil {
			return err
		}
	}
	if err := rows.Close(); err != nil {
		return err
	}
	return c.conclude(command, args[0])
}

func (c *registerCall) prepare(path string) (rules *register.Rules, err error) {
	if c.expected, err = c.check(path); err != nil {
		return nil, err
	}
	if c.text.TargetLanguage == "" && (c.rules == register.DefaultRules || c.rules == register.PaperRules) {
		return nil, wrongCall("give the language with --language: one of %s", strings.Join(register.Languages(c.program.Configs, c.rules), ", "))
	}
	if c.source != "" && c.holdsPairs(path) {
		return nil, wrongCall("%s holds its own source; leave out --source", path)
	}
	if rules, err = c.loadRules(c.program.Configs); err != nil {
		return nil, err
	}
	if c.text.TargetLanguage == "" {
		c.text.TargetLanguage = rules.Language
	}
	if c.expected != "" && !rules.Finds(c.expected.Opposite(), true) {
		return nil, wrongCall("these rules have no %s markers, so --expect %s could never fail; use the default rules", c.expected.Opposite(), c.expected)
	}
	return rules, checkSource(rules, c.source != "" || c.holdsPairs(path))
}

func (c *registerCall) label(rules *register.Rules, pair parallel.Pair, rows *table.Stream) error {
	markers := rules.Markers(pair.Source, pair.Target)
	label := register.LabelOf(markers)
	if strings.TrimSpace(pair.Target) == "" {
		c.blank++
	} else {
		c.counts[label]++
	}
	if c.expected != "" && (label == c.expected || label == register.Neutral) {
		return nil
	}
	row := []table.Cell{{Text: strconv.Itoa(pair.Line), Number: true}, {Text: string(label)}, {Text: markerList(markers, label)}}
	if c.expected != "" {
		row = append(row, table.Cell{Text: parallel.OneLine(pair.Target)})
	}
	return rows.Add(row...)
}

// markerList says of each marker in a mixed segment which register it marks.
func markerList(markers []register.Marker, label register.Label) string {
	words := make([]string, len(markers))
	for i, marker := range markers {
		if words[i] = marker.Word; label == register.Mixed {
			words[i] += "/" + string(marker.Register)
		}
	}
	return strings.Join(words, " ")
}

func (c *registerCall) conclude(command *cobra.Command, path string) error {
	parts := lists.Map(register.Labels(), func(label register.Label) string { return fmt.Sprintf("%d %s", c.counts[label], label) })
	fmt.Fprintf(command.ErrOrStderr(), "%s: %s, %d blank\n", path, strings.Join(parts, ", "), c.blank)
	if c.expected != "" && len(c.counts) == 0 {
		return fmt.Errorf("%s has no translated segment to check", path)
	}
	if c.expected != "" && c.counts[register.Mixed]+c.counts[c.expected.Opposite()] > 0 {
		return errFinding
	}
	return nil
}
