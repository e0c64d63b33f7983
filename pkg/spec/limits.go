package spec

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

var namedChoices = map[string][]string{}

// NameChoices lets a tag say `choices:"$name"` for a list that another package owns. Call it from init.
func NameChoices(name string, choices []string) { namedChoices["$"+name] = choices }

func choicesOf(tag reflect.StructTag) []string {
	listed := tag.Get("choices")
	if listed == "" || listed[0] == '$' {
		return namedChoices[listed]
	}
	return strings.Split(listed, ",")
}

func rangeOf(tag reflect.StructTag) (least, most float64, limited bool) {
	_, err := fmt.Sscanf(tag.Get("range"), "%g,%g", &least, &most)
	return least, most, err == nil
}

// checkLimits holds a value that has been decoded, or each of a list, to its field's tag.
func (n *Node) checkLimits(tag reflect.StructTag) error {
	choices := choicesOf(tag)
	least, most, limited := rangeOf(tag)
	for _, item := range n.Items() {
		if choices != nil && !slices.Contains(choices, item.text) {
			return item.Unknown(n.Key, item.text, choices)
		}
		value, _ := strconv.ParseFloat(item.text, 64) // it has been decoded
		if limited && (value < least || value > most) {
			from, to, _ := strings.Cut(tag.Get("range"), ",")
			return item.Errorf("%s is %s; it must be from %s to %s", n.Key, item.text, from, to)
		}
	}
	return nil
}
