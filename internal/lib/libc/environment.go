package libc

import (
	"bytes"
	"iter"
	"strings"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/libc/errno"
	"github.com/irrun/irrun/internal/lib/libc/failures"
)

// The program may walk environ, and point it elsewhere, so that array is the only record of the environment.
// Like every object of the library's it is a root, which keeps alive what putenv was given.
var environ = &guest.Variable{
	Name: "environ", Size: guest.PointerSize, Init: initEnviron,
	RaceHint: "setenv may move the environment while another thread reads it; set variables before starting threads",
}

func initEnviron(p *guest.Process, at guest.Pointer) {
	p.StorePointer(at, newStrings(p, "environ", entryLabel, p.Host.Environ()))
}

const entryLabel = "an environment variable"

// grownEnviron is the array that the library made when it last added a variable. It frees that when it adds the next.
var grownEnviron = guest.NewState[guest.Pointer](nil)

func environAddress(p *guest.Process) guest.Pointer { return p.AddressOf(environ) }

// environment returns the current value of environ.
func environment(p *guest.Process) guest.Pointer { return p.LoadPointer(environAddress(p)) }

func environmentEntries(p *guest.Process) iter.Seq2[int, guest.Pointer] {
	return func(yield func(int, guest.Pointer) bool) {
		for i, array := 0, environment(p); !array.IsNull(); i++ {
			p.Poll() // at each entry, since the array and its names may be the program's, and of any length
			entry := p.LoadPointer(pointerSlot(p, array, i))
			if entry.IsNull() || !yield(i, entry) {
				return
			}
		}
	}
}

// defines reports whether an entry of the environment begins with "name=".
func defines(p *guest.Process, entry guest.Pointer, name string) bool {
	head := p.CStringN(entry, uint64(len(name))+1)
	return byteAt(head, len(name)) == '=' && string(head[:len(name)]) == name
}

// lookUpVariable returns the value of an environment variable, or null.
func lookUpVariable(p *guest.Process, name string) guest.Pointer {
	for _, entry := range environmentEntries(p) {
		if name != "" && defines(p, entry, name) {
			return entry.Plus(len(name) + 1)
		}
	}
	return guest.Null
}

// longestSetting is as much as the library reads of the name of a locale or a time zone.
const longestSetting = 4096

// setting returns the value of an environment variable that the library itself heeds.
func setting(p *guest.Process, name string) (value string, isSet bool) {
	if at := lookUpVariable(p, name); !at.IsNull() {
		return string(p.CStringN(at, longestSetting)), true
	}
	return "", false
}

func getenv(p *guest.Process, name guest.Pointer) guest.Pointer {
	return failures.LookingUp(p, lookUpVariable(p, string(p.CString(name))), name)
}

func defineVariable(p *guest.Process, name string, definition guest.Pointer) {
	array, count := environment(p), 0
	for i, entry := range environmentEntries(p) {
		if defines(p, entry, name) {
			p.StorePointer(pointerSlot(p, array, i), definition)
			return
		}
		count++
	}
	longer := p.NewObject("environ", uint64((count+2)*p.Target.PointerSize))
	p.Move(longer, array, uint64(count*p.Target.PointerSize))
	p.StorePointer(pointerSlot(p, longer, count), definition)
	p.StorePointer(environAddress(p), longer)
	grown := grownEnviron.Of(p)
	if !array.IsNull() && p.Identify(array) == grown.Identity() {
		p.FreeObject(array)
	}
	*grown = longer
}

func variableName(p *guest.Process, at guest.Pointer) (name string, valid bool) {
	name = string(optionalString(p, at))
	return name, name != "" && !strings.Contains(name, "=")
}

// setenv frees no string, as glibc frees none: programs keep what getenv gave them.
func setenv(p *guest.Process, nameAt, value guest.Pointer, overwrite int32) int32 {
	name, valid := variableName(p, nameAt)
	if !valid {
		return errno.Fail(p, errno.EINVAL)
	}
	if overwrite != 0 || lookUpVariable(p, name).IsNull() {
		defineVariable(p, name, sharedText(p, entryLabel, name+"="+string(p.CString(value))))
	}
	return 0
}

func putenv(p *guest.Process, definition guest.Pointer) int32 {
	name, _, hasValue := bytes.Cut(p.CString(definition), []byte("="))
	if !hasValue {
		return unsetenv(p, definition)
	}
	defineVariable(p, string(name), definition)
	return 0
}

func unsetenv(p *guest.Process, nameAt guest.Pointer) int32 {
	name, valid := variableName(p, nameAt)
	if !valid {
		return errno.Fail(p, errno.EINVAL)
	}
	if lookUpVariable(p, name).IsNull() {
		return 0 // without a write, since the array may be a constant
	}
	next := environment(p)
	for _, entry := range environmentEntries(p) {
		if !defines(p, entry, name) {
			p.StorePointer(next, entry)
			next = pointerSlot(p, next, 1)
		}
	}
	p.StorePointer(next, guest.Null)
	return 0
}

func clearenv(p *guest.Process) int32 {
	p.StorePointer(environAddress(p), guest.Null)
	return 0
}

// system has no command processor: it says so if asked, and fails for any command.
func system(p *guest.Process, command guest.Pointer) int32 {
	if command.IsNull() {
		return 0
	}
	p.CString(command)
	return errno.Fail(p, errno.ENOSYS)
}

func environmentH() guest.Library {
	return guest.Library{
		Header: "stdlib.h",
		Functions: []guest.Function{
			guest.Func1("getenv", getenv).Also("secure_getenv"),
			guest.Func3("setenv", setenv),
			guest.Func1("putenv", putenv).Also("_putenv"),
			guest.Func1("unsetenv", unsetenv),
			guest.Func0("clearenv", clearenv),
			guest.Func1("system", system),
			guest.Func0("_NSGetEnviron", environAddress),
		},
		Variables: []*guest.Variable{environ},
	}
}
