package repl

import (
	"io"
	"os"
	"sync"
)

// A screen is the output that the program and the session share. It keeps
// what the session writes off a line that the program has left unfinished.
type screen struct {
	mutex      sync.Mutex
	unfinished io.Writer // the stream that has such a line
}

// programOutput is one of a screen's streams, as the program writes to it.
type programOutput struct {
	screen *screen
	stream io.Writer
}

func (o programOutput) Write(text []byte) (int, error) {
	o.screen.mutex.Lock()
	defer o.screen.mutex.Unlock()
	count, err := o.stream.Write(text)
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
		if _, err := io.WriteString(stream, "\n"); err != nil {
			return 0, err
		}
	}
	return o.stream.Write(text)
}
