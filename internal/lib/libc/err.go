package libc

import (
	"fmt"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/libc/errno"
	"github.com/irrun/irrun/internal/lib/libc/printf"
	"github.com/irrun/irrun/internal/lib/libc/stdio"
)

// variadic lets one body serve a function and its v form.
type variadic interface{ guest.Rest | guest.VaList }

// writeComplaint writes a line to stderr. The format may be null.
func writeComplaint[A variadic](p *guest.Process, before string, format guest.Pointer, arguments A, after string) {
	stdio.WriteError(p, before)
	printf.Print(p, stdio.Stderr(p), optionalString(p, format), guest.Rest(arguments).Arguments)
	stdio.WriteError(p, after+"\n")
}

func warn[A variadic](p *guest.Process, format guest.Pointer, arguments A) {
	warnOf(p, errno.DescribeCurrent(p), format, arguments)
}

func warnc[A variadic](p *guest.Process, number int32, format guest.Pointer, arguments A) {
	cause, _ := errno.Describe(p.Target, number)
	warnOf(p, cause, format, arguments)
}

func warnOf[A variadic](p *guest.Process, cause string, format guest.Pointer, arguments A) {
	if !format.IsNull() {
		cause = ": " + cause
	}
	writeComplaint(p, prefix(p, getprogname(p)), format, arguments, cause)
}

func warnx[A variadic](p *guest.Process, format guest.Pointer, arguments A) {
	writeComplaint(p, prefix(p, getprogname(p)), format, arguments, "")
}

func warnAndExit[A variadic](p *guest.Process, status int32, format guest.Pointer, arguments A) {
	warn(p, format, arguments)
	exit(p, status)
}

func warnxAndExit[A variadic](p *guest.Process, status int32, format guest.Pointer, arguments A) {
	warnx(p, format, arguments)
	exit(p, status)
}

func warncAndExit[A variadic](p *guest.Process, status, number int32, format guest.Pointer, arguments A) {
	warnc(p, number, format, arguments)
	exit(p, status)
}

func errH() guest.Library {
	return guest.Library{Header: "err.h", Functions: []guest.Function{
		guest.Proc2("warn", warn[guest.Rest]),
		guest.Proc2("vwarn", warn[guest.VaList]),
		guest.Proc2("warnx", warnx[guest.Rest]),
		guest.Proc2("vwarnx", warnx[guest.VaList]),
		guest.Proc3("warnc", warnc[guest.Rest]),
		guest.Proc3("vwarnc", warnc[guest.VaList]),
		guest.Proc4("errc", warncAndExit[guest.Rest]),
		guest.Proc4("verrc", warncAndExit[guest.VaList]),
		guest.Proc3("err", warnAndExit[guest.Rest]),
		guest.Proc3("verr", warnAndExit[guest.VaList]),
		guest.Proc3("errx", warnxAndExit[guest.Rest]),
		guest.Proc3("verrx", warnxAndExit[guest.VaList]),
	}}
}

var errorCount = &guest.Variable{Name: "error_message_count", Size: guest.IntSize}

func errorAtLine(
	p *guest.Process, status, number int32, file guest.Pointer, line uint32, format guest.Pointer, arguments guest.Rest,
) {
	_ = stdio.Stdout(p).Flush() // a failure sets the stream's error indicator
	place, cause := " ", ""
	if !file.IsNull() {
		place = fmt.Sprintf("%s:%d: ", p.CString(file), line)
	}
	if number != 0 {
		cause = ": " + errno.FromNumber(p.Target, number).Message()
	}
	writeComplaint(p, invokedAs(p)+":"+place, format, arguments, cause)
	p.StoreUint(p.AddressOf(errorCount), 4, p.LoadUint(p.AddressOf(errorCount), 4)+1)
	if status != 0 {
		exit(p, status)
	}
}

func errorAnywhere(p *guest.Process, status, number int32, format guest.Pointer, arguments guest.Rest) {
	errorAtLine(p, status, number, guest.Null, 0, format, arguments)
}

func errorH() guest.Library {
	return guest.Library{
		Header: "error.h",
		Functions: []guest.Function{
			guest.Proc4("error", errorAnywhere),
			guest.Proc6("error_at_line", errorAtLine),
		},
		Variables: []*guest.Variable{errorCount},
	}
}
