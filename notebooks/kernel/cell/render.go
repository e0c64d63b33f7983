package cell

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"reflect"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
)

// Bundle holds a value in each of its formats, by MIME type: text as a string,
// an image as bytes.
type Bundle map[string]any

// maxText bounds the plain text of a value, since a browser stalls on much more.
const maxText = 100_000

// render returns the formats of an expression's values, or nil if there is
// nothing to show. The nil error that ends many lists of results is not shown.
func render(values []any) Bundle {
	if len(values) > 0 && values[len(values)-1] == nil {
		values = values[:len(values)-1]
	}
	if len(values) == 0 {
		return nil
	}
	bundle := Bundle{}
	if len(values) == 1 {
		bundle = richFormats(values[0])
	}
	texts := make([]string, len(values))
	for i, value := range values {
		texts[i] = plainText(value, len(bundle) > 0)
	}
	text := strings.Join(texts, " ")
	if len(text) > maxText {
		text = fmt.Sprintf("%s… (%d more bytes)", strings.ToValidUTF8(text[:maxText], ""), len(text)-maxText)
	}
	bundle["text/plain"] = text
	return bundle
}

func plainText(value any, rich bool) string {
	if _, ok := value.(fmt.Stringer); !ok && rich {
		return "(shown as a picture or formatted text)"
	}
	if v := reflect.ValueOf(value); v.Kind() == reflect.Func {
		return v.Type().String()
	}
	return fmt.Sprint(value)
}

func richFormats(value any) Bundle {
	bundle := Bundle{}
	if v := reflect.ValueOf(value); v.Kind() == reflect.Pointer && v.IsNil() {
		return bundle
	}
	if v, ok := value.(htmler); ok {
		bundle["text/html"] = v.HTML()
	}
	if v, ok := value.(markdowner); ok {
		bundle["text/markdown"] = v.Markdown()
	}
	if v, ok := value.(svger); ok {
		bundle["image/svg+xml"] = v.SVG()
	}
	switch v := value.(type) {
	case pnger:
		bundle["image/png"] = v.PNG()
	case image.Image:
		bundle["image/png"] = encodePNG(v)
	case *plot.Plot:
		canvas := vgimg.New(6*vg.Inch, 4*vg.Inch)
		v.Draw(draw.New(canvas))
		bundle["image/png"] = encodePNG(canvas.Image())
	}
	return bundle
}

func encodePNG(img image.Image) []byte {
	var out bytes.Buffer
	if err := png.Encode(&out, img); err != nil {
		panic(err) // shown as the cell's error
	}
	return out.Bytes()
}
