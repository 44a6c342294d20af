package stdio

import "github.com/irrun/irrun/internal/engine/guest"

// standardFile returns the FILE that stdin, stdout or stderr names. The program may have assigned the variable.
func standardFile(p *guest.Process, number int) guest.Pointer {
	r := registries.Of(p)
	if variable := r.variables[number]; !variable.IsNull() {
		return p.LoadPointer(variable)
	}
	return r.standard[number].object
}

func standard(p *guest.Process, number int) *Stream { return StreamAt(p, standardFile(p, number)) }

// Stdin returns the stream that stdin names.
func Stdin(p *guest.Process) *Stream { return standard(p, 0) }

// UnreadInput implements [guest.InputBuffer].
func (r *registry) UnreadInput() int { return len(r.standard[0].Ready()) }

// Stdout returns the stream that stdout names.
func Stdout(p *guest.Process) *Stream { return standard(p, 1) }

// Stderr returns the stream that stderr names.
func Stderr(p *guest.Process) *Stream { return standard(p, 2) }

// WriteError writes a message of the library's own to stderr, whatever its orientation.
func WriteError(p *guest.Process, text string) {
	_, _ = Stderr(p).write([]byte(text)) // there is nowhere to report a failure
}

func standardVariable(name string, number int) *guest.Variable {
	return &guest.Variable{Name: name, Size: guest.PointerSize, Init: func(p *guest.Process, at guest.Pointer) {
		r := registries.Of(p)
		r.variables[number] = at
		p.StorePointer(at, r.standard[number].object)
	}}
}

// windowsStandard is what Windows's stdin, stdout and stderr expand to.
func windowsStandard(p *guest.Process, number uint32) guest.Pointer {
	if number > 2 {
		return guest.Null
	}
	return standardFile(p, int(number))
}

func standardH() guest.Library {
	return guest.Library{
		Header:    "stdio.h",
		Functions: []guest.Function{guest.Func1("__acrt_iob_func", windowsStandard)},
		Variables: []*guest.Variable{
			standardVariable("stdin", 0), standardVariable("__stdinp", 0),
			standardVariable("stdout", 1), standardVariable("__stdoutp", 1),
			standardVariable("stderr", 2), standardVariable("__stderrp", 2),
		},
	}
}
