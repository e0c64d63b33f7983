package jupyter

import (
	"bytes"
	"encoding/binary"
	"maps"
)

func (o Output) content() object {
	metadata := displayMetadata(o.Data)
	maps.Copy(metadata, o.Metadata)
	return object{"data": o.Data, "metadata": metadata}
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
