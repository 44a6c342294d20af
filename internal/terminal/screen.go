package terminal

import (
	"io"
	"os"
	"os/signal"
	"sync"
	"syscall"
)

// A Screen is the output that the program and the session share. If the program
// has left a line unfinished, the screen ends it before the session writes.
type Screen struct {
	onFailure func()

	mutex      sync.Mutex
	unfinished io.Writer // the stream that has such a line, or nil
	err        error     // of the first write that failed
}

// NewScreen returns a screen that calls a function when a write first fails. That function must not use the screen.
func NewScreen(onFailure func()) *Screen { return &Screen{onFailure: onFailure} }

// ProgramOutput returns the writer through which the program is to reach a stream.
func (s *Screen) ProgramOutput(stream io.Writer) io.Writer {
	return programOutput{screen: s, stream: stream}
}

// SessionOutput returns the writer through which prompts and messages are to reach a stream.
func (s *Screen) SessionOutput(stream io.Writer) io.Writer {
	return sessionOutput{screen: s, stream: stream}
}

// SurviveClosedPipes makes a write to a closed pipe an error, where Go would end the process in silence.
func SurviveClosedPipes() (stop func()) {
	ignored := make(chan os.Signal, 1)
	signal.Notify(ignored, syscall.SIGPIPE)
	return func() { signal.Stop(ignored) }
}

// Failure returns the error of the first write that failed, or nil.
func (s *Screen) Failure() error {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.err
}

// put is called with the mutex held.
func (s *Screen) put(stream io.Writer, text []byte) (int, error) {
	count, err := stream.Write(text)
	if err != nil && s.err == nil {
		s.err = err
		s.onFailure()
	}
	return count, err
}

// programOutput is one of a screen's streams, as the program writes to it.
type programOutput struct {
	screen *Screen
	stream io.Writer
}

func (o programOutput) Write(text []byte) (int, error) {
	o.screen.mutex.Lock()
	defer o.screen.mutex.Unlock()
	count, err := o.screen.put(o.stream, text)
	switch {
	case count == 0:
	case text[count-1] == '\n':
		o.screen.unfinished = nil
	default:
		o.screen.unfinished = o.stream
	}
	return count, err
}

// File lets the program see whether it writes to a terminal.
func (o programOutput) File() *os.File {
	file, _ := o.stream.(*os.File)
	return file
}

// sessionOutput is one of a screen's streams, for prompts and messages.
type sessionOutput programOutput

func (o sessionOutput) Write(text []byte) (int, error) {
	o.screen.mutex.Lock()
	defer o.screen.mutex.Unlock()
	if stream := o.screen.unfinished; stream != nil {
		o.screen.unfinished = nil
		if _, err := o.screen.put(stream, []byte("\n")); err != nil {
			return 0, err
		}
	}
	return o.screen.put(o.stream, text)
}
