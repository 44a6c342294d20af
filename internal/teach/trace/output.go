package trace

import (
	"bytes"
	"io"
	"slices"
	"unicode/utf8"
)

// An outputLog takes what the program writes and reads, and notes the step at which that first shows.
type outputLog struct {
	step *int // the last that has begun

	// unfinished has the start of a character whose other bytes are still to come, as they do with putchar.
	unfinished map[Stream][]byte
	unechoed   []byte // input that the library has read ahead

	earlier      []Output // the end of what came before the window
	earlierBytes int
	isEarlierCut bool

	written []Output
	bytes   int
}

// maxOutput bounds the output that a window keeps, and maxEarlierOutput that from before it.
const (
	maxOutput        = 512 << 10
	maxEarlierOutput = 4 << 10
)

func newOutputLog() *outputLog { return &outputLog{unfinished: map[Stream][]byte{}} }

type outputStream struct {
	*outputLog
	stream Stream
}

func (l *outputLog) writer(stream Stream) io.Writer { return outputStream{l, stream} }

func (s outputStream) Write(data []byte) (int, error) {
	s.add(s.stream, data)
	return len(data), nil
}

func (l *outputLog) keepInput(data []byte) { l.unechoed = append(l.unechoed, data...) }

// echo shows the input up to the end of the line that the program has come to, given how much it has yet to take.
func (l *outputLog) echo(unread int) {
	taken := len(l.unechoed) - unread
	if taken <= 0 {
		return
	}
	_, laterLines, _ := bytes.Cut(l.unechoed[taken-1:], []byte("\n"))
	l.add(StandardInput, l.unechoed[:len(l.unechoed)-len(laterLines)])
	l.unechoed = laterLines
}

func (l *outputLog) add(stream Stream, data []byte) {
	data = slices.Concat(l.unfinished[stream], data)
	whole := len(data) - unfinishedBytes(data)
	data, l.unfinished[stream] = data[:whole], data[whole:]
	switch step := *l.step + 1; {
	case len(data) == 0:
	case step <= 0:
		l.keepEnd(stream, data)
	case l.bytes <= maxOutput:
		text := string(data[:min(len(data), maxOutput-l.bytes)])
		l.bytes += len(data)
		if l.bytes > maxOutput {
			text += "\n[the rest of the output is left out]\n"
		}
		l.written = append(l.written, Output{step, text, stream})
	}
}

func unfinishedBytes(data []byte) int {
	for count := 1; count < utf8.UTFMax && count <= len(data); count++ {
		if tail := data[len(data)-count:]; utf8.RuneStart(tail[0]) && !utf8.FullRune(tail) {
			return count
		}
	}
	return 0
}

func (l *outputLog) keepEnd(stream Stream, data []byte) {
	if len(data) > maxEarlierOutput {
		start := len(data) - maxEarlierOutput
		for start < len(data)-1 && !utf8.RuneStart(data[start]) {
			start++
		}
		data = data[start:]
		l.earlier, l.earlierBytes = nil, 0
		l.isEarlierCut = true
	}
	l.earlier = append(l.earlier, Output{0, string(data), stream})
	l.earlierBytes += len(data)
	for l.earlierBytes > maxEarlierOutput {
		l.earlierBytes -= len(l.earlier[0].Text)
		l.earlier = l.earlier[1:]
		l.isEarlierCut = true
	}
}

func (l *outputLog) upTo(step int) []Output {
	var all []Output
	if l.isEarlierCut {
		all = append(all, Output{Text: "[earlier output is left out]\n"})
	}
	all = slices.Concat(all, l.earlier, l.written)
	return slices.DeleteFunc(all, func(each Output) bool { return each.Step > step })
}
