package libc

import (
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/libc/signals"
)

type exitHandler struct {
	function, argument guest.Pointer
	wantsStatus        bool
}

// A handlerStack runs its newest handler first, even one that a running handler has just added.
type handlerStack []exitHandler

// maxExitHandlers keeps a program that registers them for ever from exhausting the host.
const maxExitHandlers = 1 << 20

func (s *handlerStack) push(handler exitHandler) int32 {
	if len(*s) == maxExitHandlers {
		return -1
	}
	*s = append(*s, handler)
	return 0
}

func (s *handlerStack) run(p *guest.Process, status int32) {
	for len(*s) > 0 {
		handler := (*s)[len(*s)-1]
		*s = (*s)[:len(*s)-1]
		if handler.wantsStatus {
			p.Call(handler.function, guest.Number(uint64(status)), handler.argument.Word())
		} else {
			p.Call(handler.function, handler.argument.Word())
		}
	}
}

type exitState struct {
	normal, quick handlerStack
	registered    guest.Clock // a handler comes after whatever was done before it was registered
}

var exitHandlers = guest.NewState[exitState](nil)

func (s *exitState) HeldPointers(visit func(guest.Pointer)) {
	s.normal.HeldPointers(visit)
}

func (s *handlerStack) HeldPointers(visit func(guest.Pointer)) {
	for _, handler := range *s {
		visit(handler.argument)
	}
}

// threadDestructors are those of thread_local objects.
var threadDestructors = guest.NewThreadState[handlerStack](nil)

func destroyThreadLocals(p *guest.Process) { threadDestructors.Of(p).run(p, 0) }

func atexit(p *guest.Process, function guest.Pointer) int32 {
	return cxaAtexit(p, function, guest.Null)
}

func cxaAtexit(p *guest.Process, function, argument guest.Pointer) int32 {
	p.Release(&exitHandlers.Of(p).registered)
	return exitHandlers.Of(p).normal.push(exitHandler{function: function, argument: argument})
}

func cxaThreadAtexit(p *guest.Process, function, argument guest.Pointer) int32 {
	return threadDestructors.Of(p).push(exitHandler{function: function, argument: argument})
}

func onExit(p *guest.Process, function guest.Pointer, argument guest.Carried) int32 {
	handler := exitHandler{function: function, argument: argument.Pointer(), wantsStatus: true}
	p.Release(&exitHandlers.Of(p).registered)
	return exitHandlers.Of(p).normal.push(handler)
}

func atQuickExit(p *guest.Process, function guest.Pointer) int32 {
	p.Release(&exitHandlers.Of(p).registered)
	return exitHandlers.Of(p).quick.push(exitHandler{function: function})
}

func exit(p *guest.Process, status int32) {
	signals.CancellationOf(p).IsDisabled = true
	destroyThreadLocals(p)
	p.Acquire(&exitHandlers.Of(p).registered)
	exitHandlers.Of(p).normal.run(p, status)
	p.Threads.LookForCycle() // a deadlock is one even if the program ends without those threads
	p.Exit(int(status))
}

func quickExit(p *guest.Process, status int32) {
	p.Acquire(&exitHandlers.Of(p).registered)
	exitHandlers.Of(p).quick.run(p, status)
	exitAtOnce(p, status)
}

func exitAtOnce(p *guest.Process, status int32) { p.ExitAbruptly(int(status)) }

func exitH() guest.Library {
	return guest.Library{
		Header: "stdlib.h",
		Functions: []guest.Function{
			guest.Proc1("exit", exit),
			guest.Proc1("quick_exit", quickExit),
			guest.Proc1("_Exit", exitAtOnce).Also("_exit"),
			guest.Func1("atexit", atexit),
			guest.Func1("at_quick_exit", atQuickExit),
			guest.Func2("on_exit", onExit),
			guest.Func2("__cxa_atexit", cxaAtexit),
			guest.Func2("__cxa_thread_atexit", cxaThreadAtexit).Also("__cxa_thread_atexit_impl", "_tlv_atexit"),
			guest.Proc0("__call_tls_dtors", destroyThreadLocals),
		},
		Variables: []*guest.Variable{{Name: "__dso_handle", Size: guest.PointerSize}},
	}
}
