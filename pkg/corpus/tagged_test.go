package corpus

import (
	"strings"
	"testing"
)

func TestSpansPassOverWordsThatAreNotWritten(t *testing.T) {
	for _, c := range [][3]string{
		{"I don't  know.", "I do n't know .", "I|do|n't|know|."},
		{"Il vient du Pérou, de Lima.", "Il vient de le Pérou , de Lima .", "Il|vient|Pérou|,|de|Lima|."},
		{"Er geht zum Rhein im Mai", "Er geht zu dem Rhein in dem Mai", "Er|geht|zu|Rhein|Mai"},
		{"我们去北京。", "我们 去 北京 。", "我们|去|北京|。"},
	} {
		var found []string
		for _, span := range (&Tagged{Tokens: strings.Fields(c[1])}).Spans(c[0]) {
			found = append(found, c[0][span[0]:span[1]])
		}
		if got := strings.Join(found, "|"); got != c[2] {
			t.Errorf("got %s, want %s", got, c[2])
		}
	}
}
