package report

import (
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/term"

	"github.com/irrun/irrun/internal/support/spell"
)

const (
	progressInterval = time.Second // quick work shows nothing
	eraseLine        = "\r\x1b[K"
)

// A Progress is a line on a terminal that says which files are being compiled. A nil Progress shows nothing.
type Progress struct {
	terminal *os.File
	total    int
	start    time.Time

	mutex    sync.Mutex
	timer    *time.Timer
	active   []string
	finished int
	isShown  bool
	isOver   bool
}

// NewProgress starts the line for a number of files. It returns nil unless the stream is a terminal that can erase it.
func NewProgress(stream io.Writer, total int) *Progress {
	if total == 0 || !IsTerminal(stream) || os.Getenv("TERM") == "dumb" {
		return nil
	}
	p := &Progress{terminal: stream.(*os.File), total: total, start: time.Now()}
	p.update(func() { p.timer = time.AfterFunc(progressInterval, func() { p.update(p.draw) }) })
	return p
}

// Begin adds a file to those that are named.
func (p *Progress) Begin(name string) { p.update(func() { p.active = append(p.active, name) }) }

// End counts a file that has been begun.
func (p *Progress) End(name string) {
	p.update(func() {
		at := slices.Index(p.active, name)
		p.active = slices.Delete(p.active, at, at+1)
		p.finished++
	})
}

// Erase leaves the terminal as it was. Nothing is shown afterwards.
func (p *Progress) Erase() {
	p.update(func() {
		p.isOver = true
		p.timer.Stop()
		if p.isShown {
			_, _ = p.terminal.WriteString(eraseLine)
		}
	})
}

func (p *Progress) update(change func()) {
	if p == nil {
		return
	}
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if !p.isOver {
		change()
	}
}

func (p *Progress) draw() {
	elapsed := time.Since(p.start).Round(time.Second)
	line := []rune(fmt.Sprintf("irrun: %d of %s compiled, in %v; now %s",
		p.finished, spell.Count(p.total, "file"), elapsed, spell.OneLine(strings.Join(p.active, ", "))))
	// A line that wraps could not be erased.
	if width, _, err := term.GetSize(int(p.terminal.Fd())); err == nil && width > 0 {
		line = line[:min(len(line), width)]
		for cells(string(line)) >= width {
			line = line[:len(line)-1]
		}
	}
	_, _ = p.terminal.WriteString(eraseLine + string(line))
	p.isShown = true
	p.timer.Reset(progressInterval)
}
