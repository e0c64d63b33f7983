package command

import (
	"encoding/json"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/isogloss/isogloss/configs"
	"github.com/isogloss/isogloss/experiments"
	"github.com/isogloss/isogloss/internal/testenv"
	"github.com/isogloss/isogloss/pkg/cli"
)

// TestMain lets the test binary serve as the kernel that install copies.
func TestMain(m *testing.M) {
	if len(os.Args) > 1 && os.Args[1] == "kernel" {
		os.Exit(cli.Main(experiments.Program(configs.Files), Kernel()))
	}
	if len(os.Args) > 1 && os.Args[1] == "linger" {
		_, _ = io.Copy(os.Stdout, os.Stdin)
		return
	}
	os.Exit(m.Run())
}

func TestInstallRegistersALastingCopy(t *testing.T) {
	dataDir := filepath.Join(t.TempDir(), "my data")
	t.Setenv("JUPYTER_DATA_DIR", dataDir)
	for range 2 {
		if _, err := installForUser(t.Context()); err != nil {
			t.Fatal(err)
		}
	}
	dir := filepath.Join(dataDir, "kernels", "isogloss")
	var spec struct{ Argv []string }
	readJSON(t, filepath.Join(dir, "kernel.json"), &spec)
	if want := []string{installedProgram(dir), "kernel", "serve", "{connection_file}"}; !slices.Equal(spec.Argv, want) {
		t.Fatalf("got %q, want %q", spec.Argv, want)
	}
	copied := exec.Command(spec.Argv[0], "kernel", "serve", "missing.json")
	if output, _ := copied.CombinedOutput(); !strings.HasPrefix(string(output), "isogloss: open missing.json: ") {
		t.Errorf("the copy says %q", output)
	}
}

func installedProgram(dir string) string {
	return filepath.Join(dir, "isogloss-kernel"+map[string]string{"windows": ".exe"}[runtime.GOOS])
}

func TestInstallReplacesARunningKernelAndRemovesLeftovers(t *testing.T) {
	must := func(_ any, err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	dataDir := t.TempDir()
	dir := kernelFolder(dataDir)
	must(install(t.Context(), dataDir))
	running := exec.Command(installedProgram(dir), "linger")
	in, _ := running.StdinPipe()
	out, _ := running.StdoutPipe()
	must(nil, running.Start())
	echo := func() {
		must(in.Write([]byte{1}))
		must(out.Read([]byte{0}))
	}
	echo()
	must(install(t.Context(), dataDir))
	echo()
	must(nil, in.Close())
	must(nil, running.Wait())
	for _, left := range []string{".ABCDEFGHIJKLMNOPQRSTUVWXYZ.tmp", ".lock"} {
		must(nil, os.WriteFile(filepath.Join(dir, left), []byte("half"), 0o600))
	}
	must(install(t.Context(), dataDir))
	if entries, _ := os.ReadDir(dir); len(entries) != 2 {
		t.Errorf("the kernel's folder holds %v", entries)
	}
}

func readJSON(t *testing.T, path string, value any) {
	t.Helper()
	content, err := os.ReadFile(path)
	if err == nil {
		err = json.Unmarshal(content, value)
	}
	if err != nil {
		t.Fatal(err)
	}
}

func TestWithJupyterClient(t *testing.T) {
	python, dataDir := testenv.Python(t), t.TempDir()
	if _, err := install(t.Context(), dataDir); err != nil {
		t.Fatal(err)
	}
	drive := exec.Command(python, "testdata/drive.py")
	drive.Env = append(os.Environ(), "JUPYTER_PATH="+dataDir)
	output, err := drive.CombinedOutput()
	t.Logf("%s", output)
	if err != nil {
		t.Fatal(err)
	}
}

func TestStreamKeepsLettersWhole(t *testing.T) {
	var batches []string
	s, err := newStream(t.Context(), func(text string) { batches = append(batches, text) })
	if err != nil {
		t.Fatal(err)
	}
	defer s.writer.Close()
	for _, part := range []string{"a\xf0\x9d", "\x84", "\x9eb"} {
		if _, err := s.writer.WriteString(part); err != nil {
			t.Fatal(err)
		}
		s.flush()
	}
	if want := []string{"a", "𝄞b"}; !slices.Equal(batches, want) {
		t.Errorf("got %q, want %q", batches, want)
	}
}
