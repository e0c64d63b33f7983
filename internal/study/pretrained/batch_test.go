package pretrained

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/isogloss/isogloss/internal/run/cache"
	"github.com/isogloss/isogloss/internal/run/worker"
	"github.com/isogloss/isogloss/internal/testenv"
	"github.com/isogloss/isogloss/pkg/stats/seed"
)

// someTexts are mostly short, and now and then longer than a batch.
func someTexts(count int) (texts [][]string) {
	random := seed.Stream(1, "texts")
	for i := range count {
		texts = append(texts, nil)
		for range map[bool]int{true: 2000, false: random.IntN(5)}[i%1000 == 7] {
			texts[i] = append(texts[i], fmt.Sprint("A sentence with the number ", random.Int(), "."))
		}
	}
	return texts
}

func TestAnEditRedoesFewBatches(t *testing.T) {
	texts := someTexts(5000)
	before, known := batchesOf(texts), map[string]bool{}
	for _, batch := range before {
		known[worker.Digest(batch)] = true
	}
	if !slices.Equal(slices.Concat(slices.Concat(before...)...), slices.Concat(texts...)) || len(before) < 30 {
		t.Fatalf("the %d batches do not hold every sentence in order", len(before))
	}
	for _, at := range []int{0, 1234, len(texts)} {
		after := batchesOf(slices.Insert(slices.Clone(texts), at, []string{"One more."}))
		if fresh := slices.DeleteFunc(after, func(batch []passage) bool { return known[worker.Digest(batch)] }); len(fresh) > 2 {
			t.Errorf("a new text at %d changes %d of %d batches", at, len(fresh), len(before))
		}
	}
}

func TestPartsCoverACorpusOnceDespiteCrashes(t *testing.T) {
	dir := t.TempDir()
	python, log := filepath.Join(dir, "stand-in"), filepath.Join(dir, "requests")
	script := "#!" + testenv.Program(t, "sh") + "\nfor i in `seq 30`; do head -n 1 >/dev/null; echo >>" + log + "; echo {}; done\n"
	if err := os.WriteFile(python, []byte(script), 0o700); err != nil {
		t.Fatal(err)
	}
	m := &Model{settings: worker.Settings{Cache: cache.Cache{Dir: dir}, Python: python, Progress: io.Discard}}
	texts, crashes := someTexts(6000), 0
	var read []string
	for part := 0; part < Parts; part++ {
		var own []string
		err := eachBatch(t.Context(), m, "encode", texts, part, func(batch []passage, _ struct{}) {
			own = append(own, slices.Concat(batch...)...)
		})
		if err == nil {
			read = append(read, own...)
		} else if crashes, part = crashes+1, part-1; crashes > 5 {
			t.Fatal(err)
		}
	}
	requests, _ := os.ReadFile(log)
	asked := strings.Count(string(requests), "\n")
	if !slices.Equal(read, slices.Concat(texts...)) || crashes == 0 || asked != len(batchesOf(texts)) {
		t.Errorf("%d sentences were read in %d requests, with %d crashes", len(read), asked, crashes)
	}
}
