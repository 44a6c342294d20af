package object

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"sync"

	"github.com/irrun/irrun/internal/support/files"
	"github.com/irrun/irrun/internal/toolchain"
)

// maxUnpackedBytes bounds all the IR of one file, since a small archive can unpack to any size.
const maxUnpackedBytes = 4 * toolchain.MaxModuleBytes

var headingPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:#!/bin/sh\r?\n)?# irrun (\w+), format (\d+)\r?\n`)
})

// KindOf returns the kind of the file that begins with some bytes, or "" if irrun cc did not make it.
func KindOf(data []byte) Kind {
	if !bytes.HasPrefix(data, []byte("#")) { // which spares most inputs the pattern
		return ""
	}
	if heading := headingPattern().FindSubmatch(data); heading != nil {
		return Kind(heading[1])
	}
	return ""
}

// Decode reads a file for which [KindOf] has an answer. It leaves the IR packed until it is wanted.
// The path is for messages, and for finding the file's libraries.
func Decode(path string, data []byte) (*File, error) {
	heading := headingPattern().FindSubmatch(data)
	file := &File{Kind: Kind(heading[1])}
	isKnown := slices.Contains([]Kind{Relocatable, Shared, Program}, file.Kind)
	if !isKnown || string(heading[2]) != strconv.Itoa(version) {
		return nil, fmt.Errorf("%s is an irrun %s of format %s, and this irrun reads format %d; "+
			"use a later irrun, or build it again", path, file.Kind, heading[2], version)
	}
	if err := file.unpack(path, data); err != nil {
		return nil, damaged(path, err)
	}
	for i, library := range file.Libraries {
		if !filepath.IsAbs(library.Path) {
			file.Libraries[i].Path = filepath.Join(filepath.Dir(files.Destination(path)), library.Path)
		}
	}
	if err := file.checkSize(); err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", path, err)
	}
	return file, nil
}

func damaged(path string, cause error) error {
	return fmt.Errorf("%s is damaged, perhaps by a copy that was cut short or changed its line endings (%w); "+
		"build it again", path, cause)
}

func (f *File) unpack(path string, data []byte) error {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return err
	}
	members := map[string]*zip.File{}
	for _, member := range archive.File {
		members[member.Name] = member
	}
	if members[manifestName] == nil {
		return errors.New("it has no " + manifestName)
	}
	manifest, err := readMember(members[manifestName])
	if err != nil {
		return err
	}
	if err := json.Unmarshal(manifest, f); err != nil {
		return err
	}
	if slices.ContainsFunc(f.Parts(), func(part Part) bool { return len(part.Units) == 0 }) {
		return errors.New("its manifest lists no units")
	}
	for i, unit := range f.AllUnits() {
		stored := &storedUnit{path, members[fmt.Sprintf(irFormat, i)], members[fmt.Sprintf(stringsFormat, i)]}
		if unit == nil || stored.ir == nil || stored.strings == nil {
			return fmt.Errorf("it lacks unit %d", i)
		}
		unit.stored = stored
	}
	return nil
}

// A storedUnit is a unit's two members of the archive.
type storedUnit struct {
	path        string
	ir, strings *zip.File
}

func (s *storedUnit) text() ([]byte, error) {
	text, err := readMember(s.ir)
	if err != nil {
		return nil, damaged(s.path, err)
	}
	return text, nil
}

// readMember trusts the member's stated size, since the zip reader fails as soon as that is passed.
func readMember(member *zip.File) ([]byte, error) {
	if member.UncompressedSize64 > toolchain.MaxModuleBytes {
		return nil, fmt.Errorf("%s is over %d MiB", member.Name, toolchain.MaxModuleBytes>>20)
	}
	reader, err := member.Open()
	if err != nil {
		return nil, err
	}
	text := bytes.NewBuffer(make([]byte, 0, member.UncompressedSize64+bytes.MinRead))
	_, err = io.Copy(text, reader)
	return text.Bytes(), errors.Join(err, reader.Close())
}

func (f *File) checkSize() error {
	room := uint64(maxUnpackedBytes)
	for _, unit := range f.AllUnits() {
		size := unit.size()
		if size > room {
			return fmt.Errorf("it has over %d MiB of IR", maxUnpackedBytes>>20)
		}
		room -= size
	}
	return nil
}

func (u *Unit) size() uint64 {
	if u.stored != nil {
		return u.stored.ir.UncompressedSize64
	}
	return uint64(len(u.module.Source().Text))
}
