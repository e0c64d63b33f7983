package jupyter

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"strings"
)

func (o Output) content() object {
	metadata := displayMetadata(o.Data)
	maps.Copy(metadata, o.Metadata)
	data := maps.Clone(o.Data)
	for format, value := range data {
		if strings.HasSuffix(format, "json") {
			data[format] = finite(reflect.ValueOf(value))
		}
	}
	return object{"data": data, "metadata": metadata}
}

// finite returns a tree in which whatever JSON cannot hold, such as NaN, is spelled as text.
func finite(v reflect.Value) any {
	if !v.IsValid() {
		return nil
	}
	if _, err := json.Marshal(v.Interface()); err == nil {
		return v.Interface()
	}
	switch v.Kind() {
	case reflect.Interface:
		return finite(v.Elem())
	case reflect.Map:
		tree := object{}
		for key, value := range v.Seq2() {
			tree[fmt.Sprint(key)] = finite(value)
		}
		return tree
	case reflect.Slice, reflect.Array:
		list := []any{}
		for _, item := range v.Seq2() {
			list = append(list, finite(item))
		}
		return list
	}
	return fmt.Sprintf("%+v", v)
}

// displayMetadata gives a PNG that states its resolution its true width. A
// front end would show one made for print at twice that.
func displayMetadata(data map[string]any) object {
	const widthAt, chunkAt, screenPerMetre = 16, 37, 96 / 0.0254
	png, _ := data["image/png"].([]byte)
	if len(png) < chunkAt+13 || !bytes.HasPrefix(png[chunkAt:], []byte("pHYs")) || png[chunkAt+12] != 1 {
		return object{}
	}
	pixels, perMetre := binary.BigEndian.Uint32(png[widthAt:]), binary.BigEndian.Uint32(png[chunkAt+4:])
	return object{"image/png": object{"width": int(float64(pixels) * screenPerMetre / float64(max(1, perMetre)))}}
}
