package cli

import (
	"strings"
	"testing"
)

func TestKeysAndTheSyntaxOfChoicesAreNoWords(t *testing.T) {
	checkTextCalls(t, map[string]string{
		"keys.json": `{"ta": "tamoul"}`,
		"keys.arb":  "{\n\"ta\": \"tamoul\"\n}\n",
		"keys.yml":  "ta: tamoul\n",
		"lines.arb": "{0} rames.\n",
		"icu.fr":    "{n, plural, one{Ta} other{Tes}} {n} rames\n{ton, select, tu{Bonjour} other{Madame}}\n{qui, select, moi{Vous} other{{qui}}}\n",
	}, []textCall{
		{"register keys.json --language fr", 2, "", "keys.json: this is JSON"},
		{"register keys.yml --language fr", 2, "", "not a format"},
		{"register keys.arb --language fr", 1, "", "not a format"},
		{"score lines.arb --ref keys.arb", 1, "", "not a format"},
		{"translate keys.json --to fr", 1, "", "not a format"},
		{"register lines.arb --language fr", 0, "neutral", ""},
		{"register icu.fr --language fr --format csv", 0, "line,register,markers\n1,informal,Ta Tes\n2,neutral,\n3,formal,Vous\n", ""},
	})
}

func TestTokenisedOutputIsNamed(t *testing.T) {
	checkTextCalls(t, map[string]string{
		"ref":    strings.Repeat("L'eau monte sous le pont.\n", 8),
		"spaced": strings.Repeat("L' eau monte sous le pont .\n", 8),
		"pieces": strings.Repeat("L'eau mon@@ te sous le pont.\n", 8),
	}, []textCall{
		{"score spaced --ref ref", 0, "bleu", "warning: spaced looks tokenised: 8 lines"},
		{"score pieces --ref ref", 0, "bleu", "warning: pieces looks cut into subwords"},
	})
}
