package study_test

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"strings"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"
	"gopkg.in/yaml.v3"

	"github.com/isogloss/isogloss/configs"
	"github.com/isogloss/isogloss/experiments/studytest"
)

func TestTheSchemaTakesRightSpecsAndRefusesWrongOnes(t *testing.T) {
	studytest.Folder(t, map[string]string{"s.yaml": small})
	_, printed, log := studytest.Command(t, "schema")
	var schema jsonschema.Schema
	if err := json.Unmarshal([]byte(printed), &schema); err != nil {
		t.Fatal(err, log)
	}
	resolved, err := schema.Resolve(nil)
	if err != nil {
		t.Fatal(err)
	}
	validate := func(text string) error {
		var value any
		if err := yaml.Unmarshal([]byte(text), &value); err != nil {
			t.Fatal(err)
		}
		return resolved.Validate(value)
	}
	filledIn, _ := studytest.Run(t, "s.yaml").Read("spec.yaml")
	right := []string{small, string(filledIn), strings.Replace(small, "seeds:", "top_features: 5, seeds:", 1)}
	names, _ := fs.Glob(configs.Files, "*.yaml")
	for _, name := range names {
		text, _ := fs.ReadFile(configs.Files, name)
		right = append(right, string(text))
	}
	for _, text := range right {
		if err := validate(text); err != nil {
			t.Errorf("%.60q: %v", text, err)
		}
	}
	for old, slip := range map[string]string{"classify": "clasify", "seeds": "seed", "folds: 4": "f1: micro", "svm]": "{kind: svm, cc: 1}]",
		"logistic": "logistik", "top: 50": "of: wordz", "speakers: 8": "speakers: many", "synthetic:": "synthetik:", "features:": "feature:"} {
		if validate(strings.Replace(small, old, slip, 1)) == nil {
			t.Errorf("the schema takes %q", slip)
		}
	}
	const files = "corpora: {c: {language: en, %s}}\nexperiments: {e: {kind: classify, %s}}"
	for keys, valid := range map[[2]string]bool{{"path: [a, {path: b, encoding: latin1}], label: {field: year, bins: [1900]}", "folds: each"}: true,
		{"train: a, test: {path: b}, unit: line, format: tei", "folds: 5"}: true, {"path: a, unit: word", ""}: false, {"path: a, format: pdf", ""}: false,
		{"path: {path: a, encodng: latin1}", ""}: false, {"path: a, label: {feld: year}", ""}: false, {"path: a", "folds: many"}: false} {
		if err := validate(fmt.Sprintf(files, keys[0], keys[1])); (err == nil) != valid {
			t.Errorf("%q: %v", keys, err)
		}
	}
	if !strings.Contains(printed, "the length of each ranked list") {
		t.Error("the options' comments are missing")
	}
}
