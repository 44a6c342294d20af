package trace

import (
	"io"
	"slices"
)

// An outputLog takes what the program writes, and notes the step at which that first shows.
type outputLog struct {
	step    *int // the last that has begun
	written []Output
	bytes   int
}

// maxOutput bounds the output that a window keeps, and maxEarlierOutput that from before it.
const (
	maxOutput        = 512 << 10
	maxEarlierOutput = 4 << 10
)

type outputStream struct {
	*outputLog
	isError bool
}

func (l *outputLog) stream(isError bool) io.Writer { return outputStream{l, isError} }

func (s outputStream) Write(data []byte) (int, error) {
	step := max(*s.step+1, 0)
	for step == 0 && s.bytes > maxEarlierOutput && len(s.written) > 1 {
		s.written, s.bytes = s.written[1:], s.bytes-len(s.written[0].Text)
	}
	if s.bytes > maxOutput {
		return len(data), nil
	}
	text := string(data[:min(len(data), maxOutput-s.bytes)])
	if s.bytes += len(data); s.bytes > maxOutput {
		text += "\n[the rest of the output is left out]\n"
	}
	s.written = append(s.written, Output{step, text, s.isError})
	return len(data), nil
}

func (l *outputLog) upTo(step int) []Output {
	return slices.DeleteFunc(append([]Output{}, l.written...), func(each Output) bool { return each.Step > step })
}
