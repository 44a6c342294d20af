package iostream

import (
	"slices"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/iostream/member"
)

// A reader has the unformatted input in which the libraries differ: in how far they look
// ahead, and in the state that an exception leaves.
type reader struct {
	get               func(input) rune
	getUntil, getLine func(in input, to guest.Pointer, size int64, delimiter rune)
	getToBuffer       func(in input, to guest.Pointer, delimiter rune)
	extractAll        func(in input, to guest.Pointer)
	ignore            func(in input, limit int64, delimiter rune)
	readSome          func(in input, to guest.Pointer, limit int64) int64
	sync              func(input) int32
}

func (r *reader) methods() []member.Method[input] {
	all := []member.Method[input]{
		member.Func0("get()", r.get),
		member.Proc1("get(CHAR&)", func(in input, to guest.Pointer) { in.storeUnlessEOF(to, r.get(in)) }),
		member.Proc2("get(std::streambuf&, CHAR)", func(in input, to guest.Pointer, delimiter rune) {
			r.getToBuffer(in, to, in.Char.Truncate(delimiter))
		}),
		member.Proc1("get(std::streambuf&)", func(in input, to guest.Pointer) { r.getToBuffer(in, to, in.newline()) }),
		member.Proc1("operator>>(std::streambuf*)", r.extractAll),
		member.Proc2("ignore(long, INT)", r.ignore),
		member.Func2("readsome(CHAR*, long)", r.readSome),
		member.Func0("sync()", r.sync),
	}
	return slices.Concat(all, arrayMethods("get", r.getUntil), arrayMethods("getline", r.getLine))
}

// arrayMethods returns the overloads that read up to a delimiter, and up to a newline.
func arrayMethods(name string, read func(input, guest.Pointer, int64, rune)) []member.Method[input] {
	return []member.Method[input]{
		member.Proc3(name+"(CHAR*, long, CHAR)", func(in input, to guest.Pointer, size int64, delimiter rune) {
			read(in, to, size, in.Char.Truncate(delimiter))
		}),
		member.Proc2(name+"(CHAR*, long)", func(in input, to guest.Pointer, size int64) {
			read(in, to, size, in.newline())
		}),
	}
}
