package boehm

import "github.com/irrun/irrun/internal/engine/guest"

// warn gives the program's callback a format for printf, and its one argument.
func (c *collector) warn(format string, argument uint64) {
	text, made := c.messages[format]
	if !made {
		text = c.NewCString("a warning of the collector", "GC Warning: "+format)
		c.messages[format] = text
	}
	c.Call(warnFunction.function(c.Process), uint64(text), argument)
}

func printWarning(p *guest.Process, format guest.Pointer, argument uint64) {
	const standardError = 2
	p.Call(p.Symbol("dprintf"), standardError, uint64(format), argument)
}

func printAbortMessage(p *guest.Process, message guest.Pointer) {
	if message != 0 {
		printLine(p, string(p.CString(message)))
	}
}

func printLine(p *guest.Process, line string) {
	format, text := p.NewCString("a message of the collector", "%s\n"), p.NewCString("a message of the collector", line)
	defer p.FreeObject(format)
	defer p.FreeObject(text)
	printWarning(p, format, uint64(text))
}

func abortOnOutOfMemory(p *guest.Process) {
	printLine(p, "the collector's heap has no room for an allocation")
	p.Call(abortFunction.function(p), 0)
	p.Call(p.Symbol("exit"), 1)
}

func messageFunctions() []guest.Function {
	return []guest.Function{
		guest.Proc2(defaultWarn, printWarning),
		guest.Proc1(defaultAbort, printAbortMessage),
		guest.Func0(defaultOOM, func(*guest.Process) guest.Pointer { return 0 }),
		guest.Proc0("GC_ignore_warn_proc", doNothing),
		guest.Proc0("GC_set_log_fd", doNothing), // nothing is logged, as in a native run by default
		guest.Proc0("GC_abort_on_oom", abortOnOutOfMemory),
	}
}
