package cell

import (
	"fmt"
	"strings"

	"github.com/isogloss/isogloss/notebooks/kernel/display"
	"github.com/isogloss/isogloss/notebooks/kernel/symbols"
)

// maxText bounds the plain text of a value, since a browser stalls on much more.
const maxText = 100_000

// render returns the formats of an expression's values, which are none if there
// is nothing to show. The nil error that ends many lists of results is not shown.
func render(values []any) display.Data {
	if len(values) > 0 && values[len(values)-1] == nil {
		values = values[:len(values)-1]
	}
	var data display.Data
	var texts []string
	for _, value := range values {
		data = display.Auto(value)
		texts = append(texts, fmt.Sprint(data.Data[display.MIMETypeText]))
	}
	if len(values) > 1 {
		data = display.Data{Data: display.MIMEMap{}}
	}
	if text := strings.Join(texts, " "); len(text) > maxText {
		data.Data[display.MIMETypeText] = fmt.Sprintf("%s… (%d more bytes)", strings.ToValidUTF8(text[:maxText], ""), len(text)-maxText)
	} else if data.Data != nil {
		data.Data[display.MIMETypeText] = text
	}
	return data
}

// importPath lets a notebook that was written for gophernotes import display by its names there.
func importPath(path string) string {
	if path == "display" || path == "github.com/gopherdata/gophernotes" {
		return symbols.Display
	}
	return path
}
