package tagger

import "strings"

// The built-in French tagger learned from parliament, news and medicine, where nobody says
// "tu". This file supplies the missing clitics, and looks each form of the second person up
// as one of the first that behaves like it.
var frenchStandIns = map[string]string{
	"tu": "je", "Tu": "Je", "te": "me", "Te": "Me", "t'": "m'", "T'": "M'", "toi": "moi", "Toi": "Moi",
	"ta": "ma", "Ta": "Ma", "tes": "mes", "Tes": "Mes", "ton": "mon", "Ton": "Mon", "es": "suis", "Es": "Suis", "as": "ai", "As": "Ai",
	"-tu": "-je", "-toi": "-moi", "-t'": "-moi", "-lui": "-moi", "-leur": "-moi", "-la": "-moi", "-y": "-en", "ç'": "c'", "Ç'": "C'",
}

func (t *Tagger) addFrench() {
	t.standIns = frenchStandIns
	for form := range frenchStandIns {
		if form[0] == '-' {
			t.Tokenizer.Enclitics[form] = true
		} else if last(form) == '\'' {
			t.Tokenizer.Proclitics[fold(form)] = true
		}
	}
	for _, verb := range []string{"va", "Va"} {
		t.Tokenizer.Exceptions[verb+"-t'en"] = []string{verb, "-t'", "en"}
	}
}

// standIn leaves the nouns "ton" and "as" alone, which a determiner gives away.
func (t *Tagger) standIn(previous, form string) string {
	const longest = len("-leur")
	if len(form) > longest {
		return form
	}
	other, found := t.standIns[strings.ReplaceAll(form, "’", "'")]
	if !found {
		return form
	}
	switch fold(previous) + " " + form {
	case "le ton", "un ton", "du ton", "au ton", "ce ton", "son ton", "mon ton", "ton ton", "leur ton", "votre ton", "notre ton",
		"même ton", "bon ton", "mauvais ton", "quel ton", "un as", "des as", "cet as":
		return form
	}
	return other
}
