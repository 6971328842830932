package transcode

import (
	"fmt"
	"image"
	"image/draw"
	"path/filepath"

	blur "github.com/buckket/go-blurhash"
	"github.com/kovidgoyal/imaging"
)

const jpegQuality = 85

func longestSide(variant string) int {
	return map[string]int{"thumb": 320, "small": 680, "medium": 1280, "large": 2048, "poster": 1280}[variant]
}

// stills writes the named variants of an upright sRGB picture, in that order: JPEG if it is
// opaque, else PNG. The encoders write pixels only.
func stills(img image.Image, outDir string, names ...string) (variants []Variant, blurhash string, err error) {
	source := fit(img, longestSide("large"))
	extension, mime := ".png", "image/png"
	if source.Opaque() {
		extension, mime = ".jpg", "image/jpeg"
	}
	smallest := source
	for _, name := range names {
		still := fit(source, longestSide(name))
		path := filepath.Join(outDir, name+extension)
		if err := imaging.Save(still, path, imaging.JPEGQuality(jpegQuality)); err != nil {
			return nil, "", fmt.Errorf("write %s: %w", name, err)
		}
		variants = append(variants, Variant{Name: name, Path: path, MIME: mime, Width: still.Rect.Dx(), Height: still.Rect.Dy()})
		if len(still.Pix) < len(smallest.Pix) {
			smallest = still
		}
	}
	blurhash, err = placeholder(smallest)
	if err != nil {
		return nil, "", fmt.Errorf("compute blurhash: %w", err)
	}
	return variants, blurhash, nil
}

// fit scales img down to that longest side, or returns it as it is. Colours are weighed by their
// opacity, so what hides under clear pixels leaves no fringe.
func fit(img image.Image, side int) *image.NRGBA {
	size := img.Bounds().Size()
	if longest := max(size.X, size.Y); longest > side {
		scale := func(length int) int { return max(1, (length*side+longest/2)/longest) }
		img = imaging.Resize(img, scale(size.X), scale(size.Y), imaging.CatmullRom)
	}
	if fitted, ok := img.(*image.NRGBA); ok {
		return fitted
	}
	return imaging.Clone(img)
}

// placeholder is the blurhash of img on white, as a blurhash has no opacity.
func placeholder(img image.Image) (string, error) {
	tiny := fit(img, 32)
	page := image.NewRGBA(image.Rectangle{Max: tiny.Rect.Size()})
	draw.Draw(page, page.Rect, image.White, image.Point{}, draw.Src)
	draw.Draw(page, page.Rect, tiny, tiny.Rect.Min, draw.Over)
	if page.Rect.Dy() > page.Rect.Dx() {
		return blur.Encode(3, 4, page)
	}
	return blur.Encode(4, 3, page)
}
