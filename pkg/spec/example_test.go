package spec_test

import (
	"fmt"
	"strings"

	"github.com/isogloss/isogloss/pkg/spec"
)

func Example() {
	root, _ := spec.Parse("my.yaml", strings.NewReader("seeds: 7\nmetric: f2"))
	options := struct {
		Seeds  []int  `yaml:"seeds"`
		Folds  int    `yaml:"folds"`
		Metric string `yaml:"metric"`
	}{Folds: 10}
	if err := root.Decode(&options); err == nil {
		fmt.Println(options.Seeds, options.Folds)
	}
	fmt.Println(root.OneOf("metric", options.Metric, "f1", "accuracy"))
	// Output:
	// [7] 10
	// my.yaml:2: unknown metric "f2"; did you mean "f1"? (valid: f1, accuracy)
}
