package object

import (
	"archive/zip"
	"bytes"
	"compress/flate"
	"encoding/json"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/irrun/irrun/internal/support/files"
)

// A file is a heading in plain text, and then a zip archive with these members.
const (
	version = 1

	headingFormat = "# irrun %s, format %d\n"
	manifestName  = "manifest.json"
	irFormat      = "%d.ll"
	stringsFormat = "%d.strings"
)

// launcherFormat makes a program a shell script, which never reads as far as the archive. A #! line that named irrun
// could not hold every path, and would break when irrun moves.
const launcherFormat = `irrun=%s
[ -x "$irrun" ] || irrun=irrun
exec "$irrun" exec "$0" "$@"
`

// Encode returns the bytes of a file that is to be stored at a path. A program starts the given irrun,
// or the one on PATH if that is gone. The result is the same on every call.
func (f *File) Encode(path, irrun string) ([]byte, error) {
	if err := f.checkSize(); err != nil {
		return nil, err
	}
	var data bytes.Buffer
	heading := fmt.Sprintf(headingFormat, f.Kind, version)
	if f.Kind == Program {
		heading = "#!/bin/sh\n" + heading + fmt.Sprintf(launcherFormat, quoteForShell(irrun))
	}
	data.WriteString(heading)
	archive := zip.NewWriter(&data)
	archive.SetOffset(int64(data.Len()))
	archive.RegisterCompressor(zip.Deflate, func(out io.Writer) (io.WriteCloser, error) {
		return flate.NewWriter(out, flate.BestSpeed) // a build waits for this, and IR shrinks well even so
	})
	manifest, err := json.Marshal(f.seenFrom(filepath.Dir(files.Destination(path))))
	if err != nil {
		return nil, err
	}
	if err := addMember(archive, manifestName, zip.Deflate, string(manifest)); err != nil {
		return nil, err
	}
	for i, unit := range f.AllUnits() {
		if err := unit.addTo(archive, i); err != nil {
			return nil, err
		}
	}
	err = archive.Close()
	return data.Bytes(), err
}

func quoteForShell(word string) string { return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'" }

// seenFrom returns the file with its libraries' paths relative to a folder.
func (f *File) seenFrom(folder string) File {
	seen := *f
	seen.Libraries = slices.Clone(f.Libraries)
	for i, library := range f.Libraries {
		if relative, err := filepath.Rel(folder, library.Path); err == nil { // on another drive it has no such path
			seen.Libraries[i].Path = filepath.ToSlash(relative)
		}
	}
	return seen
}

func (u *Unit) addTo(archive *zip.Writer, number int) error {
	irName, stringsName := fmt.Sprintf(irFormat, number), fmt.Sprintf(stringsFormat, number)
	if u.stored != nil {
		if err := copyMember(archive, irName, u.stored.ir); err != nil {
			return err
		}
		return copyMember(archive, stringsName, u.stored.strings)
	}
	if err := addMember(archive, irName, zip.Deflate, u.module.Source().Text); err != nil {
		return err
	}
	return addMember(archive, stringsName, zip.Store, stringsIn(u.module))
}

func addMember(archive *zip.Writer, name string, method uint16, text string) error {
	member, err := archive.CreateHeader(&zip.FileHeader{Name: name, Method: method})
	if err != nil {
		return err
	}
	_, err = io.WriteString(member, text)
	return err
}

// copyMember does not unpack the member, so that linking is quick.
func copyMember(archive *zip.Writer, name string, from *zip.File) error {
	renamed := *from
	renamed.Name = name
	return archive.Copy(&renamed)
}
