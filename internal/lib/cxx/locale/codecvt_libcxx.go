package locale

import (
	"strconv"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/chartype"
	"github.com/irrun/irrun/internal/lib/cxx/locale/transcode"
)

func llvmCodecvt(char chartype.Type) *standardFacet {
	if char == chartype.Narrow {
		return libcxx.localCodecvt(char, 16).withByName()
	}
	f := libcxx.localCodecvt(char, 24)
	f.fill = keepCLocale
	// It asks the C library how to end a text, and succeeds in writing nothing.
	own := &f.Virtuals[libcxx.unshiftPlace]
	*own = guest.Func5(own.Name, func(p *guest.Process, this, state, to, toEnd, next guest.Pointer) int32 {
		unshift(p, this, state, to, toEnd, next)
		return int32(transcode.OK)
	})
	f.members = []guest.Function{guest.Proc3("codecvt(char const*, unsigned long)",
		func(p *guest.Process, this, name guest.Pointer, references uint64) {
			f.byName.constructNamed(p, this, string(p.CString(name)), references)
			f.Construct(p, this)
		})}
	return f.withByName().refusingByName()
}

func llvmCodecvtH() guest.Library {
	library := codecvtH(llvmClass(chartype.Wide, codecvtKind),
		scheme{template: "__codecvt_utf8", external: transcode.UTF8},
		scheme{template: "__codecvt_utf16", more: arguments{spelled: ", false", mangled: "Lb0E"}, external: utf16},
		scheme{template: "__codecvt_utf16", more: arguments{spelled: ", true", mangled: "Lb1E"}, external: utf16},
		scheme{template: "__codecvt_utf8_utf16", external: transcode.UTF8, pairs: true},
	)
	for _, u := range []unit{char16, char32} {
		width := strconv.Itoa(8 * u.size)
		of, base := arguments{spelled: width + "ul", mangled: "ILm" + width + "EE"}, libcxx.unicodeCodecvt(u, plainChar)
		base.derive("__narrow_to_utf8", of).define(&library)
		base.derive("__widen_from_utf8", of).define(&library)
	}
	return library
}
