package libc

import (
	"bytes"

	"github.com/irrun/irrun/internal/engine/guest"
)

// A Program is the code that [Run] starts and stops.
type Program struct {
	Relocate     func()          // does the dynamic linker's part, which runs code of the program's
	Constructors []guest.Pointer // in the order to run them
	Destructors  []guest.Pointer // in the reverse of that order
	Args         []string        // with the program's name first
}

// Start does what C's start-up code does before main, and returns main's arguments.
func Start(p *guest.Process, program Program) (argc, argv, envp guest.Word) {
	p.InitializeVariables()
	setProgramName(p, program.Args[0])
	for _, destructor := range program.Destructors {
		atexit(p, destructor)
	}
	args := newStrings(p, "argv", "a command-line argument", program.Args)
	argc, argv, envp = guest.Number(uint64(len(program.Args))), args.Word(), environment(p).Word()
	program.Relocate()
	for _, constructor := range program.Constructors {
		p.Call(constructor, argc, argv, envp)
	}
	return argc, argv, envp
}

// Run is Start, then main, then exit. It never returns.
func Run(p *guest.Process, program Program, main func(argc, argv, envp guest.Word) int32) {
	exit(p, main(Start(p, program)))
}

// The program's name as it was started, and without its directories. Messages begin with one of them.
var (
	invocationName      = &guest.Variable{Name: "program_invocation_name", Size: guest.PointerSize}
	invocationShortName = &guest.Variable{Name: "program_invocation_short_name", Size: guest.PointerSize}
)

func setProgramName(p *guest.Process, name string) {
	text := p.NewCString("the program's name", name)
	p.StorePointer(p.AddressOf(invocationName), text)
	setprogname(p, text)
}

func setprogname(p *guest.Process, path guest.Pointer) {
	p.StorePointer(p.AddressOf(invocationShortName), path.Plus(bytes.LastIndexByte(p.CString(path), '/')+1))
}

func getprogname(p *guest.Process) guest.Pointer {
	return p.LoadPointer(p.AddressOf(invocationShortName))
}

// invokedAs returns the program's name with its directories.
func invokedAs(p *guest.Process) string {
	return string(optionalString(p, p.LoadPointer(p.AddressOf(invocationName))))
}
