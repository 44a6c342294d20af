package streambuf

import (
	"slices"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/chartype"
	"github.com/irrun/irrun/internal/lib/cxx/iostream/member"
)

// ready returns a view of the characters that can be read with no virtual call.
func (b Buffer) ready() []byte {
	if b.isByteConsole() {
		return b.stream().Ready()
	}
	get := b.area(getArea)
	return b.text(get.next, b.left(get))
}

// consume steps over some of the characters that are ready.
func (b Buffer) consume(count int64) {
	if b.isByteConsole() {
		b.consumeFromConsole(count)
	} else {
		b.bump(getArea, count)
	}
}

var singles = guest.NewState[[4]byte](nil)

// Single returns a character as text, which is good until the next call.
func (b Buffer) Single(c rune) []byte { return b.Char.Append(singles.Of(b.P)[:0], c) }

// Scan reads up to limit characters, but none that is a stop, and hands them to keep
// in pieces. It returns how many there were, and the character that it has left to be read.
func (b Buffer) Scan(limit int64, isStop func(rune) bool, keep func(text []byte)) (count int64, next rune) {
	for {
		ready, size := b.ready(), 0
		for ; size < len(ready); size, count = size+b.Char.Size(), count+1 {
			if next = b.Char.At(ready[size:], 0); count >= limit || isStop(next) {
				break
			}
		}
		if size > 0 {
			keep(ready[:size])
			b.consume(b.Count(ready[:size]))
		}
		if size < len(ready) {
			return count, next
		}
		if next = b.Peek(); next == EOF || count >= limit || isStop(next) {
			return count, next
		}
		b.P.Poll()
		keep(b.Single(next))
		b.Get()
		count++
	}
}

// CopyTo moves characters to another buffer until that takes no more, or until this one ends.
func (b Buffer) CopyTo(to Buffer) (count int64, ended bool) {
	for next := b.Peek(); next != EOF; next = b.Peek() {
		b.P.Poll()
		if ready := b.ready(); b.Count(ready) > 1 {
			taken := b.offer(ready, to)
			b.consume(taken)
			if count += taken; taken < b.Count(ready) {
				return count, false
			}
		} else if to.Put(next) != EOF {
			b.Get()
			count++
		} else {
			return count, false
		}
	}
	return count, true
}

// offer gives what is ready to another buffer, in place if the program can reach it there.
func (b Buffer) offer(ready []byte, to Buffer) int64 {
	if b.isByteConsole() {
		return to.class.xsputn(to, ready)
	}
	return to.PutFrom(b.area(getArea).next, b.Count(ready))
}

func copyAndTell(from Buffer, to, endedAt guest.Pointer) int64 {
	count, ended := from.CopyTo(from.sibling(to))
	from.Sibling(endedAt).SetBool(0, ended)
	return count
}

// incrementIterator steps an istreambuf_iterator, which is a buffer and the character that it has seen there.
func incrementIterator(iterator member.Object) {
	const seenField = 8
	Of(iterator.Sibling(iterator.Pointer(0))).Get()
	iterator.SetInt(seenField, EOF)
}

func transferFunctions(ch chartype.Type) []guest.Function {
	return slices.Concat(
		member.Bind(ch, "std::", Of,
			member.Func2("__copy_streambufs_eof<CHAR>(std::streambuf*, std::streambuf*, bool&)", copyAndTell),
			member.Func1("__copy_streambufs<CHAR>(std::streambuf*, std::streambuf*)", func(from Buffer, to guest.Pointer) int64 {
				count, _ := from.CopyTo(from.sibling(to))
				return count
			})),
		member.Bind(ch, "std::istreambuf_iterator<CHAR>::", member.Raw, member.Proc0("operator++()", incrementIterator)))
}
