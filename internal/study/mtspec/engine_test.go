package mtspec

import (
	"encoding/json"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/isogloss/isogloss/internal/mt/engine"
	"github.com/isogloss/isogloss/internal/mt/enginetest"
	"github.com/isogloss/isogloss/internal/run/cache"
)

func TestMain(m *testing.M) {
	enginetest.Main()
	os.Exit(m.Run())
}

func TestAnAdaptedModelFindsItsBaseFolderAfterAMove(t *testing.T) {
	requests, dir := enginetest.Use(t), t.TempDir()
	e := NewEngine(t.Context(), cache.Cache{Dir: t.TempDir()}, io.Discard, Permission{})
	defer e.Close()
	base := engine.Model{Base: engine.Base{Name: "models/old", Revision: "sha256:1", Source: "en", Target: "fr"}}
	files, err := base.With(engine.Weights{"words.json": []byte("{}")}).Files()
	err = errors.Join(err, os.Mkdir(filepath.Join(dir, "adapted"), 0o777), os.Mkdir(filepath.Join(dir, "moved"), 0o777))
	for name, data := range files {
		err = errors.Join(err, os.WriteFile(filepath.Join(dir, "adapted", name), data, 0o666))
	}
	if err != nil {
		t.Fatal(err)
	}
	if _, err := (Choice{Model: "adapted"}).Open(t.Context(), e, dir, "", ""); err == nil || !strings.Contains(err.Error(), "base-model") {
		t.Errorf("without its base, got %v", err)
	}
	model, err := Choice{Model: "adapted", BaseModel: "moved"}.Open(t.Context(), e, dir, "", "")
	if err != nil || model.Adapted == "" || model.Target != "fr" {
		t.Fatalf("got %+v, %v", model, err)
	}
	if got := requests("describe")[0].Model.Name; got != filepath.Join(dir, "moved") {
		t.Errorf("the engine was sent to %s", got)
	}
	if key, _ := json.Marshal(model); strings.Contains(string(key), dir) {
		t.Errorf("a path would enter cache keys and results: %s", key)
	}
}
