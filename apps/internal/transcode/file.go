package transcode

import (
	"context"
	"fmt"
	"io"
	"os"
	"strconv"
)

// File writes the variants of the upload at path into outDir, which must exist. The bytes alone
// say what it is. A fault of the file is a *Refusal; any other error is worth a retry.
func File(ctx context.Context, path, outDir string, limits Limits) (Result, error) {
	file, err := os.Open(path)
	if err != nil {
		return Result{}, fmt.Errorf("open upload: %w", err)
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return Result{}, fmt.Errorf("measure upload: %w", err)
	}
	head, err := io.ReadAll(io.LimitReader(file, sniffBytes))
	if err != nil {
		return Result{}, fmt.Errorf("read upload: %w", err)
	}
	f, err := sniff(head)
	if err != nil {
		return Result{}, err
	}

	if f == formatMP4 || f == formatWebM {
		if info.Size() > limits.VideoBytes {
			return Result{}, overweight("video", limits.VideoBytes)
		}
		return video(ctx, path, outDir, f, limits)
	}
	if info.Size() > limits.ImageBytes {
		return Result{}, overweight("image", limits.ImageBytes)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return Result{}, fmt.Errorf("read upload: %w", err)
	}
	if f == formatGIF && isAnimatedGIF(data) {
		return video(ctx, path, outDir, f, limits)
	}
	return picture(ctx, data, outDir, f, limits)
}

func overweight(noun string, limit int64) *Refusal {
	megabytes := strconv.FormatFloat(float64(limit)/(1<<20), 'f', -1, 32)
	return &Refusal{TooManyBytes, fmt.Sprintf("This %s is larger than the limit of %s MB.", noun, megabytes)}
}
