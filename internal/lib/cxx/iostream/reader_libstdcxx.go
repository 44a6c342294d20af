package iostream

import (
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/chartype"
	"github.com/irrun/irrun/internal/lib/cxx/iostream/ios"
	"github.com/irrun/irrun/internal/lib/cxx/iostream/streambuf"
)

var libstdcxxReader = &reader{
	get:      func(in input) rune { return in.takeNext(in.requireSome) },
	getUntil: input.getUntil, getLine: input.getLine, getToBuffer: input.getToBuffer,
	extractAll: input.extractAll, ignore: input.ignore, readSome: input.readSome,
	sync: func(in input) int32 { return in.sync(-1) },
}

// getText lets a transfer fill an array that has room for so many characters, the NUL included.
func (in input) getText(text *array, size int64, transfer func(streambuf.Buffer) ios.State) {
	state := in.counting(transfer)
	if size > 0 {
		text.terminate()
	}
	in.requireSome(state)
}

func (in input) getUntil(to guest.Pointer, size int64, delimiter rune) {
	text := array{in.Sibling(to)}
	in.getText(&text, size, func(b streambuf.Buffer) ios.State {
		return endState(in.scan(b, max(size, 1)-1, delimiter, text.add))
	})
}

func (in input) getLine(to guest.Pointer, size int64, delimiter rune) {
	line := array{in.Sibling(to)}
	in.getText(&line, size, func(b streambuf.Buffer) ios.State { return in.readLine(b, &line, size, delimiter) })
}

func (in input) getToBuffer(at guest.Pointer, delimiter rune) {
	to := streambuf.Of(in.Sibling(at))
	in.requireSome(in.counting(func(b streambuf.Buffer) ios.State { return in.pour(b, to, delimiter) }))
}

// extractAll is operator>> for a streambuf.
func (in input) extractAll(to guest.Pointer) {
	state := unless(!to.IsNull(), ios.Failed)
	isReady := in.enter(formatted)
	if isReady && !to.IsNull() {
		in.Try(ios.Failed, func() {
			count, ended := in.Buffer().CopyTo(streambuf.Of(in.Sibling(to)))
			state = unless(count > 0, ios.Failed) | unless(!ended, ios.AtEnd)
		})
	}
	in.Raise(state)
}

func (in input) ignoreOne() {
	in.Raise(in.counting(func(b streambuf.Buffer) ios.State { return endState(in.takeOne(b)) }))
}

func (in input) ignore(limit int64, delimiter rune) {
	if limit == 1 && delimiter == chartype.EOF { // this does not wait for the character after
		in.ignoreOne()
		return
	}
	in.Raise(in.counting(func(b streambuf.Buffer) ios.State {
		if limit <= 0 {
			return ios.Good
		}
		next := in.scan(b, limit, delimiter, drop)
		if in.count() == limit {
			return ios.Good
		}
		if next != chartype.EOF {
			in.takeOne(b)
		}
		return endState(next)
	}))
}

func (in input) readSome(to guest.Pointer, limit int64) int64 {
	in.Raise(in.counting(func(b streambuf.Buffer) ios.State {
		_, state := in.readReady(b, to, limit)
		return state
	}))
	return in.count()
}
