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

	"github.com/isogloss/isogloss/pkg/run/subprocess"
)

// client calls Slurm's commands for the jobs that have one name.
type client struct {
	name string
	// environment is added to this process's, which the jobs inherit.
	environment []string
}

func (c client) call(ctx context.Context, program string, args ...string) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, 2*time.Minute)
	defer cancel()
	command := subprocess.Command(ctx, program, args...) // Ctrl-C must not cut a submission short
	// The user's own defaults for these two could hide our jobs.
	command.Env = append(slices.DeleteFunc(os.Environ(), func(variable string) bool {
		return strings.HasPrefix(variable, "SQUEUE_") || strings.HasPrefix(variable, "SCANCEL_")
	}), c.environment...)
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

// arrayLimit returns how many jobs an array may have.
func (c client) arrayLimit(ctx context.Context) (int, error) {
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

// submit queues an array and returns its number. It outlasts an interruption, so that
// cancel finds every job.
func (c client) submit(ctx context.Context, size int, args []string) (string, error) {
	flags := []string{"--parsable", "--job-name=" + c.name, fmt.Sprintf("--array=0-%d", size-1), "--export=ALL", "--open-mode=append"}
	out, err := c.call(context.WithoutCancel(ctx), "sbatch", append(flags, args...)...)
	if err != nil {
		return "", err
	}
	number := regexp.MustCompile(`(?m)^\d+\b`).FindString(out)
	if number == "" {
		return "", fmt.Errorf("sbatch gave no job number: %q", out)
	}
	return number, nil
}

func (c client) selection() []string {
	return []string{"--name=" + c.name, "--user=" + strconv.Itoa(os.Getuid())}
}

func (c client) cancel(ctx context.Context) error {
	_, err := c.call(context.WithoutCancel(ctx), "scancel", c.selection()...)
	return err
}

// status is a job's state and, while it waits, the reason. A job that ended a while ago
// has neither.
type status struct{ state, reason string }

func (s status) ended() bool {
	return slices.Contains([]string{"", "COMPLETED", "FAILED", "CANCELLED", "TIMEOUT", "PREEMPTED", "OUT_OF_MEMORY",
		"NODE_FAIL", "BOOT_FAIL", "DEADLINE"}, s.state)
}

// statuses maps names such as 1234_5 to what Slurm knows of those jobs.
func (c client) statuses(ctx context.Context) (map[string]status, error) {
	out, err := c.call(ctx, "squeue", append(c.selection(), "--all", "--noheader", "--array", "--states=all", "--format=%F_%K|%T|%r")...)
	return parseStatuses(out), err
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
