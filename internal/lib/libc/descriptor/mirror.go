package descriptor

import (
	"cmp"
	"hash/maphash"
	"io"
	"os"
	"slices"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/engine/host"
	"github.com/irrun/irrun/internal/engine/memory"
)

const (
	pageSize = memory.PageSize
	// batchSize is how much of a mirror is moved by one call of the host.
	batchSize = 16 * pageSize
)

// A mirror is some pages that show a file. All its offsets are the file's.
type mirror struct {
	process  *guest.Process
	file     *File
	offset   int64
	at       guest.Pointer
	isShared bool
	fileSize int64 // as last seen
	// hashes has each page's hash from when it last agreed with the file.
	// A page whose hash differs has been stored to: it is dirty.
	hashes []uint64
}

var (
	hashSeed = maphash.MakeSeed()
	zeroHash = maphash.Bytes(hashSeed, make([]byte, pageSize))
)

func newMirror(p *guest.Process, file *File, offset int64, at guest.Pointer, size uint64, isShared bool) *mirror {
	hashes := slices.Repeat([]uint64{zeroHash}, int(size/pageSize))
	return &mirror{process: p, file: file, offset: offset, at: at, isShared: isShared, hashes: hashes}
}

func (m *mirror) end() int64 { return m.offset + int64(len(m.hashes))*pageSize }

func (m *mirror) pointerAt(offset int64) guest.Pointer { return m.at.Plus(int(offset - m.offset)) }

func (m *mirror) bytes(from, to int64) []byte {
	return m.process.ViewPages(m.pointerAt(from), uint64(to-from))
}

func (m *mirror) hashAt(page int64) *uint64 { return &m.hashes[(page-m.offset)/pageSize] }

func (m *mirror) isDirty(page int64) bool {
	return maphash.Bytes(hashSeed, m.bytes(page, page+pageSize)) != *m.hashAt(page)
}

func (m *mirror) markClean(from, to int64) {
	for page := from; page < to; page += pageSize {
		*m.hashAt(page) = maphash.Bytes(hashSeed, m.bytes(page, page+pageSize))
	}
}

// offsetsOf returns the part of the file that a range of memory shows, which may be empty.
func (m *mirror) offsetsOf(at guest.Pointer, size uint64) (from, to int64) {
	start, end := max(at.Address, m.at.Address), min(at.Address+size, m.pointerAt(m.end()).Address)
	if start >= end {
		return 0, 0
	}
	return m.offset + int64(start-m.at.Address), m.offset + int64(end-m.at.Address)
}

// pagesOf returns the mirror's whole pages that a part of the file touches.
func (m *mirror) pagesOf(from, to int64) (first, end int64) {
	return max(from, m.offset) &^ (pageSize - 1), pageAfter(min(to, m.end()))
}

func pageAfter(offset int64) int64 { return (offset + pageSize - 1) &^ (pageSize - 1) }

// has reports whether any page of a range has some state.
func (m *mirror) has(state memory.PageState, from, to int64) bool {
	runs, _ := m.process.Heap().Pages(m.pointerAt(from), uint64(to-from))
	return slices.ContainsFunc(runs, func(run memory.PageRun) bool { return run.State&state != 0 })
}

// without returns the mirrors that are left when some pages are taken out.
func (m *mirror) without(from, to int64) (rest []*mirror) {
	if m.offset < from {
		rest = append(rest, m.part(m.offset, from))
	}
	if to < m.end() {
		rest = append(rest, m.part(to, m.end()))
	}
	return rest
}

// part returns a mirror of some of the pages.
func (m *mirror) part(from, to int64) *mirror {
	part := *m
	part.offset = from
	part.at = m.pointerAt(from)
	part.hashes = m.hashes[(from-m.offset)/pageSize : (to-m.offset)/pageSize]
	return &part
}

// A pageFilter chooses pages by whether they are dirty.
type pageFilter bool

const (
	cleanPages pageFilter = false
	dirtyPages pageFilter = true
)

// eachBatch calls move for each run of the chosen pages, with the file positioned at the run, and marks it clean.
func (m *mirror) eachBatch(from, to int64, chosen pageFilter, move func(from, to int64) error) error {
	page, end := m.pagesOf(from, to)
	for page < end {
		start := page
		for page < min(end, start+batchSize) && m.isDirty(page) == (chosen == dirtyPages) {
			page += pageSize
		}
		if page == start {
			page += pageSize
			continue
		}
		if err := m.atOffset(start, func() error { return move(start, page) }); err != nil {
			return err
		}
		m.markClean(start, page)
	}
	return nil
}

// atOffset calls move with the file positioned at an offset, and then restores its position.
func (m *mirror) atOffset(offset int64, move func() error) error {
	before, err := m.file.Seek(0, io.SeekCurrent)
	if err != nil {
		return err
	}
	_, err = m.file.Seek(offset, io.SeekStart)
	if err == nil {
		err = move()
	}
	_, restoreErr := m.file.Seek(before, io.SeekStart)
	return cmp.Or(err, restoreErr)
}

// handle relies on only regular files being mapped, which are all the host's.
func (m *mirror) handle() host.Handle { return m.file.device.(hostDevice).handle }

// store writes the dirty pages of a range. What lies past the end of the file never reaches it.
func (m *mirror) store(from, to int64) error {
	if !m.isShared || !Writable(m.file.Flags) {
		return nil
	}
	return m.eachBatch(from, min(to, m.fileSize), dirtyPages, func(from, to int64) error {
		if m.file.Flags&os.O_APPEND != 0 {
			m.process.Unsupported("irrun cannot store through a mapping of a file that is open for appending")
		}
		_, err := m.process.Host.Write(nil, m.handle(), m.bytes(from, min(to, m.fileSize)))
		return err
	})
}

// load reads a range of the file again, and whatever the file has gained. It leaves dirty pages alone.
func (m *mirror) load(from, to int64) error {
	oldSize := m.fileSize
	if err := m.noteSize(); err != nil {
		return err
	}
	if err := m.read(from, to); err != nil || oldSize == m.fileSize {
		return err
	}
	return m.read(min(oldSize, m.fileSize), pageAfter(m.fileSize))
}

// fill is the first load, which may take long.
func (m *mirror) fill() error {
	err := m.noteSize()
	for from := m.offset; err == nil && from < min(m.end(), m.fileSize); from += batchSize {
		m.process.Poll()
		err = m.read(from, from+batchSize)
	}
	return err
}

func (m *mirror) read(from, to int64) error {
	return m.eachBatch(from, min(to, pageAfter(m.fileSize)), cleanPages, func(from, to int64) (err error) {
		m.process.ReplacePages(m.pointerAt(from), uint64(to-from), func(pages []byte) { err = m.readInto(pages) })
		return err
	})
}

// readInto fills pages from the file's position on, and with zeros past the file's end.
func (m *mirror) readInto(pages []byte) error {
	for len(pages) > 0 {
		count, err := m.process.Host.Read(nil, m.handle(), pages)
		if err != nil {
			return err
		}
		if count == 0 {
			break
		}
		pages = pages[count:]
	}
	clear(pages)
	return nil
}

// noteSize forbids the pages past the end of the file, which natively raise SIGBUS.
func (m *mirror) noteSize() error {
	info, err := m.file.Describe()
	if err != nil {
		return err
	}
	m.forget(pageAfter(info.Size), m.fileSize)
	m.fileSize = info.Size
	boundary := min(max(pageAfter(info.Size), m.offset), m.end())
	space := m.process.Heap()
	space.SetPages(m.at, uint64(boundary-m.offset), memory.BeyondFile, 0)
	if boundary < m.end() {
		space.SetPages(m.pointerAt(boundary), uint64(m.end()-boundary), memory.BeyondFile, memory.BeyondFile)
	}
	return nil
}

// forget makes some pages zero and clean.
func (m *mirror) forget(from, to int64) {
	if first, end := m.pagesOf(from, min(to, m.fileSize)); first < end {
		// ZeroPages polls. If the run ended there, the zeros would look like stores and go to the file.
		m.process.ReplacePages(m.pointerAt(first), uint64(end-first), func(pages []byte) { clear(pages) })
		m.markClean(first, end)
	}
}
