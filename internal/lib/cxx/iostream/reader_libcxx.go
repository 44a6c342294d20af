package iostream

import (
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/chartype"
	"github.com/irrun/irrun/internal/lib/cxx/iostream/ios"
	"github.com/irrun/irrun/internal/lib/cxx/iostream/streambuf"
	"github.com/irrun/irrun/internal/lib/cxx/itanium"
)

var libcxxReader = &reader{
	get:      func(in input) rune { return in.takeNext(in.Raise) },
	getUntil: libcxxGetUntil, getLine: libcxxGetLine, getToBuffer: libcxxGetToBuffer,
	extractAll: libcxxExtractAll, ignore: libcxxIgnore, readSome: libcxxReadSome, sync: libcxxSync,
}

// fillArray lets a transfer fill an array that has room for so many characters. It adds the NUL even if that throws.
func (in input) fillArray(text *array, size int64, transfer func(streambuf.Buffer) ios.State) (state ios.State) {
	caught := itanium.Try(in.P, func() { state = in.counting(transfer) })
	if size > 0 {
		text.terminate()
	}
	if caught != nil {
		caught.Rethrow()
	}
	return state
}

// libcxxGetUntil does not look at the character after the last that fits.
func libcxxGetUntil(in input, to guest.Pointer, size int64, delimiter rune) {
	text := array{in.Sibling(to)}
	in.Raise(in.fillArray(&text, size, func(b streambuf.Buffer) ios.State {
		if size <= 1 {
			return ios.Failed
		}
		next := in.scan(b, size-2, delimiter, text.add)
		if next != chartype.EOF && next != delimiter {
			text.add(b.Single(next))
			in.takeOne(b)
		}
		return endState(next) | unless(in.count() > 0, ios.Failed)
	}))
}

func libcxxGetLine(in input, to guest.Pointer, size int64, delimiter rune) {
	line := array{in.Sibling(to)}
	in.requireSome(in.fillArray(&line, size, func(b streambuf.Buffer) ios.State {
		return in.readLine(b, &line, size, delimiter)
	}))
}

// libcxxGetToBuffer lets no exception of either buffer's through.
func libcxxGetToBuffer(in input, to guest.Pointer, delimiter rune) {
	in.setCount(0)
	if !in.enter(unformatted) {
		return
	}
	state := ios.Bad
	caught := itanium.Try(in.P, func() { state = in.pour(in.Buffer(), streambuf.Of(in.Sibling(to)), delimiter) })
	if caught != nil {
		caught.Discard()
	}
	in.requireSome(state)
}

// libcxxExtractAll counts, and keeps white space. Its exception goes on for either failbit or badbit.
func libcxxExtractAll(in input, to guest.Pointer) {
	in.setCount(0)
	if !in.enter(unformatted) {
		return
	}
	state := ios.Good
	caught := itanium.Try(in.P, func() {
		if !to.IsNull() {
			state = in.pour(in.Buffer(), streambuf.Of(in.Sibling(to)), chartype.EOF)
		}
	})
	if caught != nil {
		in.Handle(caught, ios.Bad|unless(in.count() > 0, ios.Failed), ios.Bad|ios.Failed)
	}
	in.requireSome(state)
}

func libcxxIgnore(in input, limit int64, delimiter rune) {
	in.Raise(in.counting(func(b streambuf.Buffer) ios.State {
		return unless(!b.Skip(limit, in.stopAt(delimiter), in.addToCount), ios.AtEnd)
	}))
}

// libcxxReadSome fails if the buffer gives less than it has promised.
func libcxxReadSome(in input, to guest.Pointer, limit int64) int64 {
	in.Raise(in.counting(func(b streambuf.Buffer) ios.State {
		wanted, state := in.readReady(b, to, limit)
		return state | unless(in.count() == wanted, ios.AtEnd|ios.Failed)
	}))
	return in.count()
}

func libcxxSync(in input) int32 {
	if !in.HasBuffer() {
		return in.sync(-1)
	}
	return in.sync(0)
}
