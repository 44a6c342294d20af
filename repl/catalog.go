package repl

import "github.com/irrun/irrun/internal/debug"

type command struct {
	name    string
	short   []string // other names, of which :help shows the first
	usage   string   // of its argument; empty if it takes none
	repeats bool     // an empty line does it again
	summary string
	run     func(s *session, argument string) error
}

type commandGroup struct {
	title    string
	commands []command
}

// commandGroups returns all commands, in the order of :help. A variable could not hold them, as :help refers to it.
func commandGroups() []commandGroup {
	return []commandGroup{
		{title: "Looking", commands: lookingCommands()},
		{title: "Running", commands: runningCommands()},
		{title: "Stopping", commands: stoppingCommands()},
		{title: "Frames", commands: frameCommands()},
		{title: "Threads", commands: threadCommands()},
		{title: "The session", commands: sessionCommands()},
	}
}

func lookingCommands() []command {
	return []command{
		{
			name: "print", short: []string{"p"}, usage: "EXPR",
			summary: "a variable, %value, @global or block #N, with . -> [] * & (T *)",
			run:     examining((*examiner).print),
		},
		{
			name: "raw", usage: "EXPR",
			summary: "likewise, with the fields that a library keeps in a container",
			run:     examining((*examiner).printRaw),
		},
		{
			name:    "locals",
			summary: "all that has a name in the selected frame",
			run:     examining((*examiner).showLocals),
		},
		{
			name: "x", usage: "EXPR [COUNT]",
			summary: "the bytes of an object, or those that a pointer points at",
			run:     examining((*examiner).showBytes),
		},
		{
			name: "stack", usage: "[N]",
			summary: "the frames and their allocas",
			run:     examining((*examiner).showStack),
		},
		{
			name: "heap", usage: "[N]",
			summary: "the blocks, and a map of used and free space",
			run:     examining((*examiner).showHeap),
		},
		{
			name: "why", usage: "EXPR",
			summary: "the path from a root that keeps a block alive",
			run:     examining((*examiner).why),
		},
		{
			name:    "leaks",
			summary: "the blocks that would be leaks if the program ended now",
			run:     examining((*examiner).leaks),
		},
		{
			name:    "gc",
			summary: "collect garbage, and say what was marked and swept",
			run:     examining((*examiner).collect),
		},
		{
			name:    "stats",
			summary: "figures for the run so far",
			run:     examining((*examiner).showStats),
		},
		{
			name: "list", short: []string{"l"}, usage: "[WHERE|ir|@NAME]", repeats: true,
			summary: "source or IR",
			run:     (*session).list,
		},
		{
			name: "bytecode", usage: "[FUNCTION]",
			summary: "what a function compiles to",
			run:     (*session).bytecode,
		},
	}
}

func runningCommands() []command {
	return []command{
		{
			name: "load", usage: "[FILE...]",
			summary: "load a program, or the same one again",
			run:     (*session).load,
		},
		{
			name: "run", short: []string{"r"}, usage: "[ARG...]",
			summary: "run main in fresh memory",
			run:     (*session).runMain,
		},
		{
			name: "start", usage: "[ARG...]",
			summary: "likewise, and stop at its first line",
			run:     (*session).start,
		},
		{
			name: "continue", short: []string{"c"}, repeats: true,
			summary: "run to the next stop",
			run:     moving(inAnyThread((*debug.Debugger).Continue)),
		},
		{
			name: "step", short: []string{"s"}, usage: "[N]", repeats: true,
			summary: "run to the next line, into calls",
			run:     moving(repeated((*debug.Debugger).Step)),
		},
		{
			name: "next", short: []string{"n"}, usage: "[N]", repeats: true,
			summary: "run to the next line, over calls",
			run:     moving(repeated((*debug.Debugger).Next)),
		},
		{
			name: "stepi", short: []string{"si"}, usage: "[N]", repeats: true,
			summary: "run one IR instruction",
			run:     movingInIR(repeated((*debug.Debugger).StepInstruction)),
		},
		{
			name: "finish", short: []string{"fin"}, repeats: true,
			summary: "run until the selected frame returns",
			run:     (*session).finish,
		},
		{
			name: "back", short: []string{"rs", "reverse-step"}, usage: "[N]", repeats: true,
			summary: "go back a line",
			run:     moving(backwards((*debug.Debugger).Back)),
		},
		{
			name: "backi", short: []string{"rsi", "reverse-stepi"}, usage: "[N]", repeats: true,
			summary: "go back one IR instruction",
			run:     movingInIR(backwards((*debug.Debugger).BackInstructions)),
		},
		{
			name: "reverse-continue", short: []string{"rc"}, repeats: true,
			summary: "go back to the last stop",
			run:     moving(inAnyThread((*debug.Debugger).ReverseContinue)),
		},
	}
}

func stoppingCommands() []command {
	return []command{
		{
			name: "break", short: []string{"b"}, usage: "[WHERE|#N]",
			summary: "stop at FUNCTION, [FILE:]LINE, ir:LINE or allocation #N; alone, list",
			run:     (*session).setBreakpoint,
		},
		{
			name: "delete", short: []string{"d"}, usage: "[N...]",
			summary: "remove breakpoints and watches, or all",
			run:     (*session).deletePoints,
		},
		{
			name: "watch", short: []string{"w"}, usage: "EXPR",
			summary: "stop when an object or a field is written, or dies",
			run:     examining((*examiner).setWatch),
		},
	}
}

func frameCommands() []command {
	return []command{
		{
			name: "backtrace", short: []string{"bt", "where"}, usage: "[N]",
			summary: "the calls in progress",
			run:     (*session).backtrace,
		},
		{
			name: "up", short: []string{"u"}, usage: "[N]", repeats: true,
			summary: "select the caller",
			run:     (*session).up,
		},
		{
			name: "down", usage: "[N]", repeats: true,
			summary: "select the callee",
			run:     (*session).down,
		},
		{
			name: "frame", short: []string{"f"}, usage: "[N]",
			summary: "select a frame, or show which is",
			run:     (*session).goToFrame,
		},
	}
}

func threadCommands() []command {
	return []command{
		{
			name: "threads", usage: "[N]",
			summary: "where each stands, what it waits for and what it holds",
			run:     (*session).listThreads,
		},
		{
			name: "thread", short: []string{"t"}, usage: "[N]",
			summary: "select the thread to look at and to step, or show which is",
			run:     (*session).selectThread,
		},
		{
			name: "ucontext", usage: "N",
			summary: "select a suspended context to look at",
			run:     (*session).selectContext,
		},
		{
			name: "seed", usage: "[N]",
			summary: "choose the schedule of the next run, or show it",
			run:     (*session).setSeed,
		},
	}
}

func sessionCommands() []command {
	return []command{
		{
			name: "save", usage: "FILE",
			summary: "write what was typed as a module",
			run:     (*session).save,
		},
		{
			name: "reset", usage: "[freelist|arena|gc]",
			summary: "empty memory, and keep the definitions",
			run:     (*session).reset,
		},
		{
			name: "help", short: []string{"h", "?"}, usage: "[COMMAND]",
			summary: "this list",
			run:     (*session).help,
		},
		{
			name: "quit", short: []string{"q", "exit"},
			summary: "leave; so does Ctrl-D",
			run:     (*session).quit,
		},
	}
}
