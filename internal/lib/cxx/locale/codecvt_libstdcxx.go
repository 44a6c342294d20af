package locale

import (
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/chartype"
	"github.com/irrun/irrun/internal/lib/cxx/locale/transcode"
)

func gnuCodecvt(char chartype.Type) *standardFacet {
	f := libstdcxx.localCodecvt(char, 24)
	f.fill = keepCLocale
	return f.withByName()
}

func gnuCodecvtH() guest.Library {
	return codecvtH(gnuCodecvt(chartype.Wide),
		scheme{template: "__codecvt_utf8_base", external: transcode.UTF8},
		scheme{template: "__codecvt_utf16_base", external: utf16, followsMark: true},
		scheme{template: "__codecvt_utf8_utf16_base", external: transcode.UTF8, pairs: true},
	)
}
