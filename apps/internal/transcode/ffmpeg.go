package transcode

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
)

// ffmpegThreads bounds memory as much as CPU: each decoding thread holds frames of its own.
const ffmpegThreads = "2"

// ffmpegMemory has a greedy file fail in ffmpeg, before it takes a 1 GiB worker with it.
const ffmpegMemory = 900 << 20

// runFFmpeg runs ffmpeg or ffprobe to its end and returns the errors that it logged, of which a
// run that succeeds may have some. The error is an *ffmpegFailure if the program gave up by itself.
func runFFmpeg(ctx context.Context, program string, stdout io.Writer, args ...string) (ffmpegLog, error) {
	var log ffmpegLog
	cmd := exec.CommandContext(ctx, program, "-hide_banner", "-v", "error", "-max_alloc", "268435456")
	cmd.Args = append(cmd.Args, args...)
	cmd.Env = []string{"LD_LIBRARY_PATH=" + os.Getenv("LD_LIBRARY_PATH")}
	cmd.Stdout, cmd.Stderr = stdout, &log
	dieWithParent(cmd)

	// To Linux the parent is the thread that forked, which Go must not retire meanwhile.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	err := cmd.Start()
	if err == nil {
		limitMemory(cmd.Process.Pid, ffmpegMemory)
		err = cmd.Wait()
	}

	var exit *exec.ExitError
	switch {
	case ctx.Err() != nil:
		return log, fmt.Errorf("run %s: %w", program, ctx.Err())
	case errors.As(err, &exit) && exit.Exited():
		return log, &ffmpegFailure{program, exit.ExitCode(), log}
	case err != nil:
		return log, fmt.Errorf("run %s: %w", program, err)
	}
	return log, nil
}

type ffmpegFailure struct {
	program string
	status  int
	log     ffmpegLog
}

func (f *ffmpegFailure) Error() string {
	return fmt.Sprintf("%s ended with status %d: %.500s", f.program, f.status, strings.TrimSpace(string(f.log)))
}

// blameFile turns a failure into a refusal if the file caused it. Any other stays our error, so
// that a full disk or a broken installation costs nobody an upload.
func blameFile(err error) error {
	const (
		anyFailure       = 1
		tooManyBadFrames = 69
	)
	var f *ffmpegFailure
	switch {
	case !errors.As(err, &f), f.log.mentions("No space left", "Disk quota", "Resource temporarily unavailable", "Option not found"):
		return err
	case f.program == "ffprobe" && f.status == anyFailure,
		f.status == tooManyBadFrames,
		f.log.mentions("Invalid data found", "Error while decoding", "Cannot determine format of input"):
		return damagedVideo()
	}
	return err
}

// ffmpegLog keeps the start of a log, since a damaged file can cause a line for every frame.
type ffmpegLog []byte

func (l *ffmpegLog) Write(p []byte) (int, error) {
	const most = 256 << 10
	*l = append(*l, p[:min(len(p), most-len(*l))]...)
	return len(p), nil
}

func (l ffmpegLog) mentions(phrases ...string) bool {
	text := string(l)
	return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(text, phrase) })
}
