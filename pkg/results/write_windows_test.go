package results

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestATableThatIsOpenLeavesTheTreeAsItWas(t *testing.T) {
	dir := t.TempDir()
	old := map[string]string{"a.csv": "1", "b.csv": "1"}
	write(t, dir, old)
	open, err := os.Open(filepath.Join(dir, "b.csv"))
	if err != nil {
		t.Fatal(err)
	}
	defer open.Close()
	tree := New("test")
	if err := tree.Add(File{Name: "a.csv", Data: []byte("2")}, File{Name: "b.csv", Data: []byte("2")}); err != nil {
		t.Fatal(err)
	}
	_, err = tree.Write(t.Context(), dir)
	if diff := cmp.Diff(old, content(t, dir)); diff != "" || !strings.Contains(fmt.Sprint(err), "b.csv is open in another program") {
		t.Errorf("got %v\n%s", err, diff)
	}
}
