package faults

import (
	"crypto/sha256"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/isogloss/isogloss/experiments/studytest"
)

func TestDamagedDownloadsNeverReachAResult(t *testing.T) {
	pinned := strings.Repeat("pinned\n", 2000)
	var answer atomic.Value
	var stalled atomic.Bool
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Length", fmt.Sprint(len(pinned)))
		text, stall := strings.CutSuffix(answer.Load().(string), "…")
		if fmt.Fprint(w, text); stall {
			w.(http.Flusher).Flush()
			stalled.Store(true)
			<-r.Context().Done()
		}
	}))
	t.Cleanup(server.Close)
	studytest.Folder(t, map[string]string{
		"spec.yaml": `experiments: {p: {kind: probe, tasks: [a], input: "dataset:set/text"}}`,
		"configs/datasets/set.yaml": fmt.Sprintf("{url: '%s/', files: [{path: text, bytes: %d, sha256: '%x'}]}",
			server.URL, len(pinned), sha256.Sum256([]byte(pinned))),
	})
	t.Setenv("ISOGLOSS_DATA", "")
	folder := filepath.Join(os.Getenv("ISOGLOSS_CACHE"), "data", "set")

	answer.Store(pinned[:7000] + "…")
	p := start(t, runStudy()...)
	p.await(time.Second/10, stalled.Load)
	time.Sleep(time.Second / 10) // for the first half to arrive
	p.signal(syscall.SIGKILL).expect(killedStatus(), "downloading set/text")
	if left := glob(filepath.Join(folder, "*")); left != nil {
		t.Errorf("left %q", left)
	}
	answer.Store(strings.ToUpper(pinned))
	start(t, runStudy()...).expect(1, "not the pinned", "ISOGLOSS_DATA")
	expectRan(t)

	answer.Store(pinned)
	must(t, os.MkdirAll(folder, 0o777))
	for i, damaged := range []string{pinned[:7000], strings.ToUpper(pinned)} {
		must(t, os.WriteFile(filepath.Join(folder, "text"), []byte(damaged), 0o600))
		start(t, runStudy(fmt.Sprintf("--set=experiments.p.tasks=[a%d]", i))...).expect(0, "downloading set/text")
		expectTree(t, "out/p", map[string]string{fmt.Sprint("a", i): pinned})
	}
}
