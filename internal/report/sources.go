package report

import (
	"crypto/md5"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/irrun/irrun/internal/support/files"
	"github.com/irrun/irrun/internal/support/textfile"
	"github.com/irrun/irrun/vm"
)

const maxSourceBytes = 64 << 20

// A sourceFile is text that a report may quote. It has no lines if it could not be read.
type sourceFile struct {
	lines      []string
	checksums  []string // of the file's bytes, and of its text, which is what clang sees of one in UTF-16
	isSupplied bool     // by the user, and not read from a file
}

func (s *sourceFile) wasCompiledInto(frame vm.Frame) bool {
	return slices.Contains(s.checksums, frame.MD5)
}

func (s *sourceFile) hasChangedSince(frame vm.Frame) bool {
	return frame.MD5 != "" && !s.isSupplied && !s.wasCompiledInto(frame)
}

// sourceOf looks where the compiler saw the file, and then beside the module, in case both have moved.
func (p *Printer) sourceOf(frame vm.Frame) *sourceFile {
	paths := []string{frame.File}
	if !filepath.IsAbs(frame.File) {
		paths[0] = filepath.Join(frame.Directory, frame.File)
	}
	if frame.IR.Source != nil {
		paths = append(paths, filepath.Join(filepath.Dir(frame.IR.Source.Name), filepath.Base(frame.File)))
	}
	for _, path := range paths {
		isAllowed := p.MayRead == nil || p.MayRead(path)
		source := p.sources[path]
		if source == nil && (isAllowed || files.KindByName(path).IsSource()) {
			source = readSource(path)
			p.keep(path, source)
		}
		if source != nil && source.lines != nil && (isAllowed || source.isSupplied || source.wasCompiledInto(frame)) {
			return source
		}
	}
	return &sourceFile{}
}

func (p *Printer) keep(name string, source *sourceFile) {
	if p.sources == nil {
		p.sources = map[string]*sourceFile{}
	}
	p.sources[name] = source
}

func readSource(path string) *sourceFile {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || info.Size() > maxSourceBytes {
		return &sourceFile{}
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return &sourceFile{}
	}
	text, _ := textfile.Normalize(data) // as much as can be read
	checksum := func(data []byte) string { return fmt.Sprintf("%x", md5.Sum(data)) }
	return &sourceFile{lines: strings.Split(text, "\n"), checksums: []string{checksum(data), checksum([]byte(text))}}
}
