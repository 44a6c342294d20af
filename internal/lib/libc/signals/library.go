package signals

import "github.com/irrun/irrun/internal/engine/guest"

// Libraries returns the package's functions.
func Libraries() []guest.Library {
	return []guest.Library{
		{Header: "signal.h", Functions: []guest.Function{
			guest.Func2("signal", signal).Also("bsd_signal"),
			guest.Func2("sysv_signal", sysvSignal).Also("__sysv_signal"),
			guest.Func3("sigaction", sigaction),
			guest.Func2("siginterrupt", siginterrupt),
			guest.Func2("sigaltstack", sigaltstack),
			guest.Func1("raise", raise),
			guest.Func2("kill", kill),
			guest.Proc0("abort", abort),
			guest.Proc0("llvm.trap", trap),
			guest.Proc0("llvm.ubsantrap", sanitizerTrap),
			guest.Proc0("llvm.debugtrap", debugTrap),
			guest.Func1("sigemptyset", sigemptyset),
			guest.Func1("sigfillset", sigfillset),
			guest.Func2("sigaddset", sigaddset),
			guest.Func2("sigdelset", sigdelset),
			guest.Func2("sigismember", sigismember),
			guest.Func1("sigpending", sigpending),
			guest.Func3("sigprocmask", sigprocmask),
			guest.Func3("pthread_sigmask", pthreadSigmask),
			guest.Func1("sigsuspend", sigsuspend),
			guest.Func2("sigwait", sigwait),
			guest.Func2("sigwaitinfo", sigwaitinfo),
			guest.Func3("sigtimedwait", sigtimedwait),
			guest.Func0("__libc_current_sigrtmin", func(*guest.Process) int32 { return firstRealTimeSignal }),
			guest.Func0("__libc_current_sigrtmax", func(*guest.Process) int32 { return lastSignal }),
		}},
		{Header: "unistd.h", Functions: []guest.Function{
			guest.Func0("pause", pause),
			guest.Func1("alarm", alarm),
			guest.Func2("ualarm", ualarm),
		}},
		{Header: "sys/time.h", Functions: []guest.Function{
			guest.Func3("setitimer", setitimer),
			guest.Func2("getitimer", getitimer),
		}},
	}
}
