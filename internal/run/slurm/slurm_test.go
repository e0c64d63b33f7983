package slurm

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/isogloss/isogloss/internal/run/cache"
	"github.com/isogloss/isogloss/internal/run/memory"
	"github.com/isogloss/isogloss/pkg/run/schedule"
	"github.com/isogloss/isogloss/pkg/run/task"
	"github.com/isogloss/isogloss/pkg/spec"
)

// Package faults has the tests on a real cluster.

func TestSharesAreCompleteOrderedAndEven(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var tasks []*schedule.Job
		total, longest := 0.0, 0.0
		for _, seconds := range rapid.SliceOf(rapid.SampledFrom([]float64{1, 1, 1, 7, 60})).Draw(t, "seconds") {
			tasks = append(tasks, &schedule.Job{Task: &task.Task{Definition: task.Definition{Seconds: seconds}}})
			total, longest = total+seconds, max(longest, seconds)
		}
		most := rapid.IntRange(1, 8).Draw(t, "most")
		shares := divide(tasks, most)
		if len(shares) > most || !slices.Equal(slices.Concat(shares...), tasks) {
			t.Fatalf("%d shares", len(shares))
		}
		for _, share := range shares {
			sum := 0.0
			for _, task := range share {
				sum += task.Seconds
			}
			if sum == 0 || sum > total/float64(most)+2*longest {
				t.Fatalf("a share takes %g of %g seconds", sum, total)
			}
		}
	})
}

func readOptions(text string) (Options, error) {
	root, err := spec.Parse("spec.yaml", strings.NewReader("slurm: "+text))
	if err != nil {
		return Options{}, err
	}
	return ReadOptions(root.At("slurm"))
}

func TestOptions(t *testing.T) {
	o, err := readOptions(`{partition: "a; rm $x", gpu-partition: big, gpus: 2, time: 1h30m1s, memory: 1.5GB, cpus: 3}`)
	const common = "--nodes=1|--ntasks=1|--cpus-per-task=3|--mem=1536M|"
	for exclusive, want := range map[bool]string{false: "--partition=a; rm $x|--time=91", true: "--gres=gpu:2|--partition=big|--time=91"} {
		if got := strings.Join(o.arguments(o.jobMemory(0), exclusive), "|"); got != common+want || err != nil {
			t.Errorf("got %s, %v", got, err)
		}
	}
	if got := (Options{}).jobMemory(int64(8 * memory.GB)); got <= 8*memory.GB {
		t.Errorf("a task of 8 GB gets %s", got)
	}
	for text, want := range map[string]string{"{time: soon}": "90m", "{memory: 4000}": "unit", "{jobs: 10001}": "1 to 10000", "{partiton: a}": "partition"} {
		if _, err := readOptions(text); !strings.Contains(fmt.Sprint(err), "spec.yaml:1: ") || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v", text, err)
		}
	}
}

func TestArrayLimit(t *testing.T) {
	for config, want := range map[string]int{
		"MaxArraySize            = 3\n": 3, "": 1001,
		"MaxArraySize = 100000\nSchedulerParameters = bf_continue,max_array_tasks=500\n": 500,
	} {
		if got := parseArrayLimit(config); got != want {
			t.Errorf("%q gave %d", config, got)
		}
	}
}

func FuzzSlurmsAnswers(f *testing.F) {
	f.Add("12_0|RUNNING|None\n12_1|PENDING|ReqNodeNotAvail, a|b\nMaxArraySize = 0")
	f.Fuzz(func(t *testing.T, text string) {
		for id, status := range parseStatuses(text) {
			if !strings.Contains(text, id+"|"+status.state+"|"+status.reason) {
				t.Errorf("%s: %+v", id, status)
			}
		}
		if parseArrayLimit(text) < 1 {
			t.Error("no job fits in an array")
		}
	})
}

func TestOnlyAFullQueueIsWaitedFor(t *testing.T) {
	for complaint, want := range map[string]bool{
		"QOSMaxSubmitJobPerUserLimit": true, "AssocGrpSubmitJobsLimit": true, "MaxJobCount limit reached": true,
		"Resource temporarily unavailable": true, "QOSMaxWallDurationPerJobLimit": false,
		"Job violates accounting/QOS policy (job submit limit, user's size and/or time limits)": false,
	} {
		if crowded.MatchString(complaint) != want {
			t.Errorf("%s: want %v", complaint, want)
		}
	}
}

func TestANodeThatRoundsOtherwiseRefuses(t *testing.T) {
	t.Setenv("SLURM_ARRAY_TASK_ID", "0")
	prefix := t.TempDir() + "/1-"
	for platform, want := range map[string]string{schedule.Platform(): "<nil>", "another": "SIMD_DISABLE"} {
		if err := writeJSON(prefix+"0"+orderExtension, Order{Platform: platform}); err != nil {
			t.Fatal(err)
		}
		if _, err := ReadOrder(prefix); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s gave %v", platform, err)
		}
	}
}

// standIns puts shell scripts in place of Slurm's commands, and returns their folder.
func standIns(t *testing.T, scripts map[string]string) string {
	dir := t.TempDir()
	for name, script := range scripts {
		if err := os.WriteFile(filepath.Join(dir, name), []byte("#!/bin/sh\n"+script), 0o777); err != nil {
			t.Fatal(err)
		}
	}
	t.Setenv("PATH", dir)
	return dir
}

func TestARunThatCanNeverStartStopsAndNamesItsPlace(t *testing.T) {
	for reason, sbatch := range map[string]string{
		"AssocMaxSubmitJobLimit": `echo "sbatch: error: AssocMaxSubmitJobLimit" >&2; exit 1`,
		"PartitionTimeLimit":     "echo 7",
	} {
		standIns(t, map[string]string{"sbatch": sbatch, "squeue": `echo "7|PENDING|PartitionTimeLimit"`, "scontrol": "", "scancel": ""})
		one := task.New(task.Definition{}, func(context.Context) (int, error) { return 1, nil })
		graph, err := schedule.NewGraph(cache.Cache{Dir: t.TempDir()}, schedule.Code{}, task.All(one))
		if err != nil {
			t.Fatal(err)
		}
		executor := Executor{Options{Account: "ling", Partition: "short", CPUs: 1, Jobs: 4}, func(string) ([]string, error) { return nil, nil }, io.Discard}
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		err = executor.Execute(ctx, graph, graph.Pending(), func(*schedule.Job) {})
		cancel()
		if !strings.Contains(fmt.Sprint(err), "("+reason+") for account ling in partition short") {
			t.Errorf("%s gave %v", reason, err)
		}
	}
}

// The stand-ins answer as sbatch(1) and squeue(1) describe it for a job that went to another cluster.
func TestJobsAreFollowedToTheirCluster(t *testing.T) {
	const elsewhere = `case "$*" in *--clusters=far*) ;; *) exit 0;; esac; `
	dir := standIns(t, map[string]string{
		"sbatch":  `echo "2 notices for you"; echo "77;far"`,
		"squeue":  elsewhere + `echo "CLUSTER: far"; echo "77|RUNNING|None"`,
		"scancel": elsewhere + `echo > "$0.done"`,
	})
	c := client{name: "ours"}
	id, submitErr := c.submit(t.Context(), 1, nil)
	statuses, listErr := c.statuses(t.Context())
	cancelErr := c.cancel(t.Context())
	if err := errors.Join(submitErr, listErr, cancelErr, os.Remove(filepath.Join(dir, "scancel.done"))); err != nil || statuses[id].state != "RUNNING" {
		t.Errorf("%s is not among %v: %v", id, statuses, err)
	}
}
