package trace

import (
	"io"
	"slices"
	"unicode/utf8"
)

// An outputLog takes what the program writes, and notes the step at which that first shows.
type outputLog struct {
	step *int // the last that has begun

	earlier      []Output // the end of what was written before the window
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

type outputStream struct {
	*outputLog
	isError bool
}

func (l *outputLog) stream(isError bool) io.Writer { return outputStream{l, isError} }

func (s outputStream) Write(data []byte) (int, error) {
	switch step := *s.step + 1; {
	case len(data) == 0:
	case step <= 0:
		s.keepEnd(data)
	case s.bytes <= maxOutput:
		text := string(data[:min(len(data), maxOutput-s.bytes)])
		s.bytes += len(data)
		if s.bytes > maxOutput {
			text += "\n[the rest of the output is left out]\n"
		}
		s.written = append(s.written, Output{step, text, s.isError})
	}
	return len(data), nil
}

func (s outputStream) keepEnd(data []byte) {
	if len(data) > maxEarlierOutput {
		start := len(data) - maxEarlierOutput
		for start < len(data)-1 && !utf8.RuneStart(data[start]) {
			start++
		}
		data = data[start:]
		s.earlier, s.earlierBytes = nil, 0
		s.isEarlierCut = true
	}
	s.earlier = append(s.earlier, Output{0, string(data), s.isError})
	s.earlierBytes += len(data)
	for s.earlierBytes > maxEarlierOutput {
		s.earlierBytes -= len(s.earlier[0].Text)
		s.earlier = s.earlier[1:]
		s.isEarlierCut = true
	}
}

func (l *outputLog) upTo(step int) []Output {
	all := []Output{}
	if l.isEarlierCut {
		all = append(all, Output{Text: "[earlier output is left out]\n"})
	}
	all = append(append(all, l.earlier...), l.written...)
	return slices.DeleteFunc(all, func(each Output) bool { return each.Step > step })
}
