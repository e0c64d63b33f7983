package slurm

import (
	"cmp"
	"fmt"
	"os"
	"regexp"
	"strconv"
	"time"

	"github.com/isogloss/isogloss/internal/run/memory"
	"github.com/isogloss/isogloss/pkg/spec"
)

// MaxJobs limits Options.Jobs.
const MaxJobs = 10_000

// Options say what to ask of Slurm. What is left empty is the cluster's choice.
type Options struct {
	Partition  string `yaml:"partition"`
	Account    string `yaml:"account"`
	QOS        string `yaml:"qos"`
	Constraint string `yaml:"constraint"`
	// Time limits each job. It is in one of Slurm's forms, or like 90m or 2h.
	Time string `yaml:"time"`
	// Memory is each job's. The default is 4GB, or more where a task says that it needs more.
	Memory string `yaml:"memory"`
	// CPUs is how many cores a job has, and so how many tasks it runs at once. The default is 1.
	CPUs int `yaml:"cpus"`
	// GPUs go to the jobs of Exclusive tasks only, as does GPUPartition in place of Partition.
	GPUs         int    `yaml:"gpus"`
	GPUPartition string `yaml:"gpu-partition"`
	// Jobs is how many jobs are queued or running at once; those with Exclusive tasks
	// count apart. The default is 32.
	Jobs int `yaml:"jobs"`
}

// ReadOptions decodes a spec's key slurm.
func ReadOptions(node *spec.Node) (Options, error) {
	o := Options{CPUs: 1, Jobs: 32}
	defer node.KeepAsWritten() // where a spec runs is no part of its results
	if err := node.Decode(&o); err != nil {
		return o, err
	}
	if key, err := o.Check(); err != nil {
		return o, node.At(key).Errorf("%s: %v", key, err)
	}
	return o, nil
}

// Check returns the first key that has a wrong value, and what is wrong with it.
func (o Options) Check() (key string, err error) {
	if _, err := o.timeLimit(); err != nil {
		return "time", err
	}
	if size, err := memory.Parse(cmp.Or(o.Memory, "1GB")); err != nil || size == 0 {
		return "memory", cmp.Or(err, fmt.Errorf("a job needs more than %s", o.Memory))
	}
	for _, count := range []struct {
		key                string
		value, least, most int
	}{{"cpus", o.CPUs, 1, 1024}, {"gpus", o.GPUs, 0, 64}, {"jobs", o.Jobs, 1, MaxJobs}} {
		if count.value < count.least || count.value > count.most {
			return count.key, fmt.Errorf("%d is not from %d to %d", count.value, count.least, count.most)
		}
	}
	return "", nil
}

func (o Options) timeLimit() (string, error) {
	if regexp.MustCompile(`^((\d+-)?\d+(:\d+){0,2})?$`).MatchString(o.Time) {
		return o.Time, nil
	}
	limit, err := time.ParseDuration(o.Time)
	if err != nil || limit <= 0 {
		return "", fmt.Errorf("%q is no time limit; write it as in 90m, 2h, 02:00:00 or 1-12:00:00", o.Time)
	}
	return strconv.Itoa(int((limit-1)/time.Minute) + 1), nil
}

// jobMemory returns what a job gets whose largest task declares so many bytes.
func (o Options) jobMemory(declared int64) memory.Size {
	if size, err := memory.Parse(o.Memory); err == nil {
		return size
	}
	return max(4*memory.GB, memory.Size(declared)+memory.GB)
}

// place names the account and the partition that a job goes to.
func (o Options) place(exclusive bool) string {
	if exclusive && o.GPUs > 0 {
		o.Partition = cmp.Or(o.GPUPartition, o.Partition)
	}
	name := func(what, given string) string {
		if given == "" {
			return "the default " + what
		}
		return what + " " + given
	}
	return name("account", cmp.Or(o.Account, os.Getenv("SBATCH_ACCOUNT"))) + " in " +
		name("partition", cmp.Or(o.Partition, os.Getenv("SBATCH_PARTITION")))
}

// arguments returns sbatch's flags for checked options. No shell ever reads them.
func (o Options) arguments(size memory.Size, exclusive bool) []string {
	limit, _ := o.timeLimit()
	args := []string{"--nodes=1", "--ntasks=1", fmt.Sprintf("--cpus-per-task=%d", o.CPUs), fmt.Sprintf("--mem=%dM", (size-1)/memory.MB+1)}
	if exclusive && o.GPUs > 0 {
		args, o.Partition = append(args, fmt.Sprintf("--gres=gpu:%d", o.GPUs)), cmp.Or(o.GPUPartition, o.Partition)
	}
	for _, flag := range [][2]string{{"partition", o.Partition}, {"account", o.Account}, {"qos", o.QOS}, {"constraint", o.Constraint}, {"time", limit}} {
		if flag[1] != "" {
			args = append(args, "--"+flag[0]+"="+flag[1])
		}
	}
	return args
}
