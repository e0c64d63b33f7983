package chart

import (
	"bytes"
	"image"
	"image/color"
	"math"
	"os/exec"
	"testing"

	"github.com/isogloss/isogloss/internal/testenv"
)

// inkByBlock returns how dark each of 24 by 24 parts of a picture is.
func inkByBlock(t *testing.T, encoded []byte) (ink [24 * 24]float64) {
	picture, _, err := image.Decode(bytes.NewReader(encoded))
	if err != nil {
		t.Fatal(err)
	}
	size := picture.Bounds().Size()
	for y := range size.Y {
		for x := range size.X {
			grey := color.GrayModel.Convert(picture.At(x, y)).(color.Gray)
			ink[24*(24*y/size.Y)+24*x/size.X] += (1 - float64(grey.Y)/255) * 24 * 24 / float64(size.X*size.Y)
		}
	}
	return ink
}

func TestPopplerDrawsAPDFLikeItsPNG(t *testing.T) {
	poppler := testenv.Program(t, "pdftoppm")
	for name, c := range gallery() {
		picture, svg, _ := Render(c)
		page, err := PDF(svg)
		if again, _ := PDF(svg); err != nil || !bytes.Equal(page, again) {
			t.Fatalf("%s gives other bytes a second time, or %v", name, err)
		}
		draw := exec.CommandContext(t.Context(), poppler, "-png", "-r", "200")
		draw.Stdin = bytes.NewReader(page)
		drawn, err := draw.Output()
		if err != nil {
			t.Fatal(name, err)
		}
		var apart, all float64
		ours, theirs := inkByBlock(t, picture), inkByBlock(t, drawn)
		for block, ink := range ours {
			apart, all = apart+math.Abs(ink-theirs[block]), all+ink
		}
		if apart > 0.25*all {
			t.Errorf("%.0f%% of the ink of %s lies elsewhere", 100*apart/all, name)
		}
	}
}
