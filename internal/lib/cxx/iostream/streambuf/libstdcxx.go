package streambuf

import (
	"slices"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/chartype"
	"github.com/irrun/irrun/internal/lib/cxx/iostream/member"
)

var libstdcxxNames = member.NamesIn(abi.Libstdcxx)

var (
	stringKind  = &kind{class: stringClass{}, name: stringName, isString: true}
	fileKind    = &kind{class: fileClass{}, name: fileName}
	consoleKind = &kind{class: consoleClass{}, name: consoleName}
)

func libstdcxxHeaders() (all []guest.Library) {
	for _, ch := range chartype.All {
		base := streambufH(libstdcxxNames, ch)
		base.Functions = append(base.Functions, libstdcxxFunctions(ch)...)
		all = append(all, base, stringbufH(ch), filebufH(ch), consoleH(ch))
	}
	return append(all, basicFileH())
}

func copyAndTell(from Buffer, to, endedAt guest.Pointer) int64 {
	count, ended := from.CopyTo(from.sibling(to))
	from.Sibling(endedAt).SetBool(0, ended)
	return count
}

// incrementIterator advances an istreambuf_iterator, which is a buffer and the character that it has seen there.
func incrementIterator(iterator member.Object) {
	const seenField = 8
	Of(iterator.Sibling(iterator.Pointer(0))).Get()
	iterator.SetInt(seenField, EOF)
}

func libstdcxxFunctions(ch chartype.Type) []guest.Function {
	return slices.Concat(
		member.Bind(ch, "std::", Of,
			member.Func2("__copy_streambufs_eof<CHAR>(std::streambuf*, std::streambuf*, bool&)", copyAndTell),
			member.Func1("__copy_streambufs<CHAR>(std::streambuf*, std::streambuf*)",
				func(from Buffer, to guest.Pointer) int64 {
					count, _ := from.CopyTo(from.sibling(to))
					return count
				})),
		member.Bind(ch, baseName+"::", Of,
			member.Proc1("__safe_gbump(long)", func(b Buffer, count int64) { b.bump(getArea, count) }),
			member.Proc1("__safe_pbump(long)", func(b Buffer, count int64) { b.bump(putArea, count) }),
			member.Func0("stossc()", Buffer.Get)),
		member.Bind(ch, "std::istreambuf_iterator<CHAR>::", member.Raw,
			member.Proc0("operator++()", incrementIterator)))
}
