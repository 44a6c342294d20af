package streambuf

import (
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/chartype"
)

// ready returns the characters that can be taken with no virtual call.
func (b Buffer) ready() chartype.Text {
	if b.readsStreamBytes() {
		return chartype.Made(b.stream().Ready())
	}
	get := b.area(getArea)
	return b.text(get.next, b.left(get))
}

// consume takes some of the characters that are ready.
func (b Buffer) consume(count int64) {
	if b.readsStreamBytes() {
		b.consumeFromConsole(count)
	} else {
		b.bump(getArea, count)
	}
}

var singles = guest.NewThreadState[[4]byte](nil)

// Single returns a character as text, which is good until the next call.
func (b Buffer) Single(c rune) chartype.Text {
	return chartype.Made(b.Char.Append(singles.Of(b.P)[:0], c))
}

// Scan takes up to limit characters, but none that is a stop, and hands them to keep in pieces.
// It returns how many there were, and the character that it has left to be read.
// If isStop is nil, nothing is a stop and the characters are not looked at.
func (b Buffer) Scan(limit int64, isStop func(rune) bool, keep func(chartype.Text)) (count int64, next rune) {
	for {
		ready := b.ready()
		piece, after := b.countBeforeStop(ready, limit-count, isStop)
		if piece > 0 {
			keep(ready.Head(b.Char.StreamBytes(piece)))
			b.consume(piece)
			count += piece
		}
		if piece < b.Count(ready) {
			return count, after
		}

		// Nothing is ready, so the buffer must be asked for more. It may give only one character.
		next = b.Peek()
		if next == EOF || count >= limit {
			return count, next
		}
		b.P.Poll()
		if b.ready().Size() > 0 { // so it is judged where it lies, written or not
			continue
		}
		if isStop != nil && isStop(next) {
			return count, next
		}
		keep(b.Single(next))
		b.Get()
		count++
	}
}

// Skip takes up to limit characters, the last of which is any stop, and tells count of them in pieces.
// Unlike Scan, it does not look ahead. It reports whether the buffer has ended.
func (b Buffer) Skip(limit int64, isStop func(rune) bool, count func(int64)) (ended bool) {
	for limit > 0 {
		if piece, _ := b.countBeforeStop(b.ready(), limit, isStop); piece > 0 {
			b.consume(piece)
			count(piece)
			limit -= piece
			continue
		}
		b.P.Poll()
		c := b.Get()
		if c == EOF {
			return true
		}
		count(1)
		limit--
		if isStop != nil && isStop(c) {
			break
		}
	}
	return false
}

// countBeforeStop counts the characters of a text that Scan may take, and returns the one after them if there is one.
func (b Buffer) countBeforeStop(text chartype.Text, limit int64, isStop func(rune) bool) (count int64, after rune) {
	text.Scan(b.P, func(view []byte) (used int) {
		char := b.Char
		length := int(b.Count(text))
		most := int(min(max(limit, 0), int64(length)))
		i := most
		if isStop != nil {
			i = 0
			for i < most && !isStop(char.At(view, i)) {
				i++
			}
			used = min(i+1, most) * char.Size()
		}
		count = int64(i)
		if i < length {
			after = char.At(view, i)
		}
		return used
	})
	return count, after
}

// CopyTo moves characters to another buffer until that takes no more, or until this one ends.
func (b Buffer) CopyTo(to Buffer) (count int64, ended bool) {
	isSingly := layouts[b.Cxx].putsSingly && to.class == foreignKind // the library's own classes cannot tell
	for next := b.Peek(); next != EOF; next = b.Peek() {
		b.P.Poll()
		if ready := b.ready(); b.Count(ready) > 1 && !isSingly {
			taken := b.offer(ready, to)
			b.consume(taken)
			count += taken
			if taken < b.Count(ready) {
				return count, false
			}
			continue
		}
		if to.Put(next) == EOF {
			return count, false
		}
		b.Get()
		count++
	}
	return count, true
}

// offer gives what is ready to another buffer, in place if the program can reach it there.
func (b Buffer) offer(ready chartype.Text, to Buffer) int64 {
	if b.readsStreamBytes() {
		return to.class.xsputn(to, ready)
	}
	return to.PutFrom(b.area(getArea).next, b.Count(ready))
}
