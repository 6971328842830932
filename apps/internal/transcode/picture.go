package transcode

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/color"
	"runtime/debug"

	"github.com/kovidgoyal/imaging"
	"github.com/kovidgoyal/imaging/nrgb"
)

const (
	// The resampler's tables grow with a side's length, however few the pixels. No JPEG is longer.
	maxSide = 65535
	// From here on, a picture's memory is worth a collection of its own.
	manyPixels = 8_000_000
)

func picture(ctx context.Context, data []byte, outDir string, f format, limits Limits) (Result, error) {
	img, err := develop(ctx, data, f, limits)
	if ctx.Err() != nil {
		return Result{}, fmt.Errorf("decode image: %w", ctx.Err())
	}
	if err != nil {
		return Result{}, err
	}
	variants, blurhash, err := stills(img, outDir, "thumb", "small", "medium", "large")
	if err != nil {
		return Result{}, err
	}
	size := img.Bounds().Size()
	return Result{Type: Image, Width: size.X, Height: size.Y, Blurhash: blurhash, Variants: variants}, nil
}

// develop gives the picture upright, in sRGB and at the size of its largest variant. It shrinks
// first, so that the decoder's copy is the only one at full size.
func develop(ctx context.Context, data []byte, f format, limits Limits) (img image.Image, err error) {
	damaged := &Refusal{Damaged, fmt.Sprintf("This %s image is damaged or incomplete. Save it again and upload the new file.", f)}
	defer func() {
		if recover() != nil {
			img, err = nil, damaged
		}
	}()

	h, decode := readHeader(data, f), decoderOf(f)
	if h.animated {
		return nil, &Refusal{Unsupported, "This is an animated WebP, which is not supported. Upload it as a GIF or an MP4 video."}
	}
	config, err := decode.config(bytes.NewReader(data))
	if err != nil || config.Width < 1 || config.Height < 1 {
		return nil, damaged
	}
	if err := checkPixels(config, h, limits.Pixels); err != nil {
		return nil, err
	}
	release := func() {
		if config.Width*config.Height >= manyPixels {
			debug.FreeOSMemory()
		}
	}
	defer release()

	release() // what earlier work left behind
	full, err := decode.pixels(interruptible{ctx, bytes.NewReader(data)})
	if err != nil {
		return nil, damaged
	}
	release() // the decoder's working memory, up to four times the picture
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	small := shrink(onCanvas(full, config), longestSide("large"))
	return upright(toSRGB(ctx, small, h.profile), h.orientation), nil
}

// checkPixels keeps decoding within 15 bytes for each pixel of the limit, which is what a
// progressive JPEG takes. Two rare kinds of those take more, and so get fewer pixels.
func checkPixels(config image.Config, h header, limit int64) error {
	scope := ""
	switch {
	case h.progressive && config.ColorModel == color.CMYKModel:
		limit, scope = limit*15/24, " for a progressive CMYK JPEG"
	case h.progressive && config.ColorModel == nrgb.Model:
		limit, scope = limit*15/18, " for a progressive JPEG stored as RGB"
	}
	size := fmt.Sprintf("This image is %d × %d pixels", config.Width, config.Height)
	switch {
	case int64(config.Width)*int64(config.Height) > limit:
		return &Refusal{TooManyPixels, fmt.Sprintf("%s; the limit%s is %.4g megapixels.", size, scope, float64(limit)/1e6)}
	case max(config.Width, config.Height) > maxSide:
		return &Refusal{TooManyPixels, fmt.Sprintf("%s; the limit is %d pixels a side.", size, maxSide)}
	}
	return nil
}

// shrink gives an *image.CMYK for one, since its profile describes inks, and else an *image.NRGBA.
// It may overwrite img.
func shrink(img image.Image, side int) image.Image {
	inks, ok := img.(*image.CMYK)
	if !ok {
		return fit(img, side)
	}
	// The resampler would take black for opacity, so black is resampled apart.
	black := image.NewGray(inks.Rect)
	for i := range black.Pix {
		black.Pix[i], inks.Pix[4*i+3] = inks.Pix[4*i+3], 0xff
	}
	small, smallBlack := fit((*image.NRGBA)(inks), side), fit(black, side)
	for i := 0; i < len(small.Pix); i += 4 {
		small.Pix[i+3] = smallBlack.Pix[i]
	}
	return (*image.CMYK)(small)
}

func upright(img image.Image, orientation int) image.Image {
	switch orientation {
	case 2:
		return imaging.FlipH(img)
	case 3:
		return imaging.Rotate180(img)
	case 4:
		return imaging.FlipV(img)
	case 5:
		return imaging.Transpose(img)
	case 6:
		return imaging.Rotate270(img)
	case 7:
		return imaging.Transverse(img)
	case 8:
		return imaging.Rotate90(img)
	}
	return img
}
