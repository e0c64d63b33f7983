package atomicfile

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func TestAnOpenFileIsWaitedForAndThenNamed(t *testing.T) {
	path := filepath.Join(t.TempDir(), "sheet.csv")
	held, err := os.Create(path)
	if err != nil {
		t.Fatal(err)
	}
	err = Write(path, []byte("new"), 0o666)
	if !strings.Contains(fmt.Sprint(err), path+" is open in another program") {
		t.Errorf("got %v", err)
	}
	time.AfterFunc(50*time.Millisecond, func() { _ = held.Close() })
	if err := Write(path, []byte("new"), 0o666); err != nil {
		t.Error(err)
	}
}
