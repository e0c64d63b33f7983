package token

import (
	"regexp"
	"strings"
)

const (
	addressLetters = `0-9\p{Latin}\p{Cyrillic}\p{Greek}`
	// addressTail leaves the marks at an address's end to the sentence.
	addressTail = `[!#-;=?-~` + addressLetters + `]*[/` + addressLetters + `]`
)

var (
	address = regexp.MustCompile(`(?:(?i:\b[a-z]{2,6}://|\bwww\.)|\b(?:[\w-]{1,63}\.)+[a-z]{2,3}/)` + addressTail +
		`|[_` + addressLetters + `][-+%._` + addressLetters + `]*@[\w-]{2,}(?:\.[\w-]+)*\.[A-Za-z]{2,}`)
	restOfAddress = regexp.MustCompile(`^` + addressTail)
)

func mayHoldAddress(text string) bool {
	return strings.IndexByte(text, '/') >= 0 || strings.IndexByte(text, '@') >= 0 || strings.Contains(text, "ww.") ||
		strings.Contains(text, "WW.")
}

// spansAroundAddresses takes each web or e-mail address for one word, so that its pieces are not counted as the writer's.
func (t Tokenizer) spansAroundAddresses(text string, yield func(start, end int) bool) {
	done, more := 0, true
	shifted := func(start, end int) bool {
		more = yield(done+start, done+end)
		return more
	}
	runs(text, func(r rune) bool { return r != ' ' }, func(start, end int) bool {
		if !mayHoldAddress(text[start:end]) {
			return true
		}
		for _, found := range address.FindAllStringIndex(text[start:end], -1) {
			t.spans(text[done:start+found[0]], shifted)
			if more = more && yield(start+found[0], start+found[1]); !more {
				break
			}
			done = start + found[1]
		}
		return more
	})
	if more {
		t.spans(text[done:], shifted)
	}
}

// isDomain reports whether a word is a site's name, such as example.org, with an ending that no sentence starts with.
func isDomain(word string) bool {
	switch word[max(0, len(word)-len(".com")):] {
	case ".com", ".org", ".net", ".edu", ".gov":
		return true
	}
	return false
}
