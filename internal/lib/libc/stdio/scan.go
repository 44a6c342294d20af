package stdio

import (
	"slices"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/libc/errno"
	scanning "github.com/irrun/irrun/internal/lib/libc/scanf"
)

// A dialect has scanf's family as its methods, which are wscanf's if it is wide.
type dialect struct{ scanning.Dialect }

func (d dialect) scanf(p *guest.Process, format guest.Pointer, arguments guest.Arguments) int32 {
	return d.fscanf(p, standardFile(p, 0), format, arguments)
}

func (d dialect) fscanf(p *guest.Process, file, format guest.Pointer, arguments guest.Arguments) int32 {
	s := StreamAt(p, file)
	source, wanted := scanning.Source(s), byteOriented
	if d.Wide {
		source, wanted = wideSource{s}, wideOriented
	}
	if !s.orient(wanted) {
		return EOF
	}
	if !s.isReadable() {
		errno.Set(p, errno.EBADF)
		return EOF
	}
	return d.Scan(p, source, format, arguments)
}

var spareSources = guest.NewState[spare[stringSource]](nil)

func (d dialect) sscanf(p *guest.Process, text, format guest.Pointer, arguments guest.Arguments) (assigned int32) {
	spare := spareSources.Of(p)
	source := spare.take()
	*source = stringSource{process: p, at: text, unit: 1}
	if d.Wide {
		source.unit = p.Target.WideCharSize
	}
	p.Scan(text, func(rest []byte) int {
		source.text = rest
		assigned = d.Scan(p, source, format, arguments)
		return min(source.seen, len(rest)) // Peek has read any more itself
	})
	spare.giveBack(source)
	return assigned
}

// A wideSource reads a stream's wide characters.
type wideSource struct{ stream *Stream }

func (w wideSource) Get() int  { return int(w.stream.GetWide()) }
func (w wideSource) Peek() int { return int(w.stream.UngetWide(w.stream.GetWide())) }

// A stringSource is the input of sscanf.
// It does not measure the string first, or a loop of sscanf over a long text would take quadratic time.
type stringSource struct {
	process *guest.Process
	at      guest.Pointer
	text    []byte // to the end of its object
	unit    int    // the size of a character
	next    int    // the offset of the next character
	seen    int    // how many bytes have been looked at
}

func (s *stringSource) Peek() int {
	s.seen = s.next + s.unit
	if s.seen > len(s.text) {
		// This faults, unless the page is protected and the program's SIGSEGV handler opens it.
		s.text = s.process.Read(s.at, uint64(s.seen))
	}
	c := int(s.text[s.next])
	for i := 1; i < s.unit; i++ {
		c |= int(s.text[s.next+i]) << (8 * i)
	}
	if c == 0 {
		return EOF
	}
	return c
}

func (s *stringSource) Get() int {
	c := s.Peek()
	if c != EOF {
		s.next += s.unit
	}
	return c
}

// windowsFscanf and windowsSscanf lie behind every scanf of Windows's headers.
func windowsFscanf(p *guest.Process, _ uint64, file, format, _ guest.Pointer, list guest.VaList) int32 {
	return dialect{}.fscanf(p, file, format, list.Arguments)
}

func windowsSscanf(
	p *guest.Process, _ uint64, text guest.Pointer, _ uint64, format, _ guest.Pointer, list guest.VaList,
) int32 {
	return dialect{}.sscanf(p, text, format, list.Arguments)
}

// dialectFamily lists scanf, fscanf and sscanf, or their wide twins, with a prefix to their names.
func dialectFamily[A variadic](d dialect, prefix string) []guest.Function {
	name := "scanf"
	if d.Wide {
		name = "wscanf"
	}
	return []guest.Function{
		guest.Func2(prefix+name, func(p *guest.Process, format guest.Pointer, arguments A) int32 {
			return d.scanf(p, format, argumentsOf(arguments))
		}),
		guest.Func3(prefix+"f"+name, func(p *guest.Process, file, format guest.Pointer, arguments A) int32 {
			return d.fscanf(p, file, format, argumentsOf(arguments))
		}),
		guest.Func3(prefix+"s"+name, func(p *guest.Process, text, format guest.Pointer, arguments A) int32 {
			return d.sscanf(p, text, format, argumentsOf(arguments))
		}),
	}
}

// scanFamily also has the names to which glibc's headers redirect a call, by the standard in force.
func scanFamily(wide bool) []guest.Function {
	c99 := dialect{scanning.Dialect{Wide: wide}}
	c23 := dialect{scanning.Dialect{Wide: wide, C23: true}}
	plain := slices.Concat(dialectFamily[guest.Rest](c99, ""), dialectFamily[guest.VaList](c99, "v"))
	for i, f := range plain {
		plain[i] = f.Also("__isoc99_" + f.Name)
	}
	return slices.Concat(plain,
		dialectFamily[guest.Rest](c23, "__isoc23_"),
		dialectFamily[guest.VaList](c23, "__isoc23_v"))
}

func scanH() guest.Library {
	return header("stdio.h", scanFamily(false), []guest.Function{
		guest.Func5("__stdio_common_vfscanf", windowsFscanf),
		guest.Func6("__stdio_common_vsscanf", windowsSscanf),
	})
}
