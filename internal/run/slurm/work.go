package slurm

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"

	"github.com/isogloss/isogloss/pkg/run/schedule"
)

const orderExtension, failuresExtension, logExtension = ".order", ".failed", ".log"

// Order tells a job what to do.
type Order struct {
	Platform string
	Keys     []string
	Local    schedule.Local

	stem string
}

func writeOrder(stem string, tasks []*schedule.Job, local schedule.Local) error {
	o := Order{Platform: schedule.Platform(), Local: local}
	for _, task := range tasks {
		o.Keys = append(o.Keys, task.Key)
	}
	return writeJSON(stem+orderExtension, o)
}

func writeJSON(path string, value any) error {
	text, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return os.WriteFile(path, text, 0o666)
}

// ReadOrder returns the order of the job that this process is. The prefix is the
// argument that follows those of Executor.Arguments.
func ReadOrder(prefix string) (*Order, error) {
	o := &Order{stem: prefix + os.Getenv("SLURM_ARRAY_TASK_ID")}
	text, err := os.ReadFile(o.stem + orderExtension)
	if err == nil {
		err = json.Unmarshal(text, o)
	}
	if err == nil && o.Platform != schedule.Platform() {
		err = fmt.Errorf("this node (%s) would round numbers otherwise than the one that submitted the job (%s); "+
			"set SIMD_DISABLE=avx512 before you submit, or choose nodes with slurm.constraint", schedule.Platform(), o.Platform)
	}
	return o, err
}

// Work runs the order's tasks into the cache, and leaves their errors for the submitter.
func (o *Order) Work(ctx context.Context, g *schedule.Graph, done func(*schedule.Job)) error {
	tasks := make([]*schedule.Job, len(o.Keys))
	for i, key := range o.Keys {
		if tasks[i] = g.Job(key); tasks[i] == nil {
			return errors.New("this node plans other tasks than were submitted: an input has changed, or the node sees other files; run again")
		}
	}
	failed := o.Local.Attempt(ctx, g, tasks, done)
	if ctx.Err() != nil || len(failed) == 0 {
		return ctx.Err()
	}
	messages := map[string]string{}
	for task, err := range failed {
		messages[task.Key] = err.Error()
	}
	return errors.Join(schedule.Failures(tasks, failed), writeJSON(o.stem+failuresExtension, messages))
}
