package files

import (
	"slices"
	"strings"

	"github.com/isogloss/isogloss/internal/file/delimited"
)

// role is what a column's name suggests that it holds.
type role int

const (
	noRole role = iota
	textRole
	labelRole
	// personRole is the label where nothing else is, and otherwise the group.
	personRole
	groupRole
	partRole
	idRole
)

// roleOf knows the usual names of columns in English, French, Spanish and German.
func roleOf(name string) role {
	const longestName = 40
	if len(name) > longestName {
		return noRole
	}
	folded := delimited.FoldName(name[strings.LastIndex(name, ".")+1:])
	stems := []string{folded}
	for _, suffix := range []string{"id", "name", "title", "code"} {
		stems = append(stems, strings.TrimSuffix(folded, suffix))
	}
	for i, names := range []string{
		textRole:   "text texts content body sentence utterance transcript essay tweet message excerpt passage texte phrase contenu texto frase contenido satz inhalt",
		labelRole:  "label labels class category variety dialect region l1 nativelanguage register genre gender sex authorgender target classe catégorie variété dialecte étiquette clase categoría variedad dialecto etiqueta klasse kategorie varietät dialekt",
		personRole: "author speaker writer translator user username participant informant auteur locuteur traducteur autor hablante traductor sprecher übersetzer",
		groupRole:  "group book title work novel document doc source file filename groupe livre titre grupo libro título obra gruppe buch titel werk",
		partRole:   "split part set partition subset",
		idRole:     "id index no nr number",
	} {
		known := strings.Fields(names)
		if slices.ContainsFunc(stems, func(stem string) bool { return slices.Contains(known, stem) }) {
			return role(i)
		}
	}
	return noRole
}
