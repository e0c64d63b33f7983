package mtscore

import (
	"fmt"
	"strings"
)

// TokenizedWarning returns a warning if segments look tokenised or cut into subwords, and else "".
// sacreBLEU warns at 100 lines that end in " ."; in a short file, most of its sentences will do.
func (t TestSet) TokenizedWarning(segments []string) string {
	const many, few = 100, 5
	var sentences, spaced, subwords int
	for _, segment := range segments {
		segment = strings.TrimSpace(segment)
		sentences += one(strings.HasSuffix(segment, "."))
		spaced += one(strings.HasSuffix(segment, " ."))
		subwords += one(strings.Contains(segment, "@@ ") || strings.Contains(segment, "▁"))
	}
	const remedy = "detokenise it, or its scores cannot be compared with others"
	switch {
	case t.Tokenizer == tokensNone || t.References == nil && t.Wanted == nil:
		return ""
	case subwords >= many || subwords >= few && 4*subwords > len(segments):
		return fmt.Sprintf("looks cut into subwords: %d lines have @@ or ▁; %s", subwords, remedy)
	case spaced >= many || spaced >= few && 2*spaced > sentences:
		return fmt.Sprintf("looks tokenised: %d lines end in a space and a full stop; %s", spaced, remedy)
	}
	return ""
}
