package repl

import (
	"io"
	"os"
	"os/signal"
	"sync"
	"syscall"
)

// A screen is the output that the program and the session share. It keeps
// what the session writes off a line that the program has left unfinished.
type screen struct {
	onFailure func()

	mutex      sync.Mutex
	unfinished io.Writer // the stream that has such a line
	err        error     // of the first write that failed
}

// surviveClosedPipes makes a write to a closed pipe an error, where Go would end the process in silence.
func surviveClosedPipes() (stop func()) {
	unheard := make(chan os.Signal, 1)
	signal.Notify(unheard, syscall.SIGPIPE)
	return func() { signal.Stop(unheard) }
}

func (s *screen) failure() error {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.err
}

// put is called with the mutex held.
func (s *screen) put(stream io.Writer, text []byte) (int, error) {
	count, err := stream.Write(text)
	if err != nil && s.err == nil {
		s.err = err
		s.onFailure()
	}
	return count, err
}

// programOutput is one of a screen's streams, as the program writes to it.
type programOutput struct {
	screen *screen
	stream io.Writer
}

func (o programOutput) Write(text []byte) (int, error) {
	o.screen.mutex.Lock()
	defer o.screen.mutex.Unlock()
	count, err := o.screen.put(o.stream, text)
	if count > 0 {
		if o.screen.unfinished = o.stream; text[count-1] == '\n' {
			o.screen.unfinished = nil
		}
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
