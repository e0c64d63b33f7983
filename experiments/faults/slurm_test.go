package faults

import (
	"errors"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/isogloss/isogloss/experiments/studytest"
	"github.com/isogloss/isogloss/internal/testenv"
)

// onCluster takes only the cluster that .ci/slurm starts, never one that the machine is part of.
func onCluster(t *testing.T, files map[string]string) {
	t.Setenv("SLURM_CONF", testenv.Variable(t, "ISOGLOSS_TEST_SLURM", "the slurm.conf of a cluster that .ci/slurm started"))
	studytest.Folder(t, files)
	t.Setenv("ISOGLOSS_CACHE", t.TempDir()+"/a %j 'b' $c")
}

func slurm(t *testing.T, args ...string) string {
	t.Helper()
	out, err := exec.Command(args[0], args[1:]...).CombinedOutput()
	if err != nil {
		t.Fatalf("%q: %v\n%s", args, err, out)
	}
	return strings.TrimSpace(string(out))
}

func TestDemoOnSlurmIsTheLocalRun(t *testing.T) {
	onCluster(t, nil)
	start(t, "run", "demo", "--slurm", "--jobs=4", "--out=slurm").expect(0, "(jobs: 3,", "(jobs: 1,") // arrays hold three
	start(t, "run", "demo", "--slurm", "--out=slurm").expect(0, " 0 to run")
	t.Setenv("ISOGLOSS_CACHE", t.TempDir())
	start(t, "run", "demo", "--out=local").expect(0)
	expectTree(t, "slurm", snapshot(t, "local"))
}

func TestSlurmGivesWhatTheSpecAndTheFlagsAsk(t *testing.T) {
	onCluster(t, map[string]string{"spec.yaml": "slurm: {memory: 1GB, cpus: 4, gpus: 1, gpu-partition: urgent}\n" +
		"experiments: {p: {kind: probe, tasks: [a, neural]}}"})
	start(t, runStudy("--slurm", "--partition=nowhere")...).expect(1, "nvalid partition", "cancelled")
	t.Setenv("ISOGLOSS_CACHE", t.TempDir())
	start(t, runStudy("--slurm", "--cpus=2", "--time=5m")...).expect(0)
	for name, want := range map[string]string{
		"a.ran":      "JOB_PARTITION=main CPUS_PER_TASK=2 MEM_PER_NODE=1024 JOB_GPUS= ",
		"neural.ran": "JOB_PARTITION=urgent CPUS_PER_TASK=2 MEM_PER_NODE=1024 JOB_GPUS=0 ",
	} {
		if got, _ := os.ReadFile(name); string(got) != want {
			t.Errorf("%s: %s", name, got)
		}
	}
}

func TestFailedAndPreemptedTasksAreNamedAndAloneSubmittedAgain(t *testing.T) {
	onCluster(t, map[string]string{"spec.yaml": "experiments: {p: {kind: probe, tasks: [a, b, c, d]}}", "a.fail": "", "d.hang": ""})
	p := start(t, runStudy("--slurm")...)
	p.reach("*.ran", 4)
	p.await(time.Second/10, func() bool { return slurm(t, "squeue", "--noheader", "--array", "--format=%K") == "1" }) // d's job alone
	slurm(t, "sbatch", "--partition=urgent", "--cpus-per-task=4", "--mem=1M", "--output=/dev/null", "--wrap=true")
	p.expect(1, "probe a: a was told to fail", "probe d: Slurm job", "was pre-empted")
	expectRan(t, "a", "b", "c", "d")
	start(t, runStudy("--slurm")...).expect(0, "5 tasks, 3 to run", "(jobs: 2, tasks: 2)")
	expectRan(t, "a", "d")
}

func TestInterruptCancelsRunningAndWaitingJobs(t *testing.T) {
	onCluster(t, map[string]string{"spec.yaml": probes, "text": "", "a.hang": "", "b.hang": "", "c.hang": ""})
	p := start(t, runStudy("--slurm", "--jobs=3", "--cpus=4")...)
	p.reach("*.ran", 1)
	p.signal(syscall.SIGINT).expect(1, "cancelled the Slurm jobs", "interrupted")
	if left := slurm(t, "squeue", "--noheader", "--states=PENDING,RUNNING"); left != "" {
		t.Errorf("left\n%s", left)
	}
}

func TestEditsWhileJobsWait(t *testing.T) {
	onCluster(t, map[string]string{"spec.yaml": probes, "text": "old"})
	t.Cleanup(func() { slurm(t, "scontrol", "update", "PartitionName=main", "State=UP") })
	for _, c := range []struct {
		file    string
		status  int
		message string
	}{{"text", 1, "an input has changed"}, {"spec.yaml", 0, ""}} {
		slurm(t, "scontrol", "update", "PartitionName=main", "State=DOWN")
		p := start(t, runStudy("--slurm", "--jobs=1")...)
		p.await(time.Second/10, func() bool { return slurm(t, "squeue", "--noheader", "--states=PENDING") != "" })
		must(t, os.WriteFile(c.file, []byte("edited"), 0o600))
		slurm(t, "scontrol", "update", "PartitionName=main", "State=UP")
		p.expect(c.status, c.message)
	}
}

const sixProbes = "experiments: {p: {kind: probe, tasks: [a, b, c, d, e, f]}}"

func TestJobsBeyondMaxSubmitJobsWaitTheirTurn(t *testing.T) {
	onCluster(t, map[string]string{"spec.yaml": sixProbes, "a.hang": "", "b.hang": ""})
	limit := func(jobs string) {
		slurm(t, "sacctmgr", "--immediate", "modify", "qos", "normal", "set", "MaxSubmitJobsPerUser="+jobs)
	}
	limit("2")
	t.Cleanup(func() { limit("-1") })
	p := start(t, runStudy("--slurm", "--jobs=6")...)
	p.reach("*.ran", 2)
	must(t, errors.Join(os.Remove("a.hang"), os.Remove("b.hang")))
	p.expect(0, "takes no more jobs for now (QOSMaxSubmitJobPerUserLimit)")
	expectRan(t, "a", "b", "c", "d", "e", "f")
}

func TestAClusterWithoutArraysThatIsCalledByName(t *testing.T) {
	onCluster(t, map[string]string{"spec.yaml": sixProbes})
	original, err := os.ReadFile(os.Getenv("SLURM_CONF"))
	must(t, err)
	configure := func(text string) {
		must(t, os.WriteFile(os.Getenv("SLURM_CONF"), []byte(text), 0o666))
		slurm(t, "scontrol", "reconfigure")
	}
	configure(strings.Replace(string(original), "MaxArraySize=3", "MaxArraySize=0", 1))
	t.Cleanup(func() { configure(string(original)) })
	t.Setenv("SBATCH_CLUSTERS", "isogloss")
	start(t, runStudy("--slurm", "--jobs=2")...).expect(0, " on isogloss (jobs: 1, tasks: 3)")
	expectRan(t, "a", "b", "c", "d", "e", "f")
}
