package tagger

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// learnTokenizer finds how the sources treat clitics, hyphens, abbreviations and contractions.
func learnTokenizer(sources [][]Example, language string) tokenizer {
	t := tokenizer{
		Exceptions: map[string][]string{}, Contractions: map[string][]string{},
		Proclitics: map[string]bool{}, Enclitics: map[string]bool{},
	}
	chunks, contractions, clitics := ballots{}, ballots{}, map[string]int{}
	// Conventions differ between sources, so the largest that has a string decides on it.
	for _, source := range slices.SortedStableFunc(slices.Values(sources), func(a, b []Example) int { return len(a) - len(b) }) {
		maps.Copy(chunks, surveyTokens(source, language, contractions, clitics))
	}
	t.learnClitics(clitics)
	if language == english {
		t.addEnglish()
	}
	for form := range contractions {
		if words := contractions.winner(form); len(words) > 1 {
			t.Contractions[form] = words
		}
	}
	keeping, splitting := t.withExceptions(chunks, false), t.withExceptions(chunks, true)
	if len(splitting.Exceptions) < len(keeping.Exceptions) {
		return splitting
	}
	return keeping
}

// surveyTokens returns how the examples cut each string, and adds to the other counts.
func surveyTokens(examples []Example, language string, contractions ballots, clitics map[string]int) ballots {
	chunks := ballots{}
	for _, example := range examples {
		var chunk []string
		tokens := example.tokensIn(language)
		for i, token := range tokens {
			contractions.cast(fold(token.form), token.words)
			clitics[fold(token.form)]++
			if chunk = append(chunk, token.form); token.spaceAfter || i+1 == len(tokens) {
				chunks.castChunk(chunk)
				chunk = chunk[:0]
			}
		}
	}
	return chunks
}

func (t *tokenizer) learnClitics(counts map[string]int) {
	const minClitic = 3
	for form, count := range counts {
		switch {
		case count < minClitic || len(form) > longestClitic:
		case isLetter(first(form)) && last(form) == '\'':
			t.Proclitics[form] = true
		case isLetter(last(form)) && (form[0] == '\'' || form[0] == '-'):
			t.Enclitics[form] = true
		}
	}
}

// withExceptions returns a copy that splits every chunk in its commonest way. Short
// chunks go first, since their exceptions may put longer ones right.
func (t tokenizer) withExceptions(chunks ballots, splitHyphens bool) tokenizer {
	t.Exceptions, t.SplitHyphens = maps.Clone(t.Exceptions), splitHyphens
	shortFirst := func(a, b string) int { return cmp.Or(len(a)-len(b), strings.Compare(a, b)) }
	for _, chunk := range slices.SortedFunc(maps.Keys(chunks), shortFirst) {
		if want := chunks.winner(chunk); !slices.Equal(t.split(nil, chunk), want) {
			t.Exceptions[chunk] = want
		}
	}
	return t
}

// ballots count the ways in which each string was divided.
type ballots map[string]map[string]int

const ballotSeparator = "\t"

func (b ballots) cast(key string, parts []string) {
	if b[key] == nil {
		b[key] = map[string]int{}
	}
	b[key][strings.Join(parts, ballotSeparator)]++
}

// castChunk counts tokens that touch each other, with and without the punctuation after them.
func (b ballots) castChunk(tokens []string) {
	isPunctuation := func(token string) bool { return strings.TrimFunc(token, isMark) == "" }
	for len(tokens) > 1 && (isPunctuation(tokens[0]) || isApostrophe(last(tokens[0]))) {
		// "l'" and "on" have a vote against a source that keeps "l'on" whole.
		if isLetter(first(tokens[0])) && isASCIIWord(tokens[1]) && len(tokens[0]+tokens[1]) <= longestClitic {
			b.cast(tokens[0]+tokens[1], tokens[:2])
		}
		tokens = tokens[1:]
	}
	for ; len(tokens) > 0; tokens = tokens[:len(tokens)-1] {
		chunk := strings.Join(tokens, "")
		if len(chunk) > longestException || len(strings.Fields(chunk)) != 1 || chunk != strings.TrimSpace(chunk) {
			return
		}
		if b.cast(chunk, tokens); !isPunctuation(tokens[len(tokens)-1]) {
			return
		}
	}
}

func (b ballots) winner(key string) []string {
	best, most := "", 0
	for parts, count := range b[key] {
		if count > most || count == most && parts < best {
			best, most = parts, count
		}
	}
	return strings.Split(best, ballotSeparator)
}

// straighten adds the exceptions as normalised text has them, with ' for ’.
func (t *tokenizer) straighten() {
	for _, chunk := range slices.Sorted(maps.Keys(t.Exceptions)) {
		if straight := strings.ReplaceAll(chunk, "’", "'"); t.Exceptions[straight] == nil {
			for _, part := range t.Exceptions[chunk] {
				t.Exceptions[straight] = append(t.Exceptions[straight], strings.ReplaceAll(part, "’", "'"))
			}
		}
	}
}
