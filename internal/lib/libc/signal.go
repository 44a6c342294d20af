package libc

import (
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/libc/signals"
	"github.com/irrun/irrun/internal/lib/libc/stdio"
)

// This is the part of signal.h that makes text. Package signals has the rest.

// AbortWith prints a message of the library's and aborts. The reason is for irrun's own report.
func AbortWith(p *guest.Process, message, reason string) {
	stdio.WriteError(p, message)
	signals.Abort(p, reason)
}

var unknownSignal = threadBuffer("the result of strsignal", 32)

func strsignal(p *guest.Process, number int32) guest.Pointer {
	description := signals.Description(p, number)
	if !signals.Exists(p, number) {
		return storeText(p, p.AddressOf(unknownSignal), description)
	}
	return sharedText(p, "the result of strsignal", description)
}

func psignal(p *guest.Process, number int32, label guest.Pointer) {
	stdio.WriteError(p, prefix(p, label)+signals.Description(p, number)+"\n")
}

func signalH() guest.Library {
	return guest.Library{Header: "signal.h", Functions: []guest.Function{
		guest.Func1("strsignal", strsignal),
		guest.Proc2("psignal", psignal),
	}}
}
