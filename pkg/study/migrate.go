package study

import (
	"fmt"
	"slices"
)

// retiredKeys lists, by kind, the keys that earlier releases wrote into their trees' specs, and that nothing reads.
var retiredKeys = map[string][]string{"score": {"resamples", "seed"}, "ratings": {"resamples"}, "describe": {"seed"}}

// migrate drops the retired keys from the spec, and says so.
func (s *Study) migrate() {
	experiments, _ := s.root.At("experiments").Entries() // planning reports what is no mapping
	for _, e := range experiments {
		options, _ := e.Entries()
		kind := e.At("kind").Text()
		var kept []string
		for _, option := range options {
			if !slices.Contains(retiredKeys[kind], option.Key) {
				kept = append(kept, option.Key)
			} else if s.Request.Log != nil {
				fmt.Fprintln(s.Request.Log, option.Errorf("dropped `%s`, which %s no longer has; you can delete it", option.Key, kind))
			}
		}
		if len(kept) < len(options) {
			e.Retain(kept)
		}
	}
}
