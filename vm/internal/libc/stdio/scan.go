package stdio

import (
	"github.com/irrun/irrun/vm/internal/guest"
	scanning "github.com/irrun/irrun/vm/internal/libc/scanf"
)

func scanf[A variadic](p *guest.Process, format guest.Pointer, arguments A) int32 {
	return scanning.Scan(p, Stdin(p), p.CString(format), argumentsOf(arguments))
}

func fscanf[A variadic](p *guest.Process, file, format guest.Pointer, arguments A) int32 {
	return scanning.Scan(p, StreamAt(p, file), p.CString(format), argumentsOf(arguments))
}

// A stringSource is not measured first, or a loop of sscanf over a long text would take quadratic time.
type stringSource struct {
	process *guest.Process
	at      guest.Pointer
	rest    []byte
}

func (s *stringSource) Peek() int {
	if len(s.rest) == 0 {
		s.process.Overrun(s.at)
	}
	if s.rest[0] == 0 {
		return EOF
	}
	return int(s.rest[0])
}

func (s *stringSource) Get() int {
	c := s.Peek()
	if c != EOF {
		s.rest = s.rest[1:]
	}
	return c
}

func sscanf[A variadic](p *guest.Process, text, format guest.Pointer, arguments A) int32 {
	return scanning.Scan(p, &stringSource{p, text, p.Rest(text)}, p.CString(format), argumentsOf(arguments))
}

// windowsFscanf and windowsSscanf lie behind every scanf of Windows's headers.
func windowsFscanf(p *guest.Process, _ uint64, file, format, _ guest.Pointer, arguments guest.VaList) int32 {
	return fscanf(p, file, format, arguments)
}

func windowsSscanf(p *guest.Process, _ uint64, text guest.Pointer, _ uint64, format, _ guest.Pointer, arguments guest.VaList) int32 {
	return sscanf(p, text, format, arguments)
}

// byStandard adds the names to which glibc's headers redirect a scanf.
func byStandard(f guest.Function) guest.Function {
	return f.Also("__isoc99_"+f.Name, "__isoc23_"+f.Name)
}

func scanFamily[A variadic](v string) []guest.Function {
	return []guest.Function{
		byStandard(guest.Func2(v+"scanf", scanf[A])),
		byStandard(guest.Func3(v+"fscanf", fscanf[A])),
		byStandard(guest.Func3(v+"sscanf", sscanf[A])),
	}
}

func scanH() guest.Library {
	return header("stdio.h", scanFamily[guest.Rest](""), scanFamily[guest.VaList]("v"), []guest.Function{
		guest.Func5("__stdio_common_vfscanf", windowsFscanf),
		guest.Func6("__stdio_common_vsscanf", windowsSscanf),
	})
}
