package memory

// A copyStore remembers the cause of the undefined bits that were copied into memory. Any others are their own
// object's. It has pages only where such bits have been stored, at twice the size of what they describe.
type copyStore struct {
	pages       map[uint64]*copyPage
	recent      [1 << 6]recentPage // by the low bits of the number; these are spared the map
	stackLedger *ledger
}

type recentPage struct {
	number uint64
	page   *copyPage // nil if it has none
}

type copyPage [PageSize / cellBytes]copyCell

// A copyCell serves four bytes.
type copyCell struct {
	causeAndBytes uint32 // a CauseID, above a bit for each of the bytes that it is true of
	position      Position
}

func (c copyCell) cause() CauseID { return CauseID(c.causeAndBytes >> cellBytes) }

// maxCopyPages keeps the store to 128 MB.
const maxCopyPages = 1 << 14

// HasForgottenCopies reports whether an object may be blamed for undefined bits that were only copied into it.
func (s *copyStore) HasForgottenCopies() bool { return len(s.pages) == maxCopyPages }

// cellAt returns the cell of a low address, or nil if its page has none.
func (s *copyStore) cellAt(low uint64) *copyCell {
	if page := s.pageAt(low).page; page != nil {
		return &page[low%PageSize/cellBytes]
	}
	return nil
}

func (s *copyStore) pageAt(low uint64) *recentPage {
	number := low / PageSize
	recent := &s.recent[number%uint64(len(s.recent))]
	if recent.number != number {
		*recent = recentPage{number, s.pages[number]}
	}
	return recent
}

// makeCellAt is cellAt that gives nil only if the store is full.
func (s *copyStore) makeCellAt(low uint64) *copyCell {
	recent := s.pageAt(low)
	if recent.page == nil {
		if s.HasForgottenCopies() {
			return nil
		}
		recent.page = new(copyPage)
		s.pages[recent.number] = recent.page
	}
	if low >= s.stackLedger.stackStart {
		s.stackLedger.lowestCopy = min(s.stackLedger.lowestCopy, low&^(cellBytes-1))
	}
	return &recent.page[low%PageSize/cellBytes]
}

// bytesInCells returns a bit for each byte that a mask touches, counted from the start of a low address's cell.
func bytesInCells(low, mask uint64) uint32 {
	return uint32(^wholeBytes(^mask)&0xff) << (low % cellBytes)
}

const allBytesOfCell = 1<<cellBytes - 1

// noteCopy records the cause of the undefined bits in the eight bytes at a low address.
// If it has none, the object that they lie in takes the blame.
func (s *copyStore) noteCopy(low uint64, u Undefined) {
	position := u.Position.Plus(-(low % cellBytes * 8))
	for bytes := bytesInCells(low, u.Mask); bytes != 0; bytes >>= cellBytes {
		if own := bytes & allBytesOfCell; own != 0 {
			s.noteInCell(low, copyCell{uint32(u.Cause)<<cellBytes | own, position})
		}
		low, position = low+cellBytes, position.Plus(8*cellBytes)
	}
}

func (s *copyStore) noteInCell(low uint64, copied copyCell) {
	if copied.cause() == 0 {
		if cell := s.cellAt(low); cell != nil {
			cell.causeAndBytes &^= copied.causeAndBytes
		}
	} else if cell := s.makeCellAt(low); cell != nil {
		copied.causeAndBytes |= cell.causeAndBytes & allBytesOfCell
		*cell = copied
	}
}

// copiedTo finds the first of some bits at a low address that were copied there.
func (s *copyStore) copiedTo(low, mask uint64) (u Undefined, found bool) {
	distance := -(low % cellBytes) // from the address to the cell
	for bytes := bytesInCells(low, mask); bytes != 0; bytes >>= cellBytes {
		if cell := s.cellAt(low); cell != nil && cell.causeAndBytes&bytes&allBytesOfCell != 0 {
			return Undefined{mask, cell.cause(), cell.position.Plus(-distance * 8)}, true
		}
		low, distance = low+cellBytes, distance+cellBytes
	}
	return Undefined{}, false
}

// forgetCopies takes a range of low addresses within one page.
func (s *copyStore) forgetCopies(start, end uint64) {
	if page := s.pageAt(start).page; page != nil {
		clear(page[alignUp(start%PageSize, cellBytes)/cellBytes : (end-1)%PageSize/cellBytes+1])
	}
}

// forgetDeadCopies clears what lies below the newest alloca of the main stack, so that native code may reuse it.
func (s *copyStore) forgetDeadCopies(top uint64) {
	for lowest, end := &s.stackLedger.lowestCopy, top&^(cellBytes-1); *lowest < end; {
		partEnd := min(end, alignUp(*lowest+1, PageSize))
		s.forgetCopies(*lowest, partEnd)
		*lowest = partEnd
	}
}

// moveCopies takes a range likewise, and a distance that is a multiple of four.
func (s *copyStore) moveCopies(start, end, distance uint64) {
	if s.cellAt(start) == nil {
		return
	}
	for low := start &^ (cellBytes - 1); low < end; low += cellBytes {
		if from := *s.cellAt(low); from.causeAndBytes != 0 {
			if to := s.makeCellAt(low + distance); to != nil {
				*to = from
			}
		}
	}
}
