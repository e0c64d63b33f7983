package input

import (
	"crypto/sha256"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"
)

const content = "the pinned content"

// serve gives each answer in turn, then the last for good. An empty one is a 503.
func serve(t *testing.T, answers ...string) (Store, []Listed, *atomic.Int32) {
	var requests atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		answer := answers[min(int(requests.Add(1)), len(answers))-1]
		if answer == "" {
			w.WriteHeader(http.StatusServiceUnavailable)
		}
		fmt.Fprint(w, answer)
	}))
	t.Cleanup(server.Close)
	file := Listed{Dataset: "set", Path: "a/b", URL: server.URL, Bytes: int64(len(content)),
		SHA256: fmt.Sprintf("%x", sha256.Sum256([]byte(content)))}
	return Store{Given: t.TempDir(), Downloads: t.TempDir(), Pause: time.Millisecond}, []Listed{file}, &requests
}

func TestDownloadRetriesOnceOnlyAndMendsDamage(t *testing.T) {
	store, files, requests := serve(t, "", "the pinn", content)
	for _, want := range []int32{3, 3, 4} {
		if want == 4 {
			if err := os.Truncate(store.Path(files[0]), 3); err != nil {
				t.Fatal(err)
			}
		}
		if err := store.Fetch(t.Context(), files); err != nil {
			t.Fatal(err)
		}
		if got, _ := os.ReadFile(store.Path(files[0])); string(got) != content || requests.Load() != want {
			t.Fatalf("got %q after %d requests, want %d", got, requests.Load(), want)
		}
	}
}

func TestFailedDownloadSaysWhatToFetchAndKeepsNothing(t *testing.T) {
	store, files, _ := serve(t, "something else")
	err := store.Fetch(t.Context(), files)
	for _, want := range []string{"SHA-256", "ISOGLOSS_DATA", "set/a/b", files[0].URL} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v lacks %q", err, want)
		}
	}
	if left, _ := os.ReadDir(filepath.Dir(store.Path(files[0]))); len(left) > 0 {
		t.Errorf("left %v", left)
	}
}

func TestGivenFilesAreVerified(t *testing.T) {
	store, files, requests := serve(t, content)
	path := filepath.Join(store.Given, "set", "a", "b")
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		t.Fatal(err)
	}
	for _, text := range []string{content, "altered"} {
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		if err := store.Fetch(t.Context(), files); (err == nil) != (text == content) || requests.Load() > 0 {
			t.Errorf("%q gave %v after %d requests", text, err, requests.Load())
		}
	}
}

func TestDownloadWaitsAsLongAsTheServerAsks(t *testing.T) {
	for _, c := range []struct {
		status           int
		retryAfter, want string
		requests         int32
		wait             time.Duration
	}{
		{http.StatusTooManyRequests, "1", "<nil>", 2, time.Second},
		{http.StatusTooManyRequests, "3600", "try again in 1h", 1, 0},
		{http.StatusNotFound, "", "404", 1, 0},
	} {
		store, files, _ := serve(t, content)
		var requests atomic.Int32
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			if requests.Add(1) == 1 {
				w.Header().Set("Retry-After", c.retryAfter)
				w.WriteHeader(c.status)
			}
			fmt.Fprint(w, content)
		}))
		t.Cleanup(server.Close)
		files[0].URL = server.URL
		start := time.Now()
		err := store.Fetch(t.Context(), files)
		if !strings.Contains(fmt.Sprint(err), c.want) || requests.Load() != c.requests || time.Since(start) < c.wait {
			t.Errorf("%+v gave %v after %d requests and %s", c, err, requests.Load(), time.Since(start))
		}
	}
}
