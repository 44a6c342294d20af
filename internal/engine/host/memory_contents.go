package host

import "syscall"

const blockSize = 4096

// contents are the bytes of a regular file. Only the blocks that were written are in memory. The others
// are the fixture's, as far as that is kept, and then zeros.
//
// Each block that is not read from the fixture counts against the disk's bound, a hole's too.
// So the bound also holds for a copy of the files.
type contents struct {
	size    int64
	kept    int64 // how much of the fixture has never been cut off
	written map[int64]*[blockSize]byte
	reader  *fixtureReader // nil until the fixture is read
}

// contentsOf holds a text that no disk counts.
func contentsOf(text string) contents {
	c := contents{size: int64(len(text)), written: map[int64]*[blockSize]byte{}}
	for index := range blocksFor(c.size) {
		c.written[index] = new([blockSize]byte)
		copy(c.written[index][:], text[index*blockSize:])
	}
	return c
}

func blocksFor(size int64) int64 { return size/blockSize + min(size%blockSize, 1) }

// sectorsFor is what a file of some size takes, where no file system can be asked.
func sectorsFor(size int64) int64 {
	const sectorSize = 512
	return blocksFor(size) * (blockSize / sectorSize)
}

func (c *contents) claimedBlocks() int64 {
	claimed := blocksFor(c.size) - blocksFor(c.kept)
	for index := range c.written {
		if index < blocksFor(c.kept) {
			claimed++
		}
	}
	return claimed
}

// readAt is short only at the end of the file, where it gives no error.
func (n *node) readAt(buffer []byte, offset int64) (int, error) {
	c := &n.contents
	if offset >= c.size {
		return 0, nil
	}
	buffer = buffer[:min(int64(len(buffer)), c.size-offset)]
	fromFixture := min(int64(len(buffer)), max(c.kept-offset, 0))
	if err := n.readFixture(buffer[:fromFixture], offset); err != nil {
		return 0, err
	}
	clear(buffer[fromFixture:])
	for index := offset / blockSize; index < blocksFor(offset+int64(len(buffer))); index++ {
		if block := c.written[index]; block != nil {
			start := index*blockSize - offset // negative if the buffer begins within the block
			copy(buffer[max(start, 0):], block[max(-start, 0):])
		}
	}
	return len(buffer), nil
}

// writeAt writes as much as there is room for.
func (n *node) writeAt(data []byte, offset int64) (count int, err error) {
	if offset-n.contents.size > maxDiskBytes { // which also keeps the sums below from overflowing
		return 0, syscall.ENOSPC
	}
	for count < len(data) {
		index, start := offset/blockSize, offset%blockSize
		block, err := n.writableBlock(index)
		if err != nil {
			return count, err
		}
		copied := copy(block[start:], data[count:])
		count += copied
		offset += int64(copied)
		n.contents.size = max(n.contents.size, offset)
	}
	return count, nil
}

// writableBlock brings a block into memory. If it lies past the end, the caller must make the file reach it.
func (n *node) writableBlock(index int64) (*[blockSize]byte, error) {
	c := &n.contents
	if block := c.written[index]; block != nil {
		return block, nil
	}
	block := new([blockSize]byte)
	needed := max(index+1-blocksFor(c.size), 0)
	if index < blocksFor(c.kept) {
		needed = 1
		if _, err := n.readAt(block[:], index*blockSize); err != nil {
			return nil, err
		}
	}
	if err := n.disk.claim(needed); err != nil {
		return nil, err
	}
	if c.written == nil {
		c.written = map[int64]*[blockSize]byte{}
	}
	c.written[index] = block
	return block, nil
}

func (n *node) resize(size int64) error {
	c := &n.contents
	if size < c.size {
		n.shorten(size)
	} else if err := n.disk.claim(blocksFor(size) - blocksFor(c.size)); err != nil {
		return err
	}
	c.size = size
	n.touch()
	return nil
}

func (n *node) shorten(size int64) {
	c := &n.contents
	if last := c.written[size/blockSize]; last != nil {
		clear(last[size%blockSize:]) // the file may grow again
	}
	if blocksFor(size) == blocksFor(c.size) {
		c.size, c.kept = size, min(c.kept, size)
		return
	}
	before := c.claimedBlocks()
	remaining := map[int64]*[blockSize]byte{} // a new map, since Go's never shrink
	for index, block := range c.written {
		if index < blocksFor(size) {
			remaining[index] = block
		}
	}
	c.size, c.kept, c.written = size, min(c.kept, size), remaining
	n.disk.blocks -= before - c.claimedBlocks()
}
