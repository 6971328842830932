package transcode

import (
	"bytes"
	"context"
	"errors"
	"path/filepath"
	"strings"
	"testing"

	"github.com/microblog-platform/microblog/apps/internal/transcode/sample"
)

func TestARefusalNamesTheCause(t *testing.T) {
	t.Parallel()
	limits := Limits{ImageBytes: 1 << 19, VideoBytes: 1 << 20, Pixels: 100_000}
	half := func(file []byte) []byte { return file[:len(file)/2] }
	plain := sample.PNG(96, 64)
	for name, c := range map[string]struct {
		file         []byte
		code, phrase string
	}{
		"empty":            {nil, Unsupported, "empty"},
		"HEIC":             {sample.HEIC(), Unsupported, "HEIC"},
		"AVIF":             {[]byte("\x00\x00\x00\x18ftypmif1\x00\x00\x00\x00mif1avif"), Unsupported, "AVIF"},
		"M4A":              {[]byte("\x00\x00\x00\x14ftypM4A \x00\x00\x00\x00isom"), Unsupported, "audio"},
		"PDF":              {[]byte("%PDF-1.7\n"), Unsupported, "PDF"},
		"SVG":              {[]byte("\ufeff<?xml version=\"1.0\"?>\n<svg/>"), Unsupported, "SVG"},
		"playlist":         {[]byte("#EXTM3U\n#EXTINF:1,\nclip.ts\n"), Unsupported, "playlist"},
		"web page":         {[]byte("<!DOCTYPE html><svg/>"), Unsupported, "web page"},
		"text":             {[]byte("The free bird"), Unsupported, "text file"},
		"TIFF":             {[]byte("II*\x00\x08\x00\x00\x00"), Unsupported, "TIFF"},
		"noise":            {[]byte{1, 2, 3}, Unsupported, "JPEG, PNG, WebP or GIF"},
		"animated WebP":    {recoded(t, sample.GIF(t), "webp", "-c:v", "libwebp_anim"), Unsupported, "animated WebP"},
		"half a JPEG":      {half(sample.JPEG(300, 300)), Damaged, "JPEG image is damaged"},
		"half progressive": {half(progressiveJPEG(300, 300)), Damaged, "JPEG image is damaged"},
		"half a PNG":       {half(plain), Damaged, "PNG image is damaged"},
		"half a WebP":      {half(recoded(t, plain, "webp")), Damaged, "WebP image is damaged"},
		"start of a GIF":   {sample.GIF(t)[:60], Damaged, "GIF image is damaged"},
		"pixel bomb":       {sample.PixelBomb(), TooManyPixels, "60000 × 60000 pixels; the limit is 0.1 megapixels"},
		"one row too many": {sample.JPEG(400, 251), TooManyPixels, "0.1 megapixels"},
		"progressive CMYK": {cmykJPEG(400, 200, true), TooManyPixels, "progressive CMYK JPEG is 0.0625 megapixels"},
		"thread":           {sample.PNG(70_000, 1), TooManyPixels, "65535 pixels a side"},
		"heavy image":      {append(sample.PNG(8, 8), make([]byte, 1<<19)...), TooManyBytes, "image is larger than the limit of 0.5 MB"},
		"heavy video":      {append([]byte("\x00\x00\x00\x10ftypisom"), make([]byte, 1<<20)...), TooManyBytes, "video is larger than the limit of 1 MB"},
	} {
		_, err := File(t.Context(), savedPicture(t, c.file), t.TempDir(), limits)
		if refusal, ok := errors.AsType[*Refusal](err); !ok || refusal.Code != c.code || !strings.Contains(refusal.Reason, c.phrase) {
			t.Errorf("%s: got %#v, want %s with %q", name, err, c.code, c.phrase)
		}
	}

	atTheLimits := sample.JPEG(400, 250)
	limits.ImageBytes = int64(len(atTheLimits))
	if _, err := File(t.Context(), savedPicture(t, atTheLimits), t.TempDir(), limits); err != nil {
		t.Errorf("a picture just at the limits: %v", err)
	}
}

func TestOurOwnFailuresAreNoRefusals(t *testing.T) {
	t.Parallel()
	path, missing := savedPicture(t, sample.PNG(8, 8)), filepath.Join(t.TempDir(), "missing")
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	_, noUpload := File(t.Context(), missing, t.TempDir(), pictureLimits)
	_, noFolder := File(t.Context(), path, missing, pictureLimits)
	_, noTime := File(ended, path, t.TempDir(), pictureLimits)
	for _, err := range []error{noUpload, noFolder, noTime} {
		if _, refused := errors.AsType[*Refusal](err); err == nil || refused {
			t.Errorf("got %#v, want an error of ours", err)
		}
	}
	if !errors.Is(noTime, context.Canceled) {
		t.Errorf("got %v, want the context's error", noTime)
	}
}

// endsAfter is a context that ends once it has been asked that often.
type endsAfter struct {
	context.Context
	asked *int
	limit int
}

func (c endsAfter) Err() error {
	if *c.asked++; *c.asked > c.limit {
		return context.Canceled
	}
	return nil
}

func TestDecodingStopsMidwayWhenTheContextEnds(t *testing.T) {
	t.Parallel()
	data := bytes.NewReader(progressiveJPEG(800, 800))
	_, err := decoderOf(formatJPEG).pixels(interruptible{endsAfter{t.Context(), new(int), 4}, data})
	if !errors.Is(err, context.Canceled) || int64(data.Len()) < data.Size()/2 {
		t.Errorf("got %v with %d of %d bytes unread", err, data.Len(), data.Size())
	}
}

func TestVideoIsToldByItsBytes(t *testing.T) {
	t.Parallel()
	for head, want := range map[string]format{
		"\x00\x00\x00\x10ftypisom\x00\x00\x00\x00heic": formatMP4, // past the box, a word is no brand
		"\x00\x00\x00\x14ftypqt  ":                     formatMP4,
		"\x00\x00\x00\x08wide":                         formatMP4,
		"\x1a\x45\xdf\xa3":                             formatWebM,
	} {
		if got, err := sniff([]byte(head)); got != want {
			t.Errorf("%q is %q (%v), want %s", head, got, err, want)
		}
	}
	if !isAnimatedGIF(sample.GIF(t)) {
		t.Error("an animated GIF was taken for a still")
	}
}

func FuzzAPictureIsDevelopedOrRefused(f *testing.F) {
	f.Add(withJPEGProfile(sample.PhotoWithGPS(), displayP3()))
	f.Add(withJPEGProfile(cmykJPEG(16, 16, true), blackOnlyPress()))
	f.Add(withPNGProfile(sample.PNG(8, 8), linearGrey()))
	f.Add(withWebPChunk(recoded(f, sample.PNG(8, 8), "webp"), 8, 8, "ICCP", displayP3()))
	f.Add(sample.GIF(f))
	f.Fuzz(func(t *testing.T, data []byte) {
		kind, err := sniff(data)
		if err != nil || kind == formatMP4 || kind == formatWebM {
			return
		}
		isAnimatedGIF(data) // runs outside develop's recover
		img, err := develop(t.Context(), data, kind, Limits{Pixels: 100_000})
		if _, refused := errors.AsType[*Refusal](err); !refused && (err != nil || img.Bounds().Empty()) {
			t.Errorf("got %v, want a picture or a refusal", err)
		}
	})
}
