package tagger

import "strings"

// English training text may be formal and pre-tokenised, with hardly a contraction
// or a dotted title to learn from, so this file supplies them.
const english = "en"

func (t *tokenizer) addEnglish() {
	for clitic := range strings.FieldsSeq("'s n't 're 've 'll 'd 'm") {
		t.Enclitics[clitic] = true
	}
	for title := range strings.FieldsSeq("Mr. Mrs. Ms. Dr. Prof. St. Mt. Jr. Gen. Gov. Sen. Rep. Rev. Inc. Ltd. Co. Corp. vs.") {
		t.Exceptions[title] = []string{title}
	}
	t.Exceptions["cannot"], t.Exceptions["Cannot"] = []string{"can", "not"}, []string{"Can", "not"}
}

// spellOut returns the full word for a part of a contraction, and any other form as it is.
func spellOut(previous, form string) string {
	if len(form) > len("’ll") {
		return form
	}
	switch form {
	case "n't", "n’t":
		return "not"
	case "'re", "’re":
		return "are"
	case "'ve", "’ve":
		return "have"
	case "'ll", "’ll", "wo":
		return "will"
	case "'d", "’d":
		return "would"
	case "'m", "’m":
		return "am"
	case "ca":
		return "can"
	case "sha":
		return "shall"
	case "'s", "’s":
		switch strings.ToLower(previous) {
		case "let":
			return "us"
		case "it", "he", "she", "that", "there", "here", "what", "who", "where", "how":
			return "is"
		}
	}
	return form
}

// tokensIn returns the tokens to learn. English treebanks have "don't" as one token of
// two words; taken as two tokens that touch, it teaches the clitic for every word.
func (e Example) tokensIn(language string) []surfaceToken {
	if language != english {
		return e.tokens
	}
	tokens := make([]surfaceToken, 0, len(e.words))
	words := e.words
	for _, token := range e.tokens {
		covered := words[:max(1, len(token.words))]
		words = words[len(covered):]
		if len(covered) == 1 || strings.Join(token.words, "") != fold(token.form) {
			tokens = append(tokens, token)
			continue
		}
		for i, w := range covered {
			tokens = append(tokens, surfaceToken{form: w.form, spaceAfter: token.spaceAfter && i+1 == len(covered)})
		}
	}
	return tokens
}
