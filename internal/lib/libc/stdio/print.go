package stdio

import (
	"io"
	"math"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/libc/descriptor"
	formatting "github.com/irrun/irrun/internal/lib/libc/printf"
	"github.com/irrun/irrun/internal/lib/libc/transfer"
)

// variadic lets one body serve a function and its v form.
type variadic interface{ guest.Rest | guest.VaList }

func argumentsOf[A variadic](arguments A) guest.Arguments { return guest.Rest(arguments).Arguments }

// mayPrint checks a stream ahead of printf, which must fail on a bad one even if the format prints nothing.
func (s *Stream) mayPrint(wanted orientation) bool {
	return s.orient(wanted) && s.checkWritable() == nil
}

func (s *Stream) print(format guest.Pointer, arguments guest.Arguments) int32 {
	if !s.mayPrint(byteOriented) {
		return -1
	}
	return formatting.Print(s.process, s, s.process.CString(format), arguments)
}

func printf[A variadic](p *guest.Process, format guest.Pointer, arguments A) int32 {
	return Stdout(p).print(format, argumentsOf(arguments))
}

func fprintf[A variadic](p *guest.Process, file, format guest.Pointer, arguments A) int32 {
	return StreamAt(p, file).print(format, argumentsOf(arguments))
}

// A descriptorWriter sets errno, which printf leaves to its writer.
type descriptorWriter struct {
	process *guest.Process
	number  int32
}

func (w descriptorWriter) Write(data []byte) (int, error) {
	count, err := deviceOn(w.process, w.number).Write(data)
	if err != nil {
		descriptor.Fail(w.process, err)
	}
	return count, err
}

func dprintf[A variadic](p *guest.Process, number int32, format guest.Pointer, arguments A) int32 {
	if _, err := descriptor.Of(p).File(number); err != nil {
		return descriptor.Status(p, err)
	}
	return formatting.Print(p, descriptorWriter{process: p, number: number}, p.CString(format), argumentsOf(arguments))
}

// A boundedWriter drops what passes its limit.
type boundedWriter struct {
	transfer.Buffer
	limit uint64
}

func (w *boundedWriter) Write(data []byte) (int, error) {
	w.Append(data[:min(uint64(len(data)), w.limit-w.Size)])
	return len(data), nil
}

var spareWriters = guest.NewState[spare[boundedWriter]](nil)

// printBounded stores as much of a text as fits in so many bytes with a NUL.
func printBounded(p *guest.Process, to guest.Pointer, size uint64, format func(io.Writer) int32) int32 {
	spare := spareWriters.Of(p)
	writer := spare.take()
	*writer = boundedWriter{Buffer: transfer.Buffer{Process: p, At: to}, limit: max(size, 1) - 1}
	count := format(writer)
	if size > 0 {
		writer.Finish(1)
	}
	spare.giveBack(writer)
	return count
}

func snprintf[A variadic](p *guest.Process, to guest.Pointer, size uint64, format guest.Pointer, arguments A) int32 {
	return printBounded(p, to, size, func(w io.Writer) int32 {
		return formatting.Print(p, w, p.CString(format), argumentsOf(arguments))
	})
}

func sprintf[A variadic](p *guest.Process, to, format guest.Pointer, arguments A) int32 {
	return snprintf(p, to, math.MaxUint64, format, arguments)
}

func asprintf[A variadic](p *guest.Process, result, format guest.Pointer, arguments A) int32 {
	block := transfer.Block{Process: p}
	count := formatting.Print(p, &block, p.CString(format), argumentsOf(arguments))
	if err := block.Extend(0); err != nil || count < 0 { // empty text needs a block too
		p.Free(block.At)
		return -1
	}
	block.Trim()
	p.StorePointer(result, block.At)
	return count
}

// windowsFprintf and windowsSprintf lie behind every printf of Windows's headers.
func windowsFprintf(p *guest.Process, _ uint64, file, format, _ guest.Pointer, arguments guest.VaList) int32 {
	return fprintf(p, file, format, arguments)
}

func windowsSprintf(
	p *guest.Process, options uint64, to guest.Pointer, size uint64, format, _ guest.Pointer, arguments guest.VaList,
) int32 {
	const standardSnprintf = 2 // without it, text that is cut short is a failure
	count := snprintf(p, to, size, format, arguments)
	if options&standardSnprintf == 0 && !to.IsNull() && uint64(count) >= size {
		return -1
	}
	return count
}

// printFamily lists the functions that take ... or those that take a va_list, whose prefix is "v".
func printFamily[A variadic](prefix string) []guest.Function {
	return []guest.Function{
		guest.Func2(prefix+"printf", printf[A]),
		guest.Func3(prefix+"fprintf", fprintf[A]),
		guest.Func3(prefix+"dprintf", dprintf[A]),
		guest.Func3(prefix+"sprintf", sprintf[A]),
		guest.Func4(prefix+"snprintf", snprintf[A]),
		guest.Func3(prefix+"asprintf", asprintf[A]),
	}
}

func printH() guest.Library {
	return header("stdio.h", printFamily[guest.Rest](""), printFamily[guest.VaList]("v"), []guest.Function{
		guest.Func5("__stdio_common_vfprintf", windowsFprintf),
		guest.Func6("__stdio_common_vsprintf", windowsSprintf),
	})
}
