package cli

import (
	"context"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

type stuckReader chan struct{}

func (r stuckReader) Read([]byte) (int, error) {
	<-r
	return 0, context.Canceled
}

func TestTimeLimitEndsWaitingForTheModule(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		stdin := make(stuckReader)
		defer close(stdin)
		var said strings.Builder
		status := Main([]string{"--timeout=1s", "-"}, Streams{In: stdin, Out: &said, Err: &said})
		if status != statusLimit || !strings.Contains(said.String(), "reading and compiling the inputs took over 30s") {
			t.Errorf("got status %d and %q", status, &said)
		}
	})
}

func TestTimeLimitLeavesBehindWorkThatIgnoresIt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		never := make(chan int)
		defer close(never)
		_, err := whileRunning(
			&invocation{signals: newRelay(t.Context()), settings: settings{timeout: time.Second}},
			func(context.Context) (int, error) { return <-never, nil },
		)
		if statusOfError(err) != statusLimit {
			t.Errorf("got %v", err)
		}
	})
}

func TestPanicIsBlamedOnIrrun(t *testing.T) {
	_, err := whileRunning(
		&invocation{signals: newRelay(t.Context()), settings: settings{timeout: time.Hour}},
		func(context.Context) (int, error) { panic("oops") },
	)
	if statusOfError(err) != statusCannotRun ||
		!strings.Contains(err.Error(), "a bug in irrun, not in the program: oops") {
		t.Errorf("got %v", err)
	}
}
