package slurm

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/isogloss/isogloss/internal/run/subprocess"
)

// client calls Slurm's commands for the jobs that have one name.
type client struct {
	name string
	// environment is added to this process's, which the jobs inherit.
	environment []string
	// clusters lists those that took a job. The local one has no name.
	clusters []string
}

// misleading matches the user's defaults that would hide our jobs or change what a submission is,
// and the variables of an array that this process is itself part of.
var misleading = regexp.MustCompile(`^(SQUEUE_|SCANCEL_|SLURM_ARRAY_|SBATCH_ARRAY_INX=|SBATCH_WAIT=)`)

func (c *client) call(ctx context.Context, program string, args ...string) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, 5*time.Minute) // sbatch itself tries a full queue for two
	defer cancel()
	command := subprocess.Command(ctx, program, args...) // Ctrl-C must not cut a submission short
	command.Env = append(slices.DeleteFunc(os.Environ(), misleading.MatchString), c.environment...)
	var complaint bytes.Buffer
	command.Stderr = &complaint
	out, err := command.Output()
	if errors.Is(err, exec.ErrNotFound) {
		return "", fmt.Errorf("--slurm needs %s on the PATH; run it on the cluster's login node", program)
	} else if err != nil {
		return "", fmt.Errorf("%s: %w\n%s", program, err, bytes.TrimSpace(complaint.Bytes()))
	}
	return string(out), nil
}

// arrayLimit returns how many jobs one submission may have.
func (c *client) arrayLimit(ctx context.Context) (int, error) {
	config, err := c.call(ctx, "scontrol", "show", "config")
	return parseArrayLimit(config), err
}

func parseArrayLimit(config string) int {
	limit := 1001 // Slurm's default
	for _, match := range regexp.MustCompile(`(?:MaxArraySize|max_array_tasks) *= *(\d+)`).FindAllStringSubmatch(config, -1) {
		if size, err := strconv.Atoi(match[1]); err == nil {
			limit = min(limit, size)
		}
	}
	return max(limit, 1)
}

// jobID is a job's number, such as 1234 or 1234_5, which is unique only on its cluster.
type jobID struct{ number, cluster string }

func (id jobID) String() string { return strings.TrimSuffix(id.number+" on "+id.cluster, " on ") }

var parsable = regexp.MustCompile(`(?m)^(\d+)(?:;(\S+))?\s*$`)

// submit queues jobs. A single one is no array, since a cluster may forbid those.
// It outlasts an interruption, so that cancel finds every job.
func (c *client) submit(ctx context.Context, size int, args []string) (jobID, error) {
	flags := []string{"--parsable", "--job-name=" + c.name, "--export=ALL", "--open-mode=append"}
	if size > 1 {
		flags = append(flags, fmt.Sprintf("--array=0-%d", size-1))
	}
	out, err := c.call(context.WithoutCancel(ctx), "sbatch", append(flags, args...)...)
	if err != nil {
		return jobID{}, err
	}
	var id jobID
	if match := parsable.FindStringSubmatch(out); match != nil {
		id = jobID{match[1], match[2]}
	} else {
		err = fmt.Errorf("sbatch gave no job number: %q", out)
	}
	if !slices.Contains(c.clusters, id.cluster) {
		c.clusters = append(c.clusters, id.cluster)
	}
	return id, err
}

// crowded matches the refusals that pass as jobs end: MaxSubmitJobs and GrpSubmitJobs of an
// association or a QOS, and the cluster's MaxJobCount, in its new wording and its old.
var crowded = regexp.MustCompile(`\w*(?:Max|Grp)Submit\w*|MaxJobCount|Resource temporarily unavailable`)

func (c *client) selection(cluster string) []string {
	flags := []string{"--name=" + c.name, "--user=" + strconv.Itoa(os.Getuid())}
	if cluster != "" {
		flags = append(flags, "--clusters="+cluster)
	}
	return flags
}

func (c *client) cancel(ctx context.Context) (err error) {
	for _, cluster := range c.clusters {
		if _, failure := c.call(context.WithoutCancel(ctx), "scancel", c.selection(cluster)...); failure != nil {
			err = errors.Join(err, fmt.Errorf("run `scancel %s`: %w", strings.Join(c.selection(cluster), " "), failure))
		}
	}
	return err
}

// status is a job's state and, while it waits, the reason. A job that ended a while ago
// has neither.
type status struct{ state, reason string }

func (s status) ended() bool {
	return slices.Contains([]string{"", "COMPLETED", "FAILED", "CANCELLED", "TIMEOUT", "PREEMPTED", "OUT_OF_MEMORY",
		"NODE_FAIL", "BOOT_FAIL", "DEADLINE"}, s.state)
}

// statuses returns what Slurm knows of the jobs.
func (c *client) statuses(ctx context.Context) (map[jobID]status, error) {
	statuses := map[jobID]status{}
	for _, cluster := range c.clusters {
		out, err := c.call(ctx, "squeue", append(c.selection(cluster), "--all", "--noheader", "--array", "--states=all", "--format=%i|%T|%r")...)
		if err != nil {
			return nil, err
		}
		for number, status := range parseStatuses(out) {
			statuses[jobID{number, cluster}] = status
		}
	}
	return statuses, nil
}

func parseStatuses(out string) map[string]status {
	statuses := map[string]status{}
	for line := range strings.Lines(out) {
		if fields := strings.SplitN(strings.TrimSpace(line), "|", 3); len(fields) == 3 {
			statuses[fields[0]] = status{fields[1], fields[2]}
		}
	}
	return statuses
}
