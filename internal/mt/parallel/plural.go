package parallel

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/isogloss/isogloss/internal/text/lang"
	"github.com/isogloss/isogloss/internal/text/message"
)

// usualPlurals maps a value of Plural-Forms to the languages whose catalogues have it.
var usualPlurals = map[string]string{
	"nplurals=1; plural=0;": "bo id ig ja jv km ko lo ms my su th vi wo yo zh",
	"nplurals=2; plural=(n != 1);": "af az bg ca da de el en eo es et eu fi fo fy gl gsw ha he hu it ka kk ky lb ml mn mr nb ne nl nn no " +
		"pt so sq sv sw ta te tk tr ug ur uz xh yi",
	"nplurals=2; plural=(n > 1);":                                                                                      "am as bn fa fr gu hi hy kn ln mg pa pt-br si ti zu",
	"nplurals=2; plural=(n%10 != 1 || n%100 == 11);":                                                                   "is mk",
	"nplurals=3; plural=(n == 1 ? 0 : n >= 2 && n <= 4 ? 1 : 2);":                                                      "cs sk",
	"nplurals=3; plural=(n%10 == 1 && n%100 != 11 ? 0 : n != 0 ? 1 : 2);":                                              "lv",
	"nplurals=3; plural=(n == 1 ? 0 : n == 0 || n%100 > 0 && n%100 < 20 ? 1 : 2);":                                     "ro",
	"nplurals=3; plural=(n%10 == 1 && n%100 != 11 ? 0 : n%10 >= 2 && (n%100 < 10 || n%100 >= 20) ? 1 : 2);":            "lt",
	"nplurals=3; plural=(n == 1 ? 0 : " + slavicFew + " ? 1 : 2);":                                                     "pl",
	"nplurals=3; plural=(n%10 == 1 && n%100 != 11 ? 0 : " + slavicFew + " ? 1 : 2);":                                   "be bs hr ru sr uk",
	"nplurals=4; plural=(n%100 == 1 ? 0 : n%100 == 2 ? 1 : n%100 == 3 || n%100 == 4 ? 2 : 3);":                         "sl",
	"nplurals=5; plural=(n == 1 ? 0 : n == 2 ? 1 : n >= 3 && n <= 6 ? 2 : n >= 7 && n <= 10 ? 3 : 4);":                 "ga",
	"nplurals=6; plural=(n == 0 ? 0 : n == 1 ? 1 : n == 2 ? 2 : n == 3 ? 3 : n == 6 ? 4 : 5);":                         "cy",
	"nplurals=6; plural=(n == 0 ? 0 : n == 1 ? 1 : n == 2 ? 2 : n%100 >= 3 && n%100 <= 10 ? 3 : n%100 >= 11 ? 4 : 5);": "ar",
}

const slavicFew = "n%10 >= 2 && n%10 <= 4 && (n%100 < 10 || n%100 >= 20)"

// usualPluralForms returns "" for a language that is not listed.
func usualPluralForms(language string) string {
	for _, name := range []string{lang.Normal(language), lang.Base(language)} {
		for forms, languages := range usualPlurals {
			if slices.Contains(strings.Fields(languages), name) {
				return forms
			}
		}
	}
	return ""
}

// pluralRule is what a value of Plural-Forms says.
type pluralRule struct {
	forms int
	// one is the form of the number 1, and shared is set if it serves other numbers too, such as 0 or 21.
	one    int
	shared bool
}

var (
	pluralCount      = regexp.MustCompile(`nplurals *= *(\d+)`)
	pluralExpression = regexp.MustCompile(`\bplural *=([^;\n]*)`)
	pluralToken      = regexp.MustCompile(`\d+|[<>=!]=|&&|\|\||\S`)
)

// Languages have up to six forms, and the longest rule in use has some 150 tokens.
const maxForms, maxPluralTokens = 20, 1000

// pluralFunction returns the number of forms and the form of each number, or nil if the value has none.
func pluralFunction(value string) (forms int, formOf func(n int) int) {
	count, expression := pluralCount.FindStringSubmatch(value), pluralExpression.FindStringSubmatch(value)
	if count == nil || expression == nil {
		return 0, nil
	}
	forms, _ = strconv.Atoi(count[1]) // too many digits give the largest number
	tokens := pluralToken.FindAllString(expression[1], maxPluralTokens)
	trial := evaluator{tokens: tokens}
	trial.conditional()
	if forms < 1 || forms > maxForms || trial.malformed || len(trial.tokens) > 0 {
		return 0, nil
	}
	return forms, func(n int) int { return (&evaluator{tokens: tokens, n: n}).conditional() }
}

func readPluralRule(value string) (rule pluralRule, found bool) {
	forms, formOf := pluralFunction(value)
	if formOf == nil {
		return rule, false
	}
	rule = pluralRule{forms: forms, one: formOf(1)}
	for n := range 200 { // rules look at the last two digits
		rule.shared = rule.shared || n != 1 && formOf(n) == rule.one
	}
	return rule, true
}

var wordForOne = regexp.MustCompile(`(?i)^(?:one|an?|1)\b`)

// source returns what to translate for a form. A singular such as "One file" gets the plural's
// placeholder where its form is not for 1 alone.
func (r pluralRule) source(form int, singular, plural string) string {
	if form != r.one || r.forms == 1 {
		return plural
	}
	own, wanted := message.Placeholders(singular), message.Placeholders(plural)
	if !r.shared || len(own) >= len(wanted) {
		return singular
	}
	for _, number := range wanted {
		rest, alike := strings.CutPrefix(singular, plural[:number.Start])
		if word := wordForOne.FindString(rest); alike && word != "" && len(own)+1 == len(wanted) {
			return plural[:number.End] + rest[len(word):]
		}
	}
	return plural
}

// evaluator computes an expression in n, in the part of C that gettext knows.
type evaluator struct {
	tokens    []string
	n         int
	malformed bool
}

// operators lists the binary ones, the loosest first.
var operators = [][]string{{"||"}, {"&&"}, {"==", "!="}, {"<", ">", "<=", ">="}, {"+", "-"}, {"*", "/", "%"}}

// take returns the next token if it is one of those given, and else "".
func (e *evaluator) take(wanted ...string) (token string) {
	if len(e.tokens) > 0 && slices.Contains(wanted, e.tokens[0]) {
		token, e.tokens = e.tokens[0], e.tokens[1:]
	}
	return token
}

func (e *evaluator) expect(token string) { e.malformed = e.take(token) == "" || e.malformed }

func (e *evaluator) conditional() int {
	condition := e.binary(0)
	if e.take("?") == "" {
		return condition
	}
	yes := e.conditional()
	e.expect(":")
	no := e.conditional()
	if condition != 0 {
		return yes
	}
	return no
}

func (e *evaluator) binary(level int) int {
	if level == len(operators) {
		return e.operand()
	}
	value := e.binary(level + 1)
	for operator := e.take(operators[level]...); operator != ""; operator = e.take(operators[level]...) {
		value = apply(operator, value, e.binary(level+1))
	}
	return value
}

func (e *evaluator) operand() int {
	switch e.take("n", "!", "(") {
	case "n":
		return e.n
	case "!":
		return apply("==", e.operand(), 0)
	case "(":
		defer e.expect(")")
		return e.conditional()
	}
	if len(e.tokens) == 0 {
		e.malformed = true
		return 0
	}
	number, err := strconv.Atoi(e.take(e.tokens[0]))
	e.malformed = e.malformed || err != nil
	return number
}

func apply(operator string, a, b int) int {
	if operator == "/" || operator == "%" {
		b = max(b, 1) // a branch that is not taken may divide by 0
		return map[string]int{"/": a / b, "%": a % b}[operator]
	}
	if map[string]bool{"||": a != 0 || b != 0, "&&": a != 0 && b != 0, "==": a == b, "!=": a != b,
		"<": a < b, ">": a > b, "<=": a <= b, ">=": a >= b}[operator] {
		return 1
	}
	return map[string]int{"+": a + b, "-": a - b, "*": a * b}[operator]
}
