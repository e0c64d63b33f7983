package display

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"io"
	"maps"
	"net/http"
	"reflect"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
)

// A value that has any of these methods renders itself, in all the formats that it offers.
type (
	Renderer       interface{ Render() Data }
	SimpleRenderer interface{ SimpleRender() MIMEMap }
	HTMLer         interface{ HTML() string }
	JavaScripter   interface{ JavaScript() string }
	JPEGer         interface{ JPEG() []byte }
	JSONer         interface{ JSON() map[string]any }
	Latexer        interface{ Latex() string }
	Markdowner     interface{ Markdown() string }
	PDFer          interface{ PDF() []byte }
	PNGer          interface{ PNG() []byte }
	SVGer          interface{ SVG() string }
)

const richText = "(shown as a picture or formatted text)"

// Any returns a string, bytes or what a reader holds in the given format, which
// is guessed if it is empty. Any other value goes to [Auto].
func Any(mimeType string, value any) Data {
	var content []byte
	switch v := value.(type) {
	case string:
		content = []byte(v)
	case []byte:
		content = v
	case io.Reader:
		var err error
		if content, err = io.ReadAll(v); err != nil {
			panic(err)
		}
	default:
		return Auto(value)
	}
	if mimeType == "" {
		mimeType, _, _ = strings.Cut(http.DetectContentType(content), ";")
	}
	return MakeData(mimeType, content)
}

// Auto returns a value as a cell shows it: in the formats that it offers, and as plain text.
func Auto(value any) Data {
	data := Data{Data: MIMEMap{}}
	if v := reflect.ValueOf(value); v.Kind() != reflect.Pointer || !v.IsNil() {
		data.addFormats(value)
	}
	if _, ok := data.Data[MIMETypeText]; !ok {
		data.Data[MIMETypeText] = plainText(value, len(data.Data) > 0)
	}
	return data
}

func plainText(value any, rich bool) string {
	if _, ok := value.(fmt.Stringer); ok {
		return fmt.Sprint(value)
	}
	if rich {
		return richText
	}
	if v := reflect.ValueOf(value); v.Kind() == reflect.Func {
		return v.Type().String()
	}
	return fmt.Sprint(value)
}

// Render returns the data itself.
func (d Data) Render() Data { return d }

func (d *Data) addFormats(value any) {
	switch v := value.(type) {
	case image.Image:
		d.Data[MIMETypePNG] = encodePNG(v)
	case *plot.Plot:
		canvas := vgimg.New(6*vg.Inch, 4*vg.Inch)
		v.Draw(draw.New(canvas))
		d.Data[MIMETypePNG] = encodePNG(canvas.Image())
	}
	add(d, value, MIMETypeHTML, HTMLer.HTML)
	add(d, value, MIMETypeJavaScript, JavaScripter.JavaScript)
	add(d, value, MIMETypeJPEG, JPEGer.JPEG)
	add(d, value, MIMETypeJSON, JSONer.JSON)
	add(d, value, MIMETypeLatex, Latexer.Latex)
	add(d, value, MIMETypeMarkdown, Markdowner.Markdown)
	add(d, value, MIMETypePDF, PDFer.PDF)
	add(d, value, MIMETypePNG, PNGer.PNG)
	add(d, value, MIMETypeSVG, SVGer.SVG)
	if v, ok := value.(SimpleRenderer); ok {
		maps.Copy(d.Data, v.SimpleRender())
	}
	if v, ok := value.(Renderer); ok {
		rendered := v.Render()
		maps.Copy(d.Data, rendered.Data)
		d.Metadata, d.Transient = rendered.Metadata, rendered.Transient
	}
}

func add[Offering, Format any](d *Data, value any, mimeType string, method func(Offering) Format) {
	if v, ok := value.(Offering); ok {
		d.Data[mimeType] = method(v)
	}
}

func encodePNG(img image.Image) []byte {
	var out bytes.Buffer
	if err := png.Encode(&out, img); err != nil {
		panic(err) // shown as the cell's error
	}
	return out.Bytes()
}
