package message_test

import (
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/isogloss/isogloss/internal/text/message"
)

func bracketed(text string) string {
	var out strings.Builder
	from := 0
	for _, p := range message.Placeholders(text) {
		out.WriteString(text[from:p.Start] + "⟦" + text[p.Start:p.End] + "⟧")
		from = p.End
	}
	return out.String() + text[from:]
}

func TestPlaceholders(t *testing.T) {
	for _, want := range []string{
		"⟦%s⟧ a ⟦%1$s⟧, ⟦%-5.2f⟧⟦%%⟧ et ⟦%(user_name)s⟧ ⟦%lld⟧ ⟦%@⟧ ⟦%2$@⟧ ⟦%#@files@⟧",
		"⟦%d⟧x⟦%d⟧, ⟦%s⟧⟦%s⟧, ⟦%ld⟧⟦%%⟧, ⟦%d⟧ko",
		"⟦%1⟧ sur ⟦%L2⟧, ⟦%n⟧ fois, ⟦%{ton}⟧ ⟦%<ta>s⟧ ⟦%count%⟧ ⟦%tes%⟧",
		"⟦{}⟧ ⟦{0}⟧ ⟦{ta}⟧ ⟦{0:dd MMM}⟧ ⟦{n, number, integer}⟧ ⟦{{ ton nom }}⟧ ⟦{% if tu %}⟧ ⟦{ $tu }⟧",
		"{n, plural, one {ton fichier} other {tes ⟦{n}⟧ fichiers}}",
		"{n, plural, one{ta} other{⟦{n}⟧}} {who, select, self{toi} other{⟦{who}⟧}}",
		"⟦$tu⟧ ⟦${ta}⟧ ⟦$(ton)⟧ ⟦$NAME$⟧ coûte $5 ou 5 $",
		`⟦<a href="x">⟧ici⟦</a>⟧ ⟦<0>⟧a⟦</0>⟧⟦<br/>⟧ (⟦https://example.org/a?b=c⟧).`,
		"50 % de réduction, 100% sûr, a < b > c, {",
	} {
		if got := bracketed(strings.NewReplacer("⟦", "", "⟧", "").Replace(want)); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

func TestPlain(t *testing.T) {
	for text, want := range map[string]string{
		"Ta&ille, Ta_bleau, T~a page, &Édition":                                 "Taille, Tableau, Ta page, Édition",
		"T&amp;es &paramètres; &notes;":                                         "Tes paramètres; notes;",
		"{ton, select, tu{Toi} other{{n, plural, =1{Ta} other{Tes}} {n}}} clés": "Toi | Ta | Tes {n} clés",
		"{0,choice,0#ta|1<tes {0}} clés":                                        "ta | tes {0} clés",
		"ファイル(&F)":                                                              "ファイル",
		`t''a t&#39;a t&rsquo;a t\'a t&amp;#x27;a`:                              "t'a t'a t’a t'a t'a",
		`Salut\ntu t\u2019es&nbsp;l\u00e0`:                                      "Salut\ntu t’es\u00a0là",
		"l''{0} ``toi''":                                                        "l'{0} ``toi''",
		"toi & moi, _toi_, ton_nom_ici, %(ton_x)s ":                             "toi & moi, _toi_, ton_nom_ici, %(ton_x)s ",
	} {
		if got := message.Plain(text); got != want {
			t.Errorf("%s gave %q, want %q", text, got, want)
		}
	}
}

func FuzzMessage(f *testing.F) {
	f.Add(`T&es l''{0} %1$s <b>\u00e9&#39; ${a} (_F) www.a.b`)
	f.Fuzz(func(t *testing.T, text string) {
		if got := strings.NewReplacer("⟦", "", "⟧", "").Replace(bracketed(text)); got != text && !strings.ContainsAny(text, "⟦⟧") {
			t.Errorf("the pieces spell %q", got)
		}
		if utf8.ValidString(text) && !utf8.ValidString(message.Plain(text)) {
			t.Error("a character was cut")
		}
	})
}

func Example() {
	text := message.Plain(`&Ouvre l\'archive %(name)s`)
	fmt.Println(text)
	for _, p := range message.Placeholders(text) {
		fmt.Println(text[p.Start:p.End])
	}
	// Output:
	// Ouvre l'archive %(name)s
	// %(name)s
}
