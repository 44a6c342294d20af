package boehm

import "github.com/irrun/irrun/internal/engine/guest"

// warn gives the program's callback a format for printf, and its one argument.
func (c *collector) warn(format string, argument guest.Word) {
	text, made := c.messages[format]
	if !made {
		text = c.NewCString("a warning of the collector", "GC Warning: "+format)
		c.messages[format] = text
	}
	c.Call(warnFunction.function(c.Process), text.Word(), argument)
}

// printWarning takes its GC_word as a pointer, since the format may say that it is one.
func printWarning(p *guest.Process, format, argument guest.Pointer) {
	const standardError = 2
	p.Call(p.Symbol("dprintf"), guest.Number(standardError), format.Word(), argument.Word())
}

func printAbortMessage(p *guest.Process, message guest.Pointer) {
	if !message.IsNull() {
		printLine(p, string(p.CString(message)))
	}
}

func printLine(p *guest.Process, line string) {
	format, text := p.NewCString("a message of the collector", "%s\n"), p.NewCString("a message of the collector", line)
	defer p.FreeObject(format)
	defer p.FreeObject(text)
	printWarning(p, format, text)
}

func abortOnOutOfMemory(p *guest.Process) {
	printLine(p, "the collector's heap has no room for an allocation")
	p.Call(abortFunction.function(p), guest.Null.Word())
	p.Call(p.Symbol("exit"), guest.Number(1))
}

func messageFunctions() []guest.Function {
	return []guest.Function{
		guest.Proc2(defaultWarn, printWarning),
		guest.Proc1(defaultAbort, printAbortMessage),
		guest.Func0(defaultOOM, func(*guest.Process) guest.Pointer { return guest.Null }),
		guest.Proc0("GC_ignore_warn_proc", doNothing),
		guest.Proc0("GC_set_log_fd", doNothing), // nothing is logged, as in a native run by default
		guest.Proc0("GC_abort_on_oom", abortOnOutOfMemory),
	}
}
