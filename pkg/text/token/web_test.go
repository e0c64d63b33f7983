package token

import (
	"strings"
	"testing"
)

func TestTextFromTheWeb(t *testing.T) {
	for text, want := range map[string]string{
		`na&iuml;ve &amp; <b class="x">bo</b>ld<br/>isn&#x27;t&nbsp;it&amp;#8217;s`:                               "naïve|bold|isn't|it's",
		`<p>one</p><p>two<!-- no --><script>no()</script></p>`:                                                    "one|two",
		`<!DOCTYPE html><html><head><meta charset="utf-8"></head><body><nav>one</nav><td nowrap>two<o:p></o:p>`:   "one|two",
		`<script>if (a<b) no()</script><!--[if mso]><xml>no</xml><![endif]--><a download href=x>one</a>&nbsp two`: "one|two",
		`<s>one</s><s>two</s> &#55296;&#57136; &#xD800;&#xDF31;`:                                                  "one|two|𐌰|𐌱",
		`<th> and <dd>, <i want> a <link><br>`:                                                                    "th|and|dd|i|want|a|link",
		`R&D &notice; <laugh> the letter <a> if a<b and c>d`:                                                      "r|d|notice|laugh|the|letter|a|if|a|b|and|c|d",
		`See (https://a.example/to--be_?or=not), or WWW.b.example.`:                                               "see|https://a.example/to--be_?or=not|or|www.b.example",
		`Ask jo-and.al+it@in.example; and/or c.io/of/a at example.org.`:                                           "ask|jo-and.al+it@in.example|and|or|c.io/of/a|at|example.org",
		`@jo amig@s.que 3/4 见http://a.example/x吧`:                                                                 "jo|amig|s|que|3|4|见|http://a.example/x|吧",
	} {
		if got := strings.Join(For("en").Words(Normalise(text, "en")), "|"); got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}

func TestListedSignsAreFoundAmongTheWords(t *testing.T) {
	tokenizer, signs := For("en"), map[string]bool{}
	for _, sign := range []string{"👍", "☀️", "👩", ":(", ":((", ":D", ":/", "<3", "8)"} {
		signs[tokenizer.Fold(sign)] = IsSign(sign)
	}
	for text, want := range map[string]string{
		"so👍👍🏽 ☀ hot ☀️":                  "so|👍|👍|☀|hot|☀",
		"👩‍🚀 👩 :(( no:(":                  "👩|:((|no|:(",
		"Note:Do :D <30 <3 8) http://a.b": "note|do|:d|30|<3|8)|http://a.b",
	} {
		var got []string
		for start, end := range tokenizer.SpansWith(signs)(text) {
			got = append(got, tokenizer.Fold(text[start:end]))
		}
		if strings.Join(got, "|") != want {
			t.Errorf("%s: got %q, want %s", text, got, want)
		}
	}
}
