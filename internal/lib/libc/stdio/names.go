package stdio

import (
	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/libc/descriptor"
)

func remove(p *guest.Process, pathAt guest.Pointer) int32 {
	path := descriptor.Path(p, pathAt)
	if info, err := p.Host.Stat(path, false); err == nil && info.Mode.IsDir() {
		return descriptor.Status(p, p.Host.RemoveDirectory(path))
	}
	return descriptor.Status(p, p.Host.Unlink(path))
}

func rename(p *guest.Process, from, to guest.Pointer) int32 {
	return descriptor.Status(p, p.Host.Rename(descriptor.Path(p, from), descriptor.Path(p, to)))
}

const temporaryName = "/tmp/fileXXXXXX"

var temporaryNameBuffer = &guest.Variable{
	Name: "the result of tmpnam", Size: func(*abi.Target) int { return len(temporaryName) + 1 },
	RaceHint: "all threads share the one result of tmpnam; give it a buffer of your own",
}

func tmpnam(p *guest.Process, to guest.Pointer) guest.Pointer {
	if to.IsNull() {
		to = p.AddressOf(temporaryNameBuffer)
	}
	name := []byte(temporaryName)
	for {
		descriptor.Scramble(p, name[len(name)-len("XXXXXX"):])
		if _, err := p.Host.Stat(string(name), false); err != nil { // no file has the name
			p.StoreCString(to, name)
			return to
		}
	}
}

func tmpnamR(p *guest.Process, to guest.Pointer) guest.Pointer {
	if to.IsNull() {
		return guest.Null
	}
	return tmpnam(p, to)
}

func namesH() guest.Library {
	return header("stdio.h", []guest.Function{
		guest.Func1("remove", remove),
		guest.Func2("rename", rename),
		guest.Func1("tmpnam", tmpnam),
		guest.Func1("tmpnam_r", tmpnamR),
	})
}
