package linker

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/irrun/irrun/internal/support/files"
	"github.com/irrun/irrun/internal/toolchain"
	"github.com/irrun/irrun/internal/toolchain/object"
)

// An Input is an object, a shared library or an archive.
type Input struct {
	Position
	path      string
	members   []*object.File // just one, unless it is an archive
	isArchive bool
}

// A Position has the flags that apply to an input by its place on the command line.
type Position struct {
	IsWhole bool // every member of an archive is taken
	Group   int  // the archives that share a number, other than 0, are searched in turn until none has more to give
}

// InputOf makes an object of one unit.
func InputOf(unit *object.Unit) Input {
	file := &object.File{Kind: object.Relocatable, Part: object.Part{Units: []*object.Unit{unit}}}
	return Input{path: unit.Name, members: []*object.File{file}}
}

// IsProgram reports whether the input has been linked already.
func (in Input) IsProgram() bool { return !in.isArchive && in.members[0].Kind == object.Program }

// HoldsObjects reports whether a file is an object or a library of irrun cc's, or an archive of such objects.
func HoldsObjects(path string) bool {
	head := files.HeadOf(path)
	if !object.IsArchive(head) {
		return object.KindOf(head) == object.Relocatable || object.KindOf(head) == object.Shared
	}
	data, err := readBounded(path)
	if err != nil {
		return false
	}
	archive, err := Reader{}.readArchive(path, data)
	return err == nil && len(archive.members) > 0
}

// IsNative reports whether a file that is given to the linker is nothing that irrun can link, such as machine code
// or a linker script. It leaves archives to the [Reader], which can name the member.
func IsNative(path string) bool {
	head := files.HeadOf(path)
	isIR := files.KindByName(path).IsInput() || files.KindByContent(path).IsInput()
	return len(head) > 0 && !isIR && object.KindOf(head) == "" && !object.IsArchive(head)
}

// A Reader reads inputs.
type Reader struct {
	// IsConfined keeps an input from naming other files to be read.
	IsConfined bool
}

// Read takes an archive, or a file that irrun cc has made.
func (r Reader) Read(path string, data []byte) (Input, error) {
	if object.IsArchive(data) {
		return r.readArchive(path, data)
	}
	file, err := object.Decode(path, data)
	if err == nil && !r.IsConfined {
		err = refreshLibraries(file)
	}
	return Input{path: path, members: []*object.File{file}}, err
}

func (r Reader) readArchive(path string, data []byte) (Input, error) {
	input := Input{path: path, isArchive: true}
	members, err := object.Members(data)
	if err != nil {
		return input, fmt.Errorf("cannot read %s: %w", path, err)
	}
	for _, member := range members {
		name := fmt.Sprintf("%s(%s)", path, member.Name)
		if member.IsElsewhere {
			if member.Data, err = r.readThinMember(path, member.Name); err != nil {
				return input, fmt.Errorf("cannot read %s: %w", name, err)
			}
		}
		if object.KindOf(member.Data) != object.Relocatable {
			return input, NativeError(name)
		}
		file, err := object.Decode(name, member.Data)
		if err != nil {
			return input, err
		}
		input.members = append(input.members, file)
	}
	return input, nil
}

func (r Reader) readThinMember(archive, member string) ([]byte, error) {
	if r.IsConfined {
		return nil, errors.New("--sandbox does not follow the paths in a thin archive")
	}
	if !filepath.IsAbs(member) {
		member = filepath.Join(filepath.Dir(archive), member)
	}
	return readBounded(member)
}

// NativeError refuses an object or a library that holds no IR.
func NativeError(name string) error {
	return fmt.Errorf("%s was not made by irrun cc, and irrun cannot run machine code\n"+
		"If it is left from a native build, remove it, as by make clean. "+
		"If it is another project's, build that from its source with irrun cc.", name)
}

// refreshLibraries puts each shared library, as it is now, in place of the file's copy of it. A native program too
// sees a library that has been built again. The copy serves if the library is gone, or is no longer irrun's.
func refreshLibraries(file *object.File) error {
	for i := 0; i < len(file.Libraries); i++ { // a library may bring new ones
		path := file.Libraries[i].Path
		if object.KindOf(files.HeadOf(path)) != object.Shared {
			continue
		}
		data, err := readBounded(path)
		if err != nil {
			return fmt.Errorf("cannot read %s: %w", path, err)
		}
		current, err := object.Decode(path, data)
		if err != nil {
			return err
		}
		file.Libraries[i].Part = current.Part
		file.AddLibraries(current.Libraries...)
	}
	return nil
}

func readBounded(path string) ([]byte, error) {
	if info, err := os.Stat(path); err == nil && (!info.Mode().IsRegular() || info.Size() > toolchain.MaxModuleBytes) {
		return nil, fmt.Errorf("it is not an ordinary file of up to %d MiB", toolchain.MaxModuleBytes>>20)
	}
	return os.ReadFile(path)
}

// absolute names a library by its real folder. It keeps the last name, which may be a link to the current version.
func absolute(path string) string {
	folder, name := filepath.Split(path)
	realFolder, err := files.RealPath(folder + ".")
	if err != nil {
		return path
	}
	return filepath.Join(realFolder, name)
}
