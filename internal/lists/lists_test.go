package lists

import (
	"fmt"
	"strconv"
	"strings"
	"testing"
)

func TestStepsKeepTheOrder(t *testing.T) {
	words, length := strings.Fields("to be or not at all"), func(word string) int { return len(word) }
	long := func(word string) bool { return len(word) > 2 }
	var runs []any
	for start, run := range Runs(words, func(word *string) int { return len(*word) }) {
		runs = append(runs, start, run)
	}
	for want, got := range map[string]any{
		"[2 2 2 3 2 3]": Map(words, length), "[not all]": Filter(words, long), "2": Count(words, long), "[2 3]": Distinct(words, length),
		"[2 3] [[to be or at] [not all]]": fmt.Sprint(Group(words, length)), "[0 [to be or] 3 [not] 4 [at] 5 [all]]": runs,
	} {
		if fmt.Sprint(got) != want {
			t.Errorf("got %v, want %s", got, want)
		}
	}
	if got := fmt.Sprint(Find(words, long), Find(words[:3], long)); got != "not" {
		t.Errorf("found %q", got)
	}
	numbers, err := TryMap([]string{"1", "2"}, strconv.Atoi)
	if _, failure := TryMap([]string{"1", "x", "2"}, strconv.Atoi); fmt.Sprint(numbers) != "[1 2]" || err != nil || failure == nil {
		t.Errorf("got %v, %v and %v", numbers, err, failure)
	}
	if Map(words[:0], length) != nil || Filter(words[:3], long) != nil {
		t.Error("a list without items is not nil")
	}
}
