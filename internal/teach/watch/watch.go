// Package watch records a program again at each save, and serves its latest page to the user's browser.
//
// The browser gets assets/index.html, which asks the server for news and shows the page in a frame. So the page is
// just what would be written to a file, and itself makes no connection.
package watch

import (
	"context"
	"errors"
	"time"

	"github.com/irrun/irrun/internal/teach/trace"
)

// An Attempt is what has come of compiling and running the program.
type Attempt struct {
	Run    *trace.Trace // nil if it failed
	Page   []byte       // that plays the run
	Errors string       // why it failed
}

// A Recorder makes an attempt, and gives up soon once its context is done. Before it reads a file, or looks for one
// that is missing, it names that to dependOn, which any goroutine may call.
type Recorder func(ctx context.Context, dependOn func(path string)) Attempt

// Follow shows an attempt, and another whenever a file that it depends on changes, until the context is done.
func (s *Server) Follow(ctx context.Context, record Recorder) {
	for ctx.Err() == nil {
		s.showUntilSaved(ctx, record)
	}
}

var errSaved = errors.New("a file was saved")

func (s *Server) showUntilSaved(ctx context.Context, record Recorder) {
	const pollInterval = 150 * time.Millisecond
	ctx, abandon := context.WithCancelCause(ctx)
	var read dependencies
	go func() {
		read.awaitSave(ctx, time.Tick(pollInterval))
		abandon(errSaved)
	}()
	s.announceRecording()
	if made := record(ctx, read.add); ctx.Err() == nil {
		s.show(made)
	}
	<-ctx.Done()
}
