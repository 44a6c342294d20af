package object

import (
	"bytes"
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// This file reads the archives of ar, in the GNU, BSD and thin forms. ar cannot index irrun's objects, so the symbol
// table is skipped.

const (
	archiveMagic = "!<arch>\n"
	thinMagic    = "!<thin>\n"

	memberHeaderSize = 60
	memberNameSize   = 16
	memberSizeAt     = 48
	memberHeaderEnd  = "`\n"
)

// A Member is a file in an archive.
type Member struct {
	Name string
	Data []byte
	// IsElsewhere marks a member of a thin archive. It has no data, and its name is a path from the archive's folder.
	IsElsewhere bool
}

// IsArchive reports whether data begins as an archive does.
func IsArchive(data []byte) bool {
	return bytes.HasPrefix(data, []byte(archiveMagic)) || bytes.HasPrefix(data, []byte(thinMagic))
}

// Members returns the files in an archive.
func Members(archive []byte) ([]Member, error) {
	reader := archiveReader{isThin: bytes.HasPrefix(archive, []byte(thinMagic))}
	for at := len(archiveMagic); at < len(archive); {
		size, err := reader.readMember(archive[at:])
		if err != nil {
			return nil, fmt.Errorf("the archive is damaged at byte %d: %w", at, err)
		}
		at += size + size%2
	}
	return reader.members, nil
}

type archiveReader struct {
	isThin    bool
	longNames string // GNU's table of the names that do not fit in a header
	members   []Member
}

// readMember returns how many bytes the member takes, with its header.
func (r *archiveReader) readMember(rest []byte) (int, error) {
	if len(rest) < memberHeaderSize {
		return 0, errors.New("it is cut short")
	}
	header, rest := string(rest[:memberHeaderSize]), rest[memberHeaderSize:]
	sizeField, hasEnd := strings.CutSuffix(header[memberSizeAt:], memberHeaderEnd)
	size, err := strconv.Atoi(strings.TrimSpace(sizeField))
	if !hasEnd || err != nil || size < 0 {
		return 0, errors.New("no member begins there")
	}
	name := strings.TrimSpace(header[:memberNameSize])
	isTable := name == "/" || name == "//" || name == "/SYM64/"
	if r.isThin && !isTable {
		size = 0
	}
	if size > len(rest) {
		return 0, errors.New("it is cut short")
	}
	if name == "//" {
		r.longNames = string(rest[:size])
	}
	if !isTable {
		err = r.add(name, rest[:size])
	}
	return memberHeaderSize + size, err
}

func (r *archiveReader) add(name string, data []byte) error {
	if digits, isBSD := strings.CutPrefix(name, "#1/"); isBSD { // the name comes first in the data
		length, err := strconv.Atoi(digits)
		if err != nil || length < 0 || length > len(data) {
			return errors.New("a name is longer than its member")
		}
		name, data = strings.TrimRight(string(data[:length]), "\x00"), data[length:]
	} else if digits, isLong := strings.CutPrefix(name, "/"); isLong {
		offset, err := strconv.Atoi(strings.TrimRight(digits, " /"))
		if err != nil || offset < 0 || offset >= len(r.longNames) {
			return errors.New("a name is not in the table of names")
		}
		name, _, _ = strings.Cut(r.longNames[offset:], "\n")
	}
	if !strings.HasPrefix(name, "__.SYMDEF") { // BSD's symbol table
		r.members = append(r.members, Member{Name: strings.TrimSuffix(name, "/"), Data: data, IsElsewhere: r.isThin})
	}
	return nil
}
