package study

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/isogloss/isogloss/internal/lists"
	"github.com/isogloss/isogloss/internal/results/sweep"
	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/run/task"
	"github.com/isogloss/isogloss/pkg/spec"
)

// MaxPoints limits a sweep.
const MaxPoints = 1000

// grid is an experiment's sweep: every combination of some keys' values.
type grid struct {
	sweep.Grid
	axes    []*spec.Node
	outputs []task.Of[results.Output]
}

// readAxes returns a sweep's lists of values. Nested keys, such as --set makes, are joined into paths.
func readAxes(node *spec.Node, prefix string) (axes []*spec.Node, err error) {
	entries, err := node.Entries()
	for _, entry := range entries {
		axis := entry.Clone()
		if axis.Key = prefix + entry.Key; !axis.IsMapping() {
			axes = append(axes, axis)
			continue
		}
		nested, _ := readAxes(axis, axis.Key+".") // it is a mapping
		axes = append(axes, nested...)
	}
	return axes, err
}

func readGrid(node *spec.Node) (g *grid, err error) {
	g = &grid{Grid: sweep.Grid{Points: []sweep.Point{{}}}}
	if g.axes, err = readAxes(node, ""); err != nil {
		return nil, err
	}
	if len(g.axes) == 0 {
		return nil, node.Errorf("a sweep takes paths with lists of values, such as `features.words.top: [100, 300]`; for none, leave it empty")
	}
	for _, axis := range g.axes {
		values := lists.Map(axis.Items(), func(item *spec.Node) string { return item.String() })
		if err := Distinct(axis, values); err != nil {
			return nil, err
		}
		if size := len(g.Points) * len(values); size > MaxPoints {
			return nil, axis.Errorf("with this key the sweep has %d points, past the limit of %d; take fewer keys or values", size, MaxPoints)
		}
		g.Cross(axis.Key, values)
	}
	return g, nil
}

// planSweep plans the experiment once for each point. Equal tasks are one task, so the
// points share whatever their settings do not reach.
func (e *Experiment) planSweep(ctx context.Context, kind Kind) (err error) {
	if e.grid, err = readGrid(e.Node.At("sweep")); err != nil {
		return err
	}
	planned := map[*task.Task]bool{}
	for i := range e.grid.Points {
		at, err := e.At(ctx, e.grid.settings(i)...)
		if err != nil {
			return err
		}
		output, err := at.plan(ctx, kind)
		if err != nil {
			return fmt.Errorf("%w (where %s)", err, e.grid.Label(i))
		}
		collectTasks(planned, output.Task)
		if len(planned) > MaxGrid {
			return e.Node.At("sweep").Errorf("%s expands to about %d tasks at its %d points, past the limit of %d; take fewer values or seeds",
				e.Name, len(planned)*len(e.grid.Points)/(i+1), len(e.grid.Points), MaxGrid)
		}
		if e.grid.outputs = append(e.grid.outputs, output); at.corpora != e.corpora {
			e.corpora.section.AddVersion(at.corpora.section)
			for _, c := range at.Corpora {
				e.grid.Points[i].Warnings = append(e.grid.Points[i].Warnings, c.Output.Warnings...)
			}
		}
		e.study.Top.Features.AddVersion(at.features)
		if i == 0 { // the resolved spec gets the defaults that all points have
			*e.Node, e.common, e.Steps = *at.Node, at.common, append(at.Steps, "swept over "+strings.Join(e.grid.Keys, ", "))
			e.Method = at.Method
		} else {
			e.Node.AddVersion(at.Node)
		}
	}
	if e.DryRun {
		fmt.Fprintf(e.Log, "%s: %s\n", e.Name, e.grid)
	}
	e.grid.Titles = e.Titles()
	definition := task.Definition{Name: e.Name + ": sweep", Params: e.grid.Grid, Needs: task.All(e.grid.outputs...)}
	e.output = task.New(definition, func(ctx context.Context) (results.Output, error) {
		outputs, err := task.Values(ctx, e.grid.outputs)
		if err != nil {
			return results.Output{}, err
		}
		return e.grid.Gather(outputs)
	})
	return nil
}

// collectTasks adds a task and all that it needs to a set.
func collectTasks(set map[*task.Task]bool, t *task.Task) {
	if set[t] {
		return
	}
	set[t] = true
	for _, need := range t.Needs {
		collectTasks(set, need)
	}
}

func (g *grid) settings(point int) []Setting {
	settings := make([]Setting, len(g.axes))
	for i, axis := range g.axes {
		at := slices.IndexFunc(axis.Items(), func(item *spec.Node) bool { return item.String() == g.Points[point].Values[i] })
		settings[i] = Setting{axis.Key, axis.Items()[at]}
	}
	return settings
}

func (g *grid) String() string {
	sizes := lists.Map(g.axes, func(axis *spec.Node) string { return strconv.Itoa(len(axis.Items())) + " of " + axis.Key })
	return fmt.Sprintf("a sweep of %d points (%s)", len(g.Points), strings.Join(sizes, " × "))
}

// checkSweep refuses a key that the experiment never reads, whose flat curve would pass for a finding.
func (e *Experiment) checkSweep() error {
	if e.grid == nil {
		return nil
	}
	matters := make([]bool, len(e.grid.axes))
	for step := range e.grid.Steps() {
		if e.study.Graph.JobOf(e.grid.outputs[step.From].Task) != e.study.Graph.JobOf(e.grid.outputs[step.To].Task) {
			matters[step.Key] = true
		}
	}
	for i, axis := range e.grid.axes {
		if !matters[i] && len(axis.Items()) > 1 {
			return axis.Errorf("%s changes nothing for %s; check that the experiment uses what the path names", axis.Key, e.Name)
		}
	}
	return nil
}
