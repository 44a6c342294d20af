package memory

// A copyStore remembers the cause of the undefined bits that were copied into memory. Any others are their own
// object's. It has pages only where such bits have been stored, at twice the size of what they describe.
type copyStore struct {
	pages map[uint64]*copyPage
	// The page that was used last is spared the map.
	lastPage   *copyPage
	lastNumber uint64
}

type copyPage [PageSize / cellBytes]copyCell

// A copyCell serves four bytes.
type copyCell struct {
	causeAndBytes uint32 // a CauseID, above a bit for each of the bytes that it is true of
	position      uint32 // as in Undefined
}

// maxCopyPages keeps the store to 128 MB.
const maxCopyPages = 1 << 14

// HasForgottenCopies reports whether an object may be blamed for undefined bits that were only copied into it.
func (s *copyStore) HasForgottenCopies() bool { return len(s.pages) == maxCopyPages }

// cellAt returns the cell of a low address, or nil if its page has none.
func (s *copyStore) cellAt(low uint64) *copyCell {
	if number := low / PageSize; number != s.lastNumber {
		s.lastPage, s.lastNumber = s.pages[number], number
	}
	if s.lastPage == nil {
		return nil
	}
	return &s.lastPage[low%PageSize/cellBytes]
}

// makeCellAt is cellAt that gives nil only if the store is full.
func (s *copyStore) makeCellAt(low uint64) *copyCell {
	if s.cellAt(low) == nil && !s.HasForgottenCopies() {
		if s.pages == nil {
			s.pages = map[uint64]*copyPage{}
		}
		s.lastPage = new(copyPage)
		s.pages[s.lastNumber] = s.lastPage
	}
	return s.cellAt(low)
}

// bytesInCells returns a bit for each byte that a mask touches, counted from the start of a low address's cell.
func bytesInCells(low, mask uint64) uint32 {
	return uint32(^wholeBytes(^mask)&0xff) << (low % cellBytes)
}

const allBytesOfCell = 1<<cellBytes - 1

// noteCopy records the cause of the undefined bits in the eight bytes at a low address.
// If it has none, the object that they lie in takes the blame.
func (s *copyStore) noteCopy(low uint64, u Undefined) {
	position := u.Position - 8*uint32(low%cellBytes)
	for bytes := bytesInCells(low, u.Mask); bytes != 0; bytes >>= cellBytes {
		switch own := bytes & allBytesOfCell; {
		case own == 0:
		case u.Cause == 0:
			if cell := s.cellAt(low); cell != nil {
				cell.causeAndBytes &^= own
			}
		default:
			if cell := s.makeCellAt(low); cell != nil {
				*cell = copyCell{uint32(u.Cause)<<cellBytes | cell.causeAndBytes&allBytesOfCell | own, position}
			}
		}
		low, position = low+cellBytes, position+8*cellBytes
	}
}

// copiedTo finds the first of some bits at a low address that were copied there.
func (s *copyStore) copiedTo(low, mask uint64) (u Undefined, found bool) {
	distance := -uint32(low % cellBytes) // from the address to the cell
	for bytes := bytesInCells(low, mask); bytes != 0 && s.pages != nil; bytes >>= cellBytes {
		if cell := s.cellAt(low); cell != nil && cell.causeAndBytes&bytes&allBytesOfCell != 0 {
			return Undefined{mask, CauseID(cell.causeAndBytes >> cellBytes), cell.position - 8*distance}, true
		}
		low, distance = low+cellBytes, distance+cellBytes
	}
	return Undefined{}, false
}

// forgetCopies takes a range of low addresses within one page.
func (s *copyStore) forgetCopies(start, end uint64) {
	if s.pages != nil && s.cellAt(start) != nil {
		clear(s.lastPage[alignUp(start%PageSize, cellBytes)/cellBytes : (end-1)%PageSize/cellBytes+1])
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
