package guest

import (
	"github.com/irrun/irrun/internal/engine/ending"
	"github.com/irrun/irrun/internal/engine/host"
)

// An outputMeter counts the bytes that reach the host's standard output and standard error.
type outputMeter struct {
	limit, written uint64 // a limit of 0 is none
	isExceeded     bool
	isFlushing     bool // then the limit waits until all is flushed, so that the other files lose nothing
}

// LimitOutput allows standard output and standard error so many bytes from now on, together. Zero allows any number.
func (p *Process) LimitOutput(bytes uint64) { p.output = outputMeter{limit: bytes} }

// Write is the host's Write. At the limit on output, it writes what still fits and ends the run.
func (p *Process) Write(file host.Handle, data []byte) (int, error) {
	meter := &p.output
	if meter.limit == 0 || file != host.Stdout && file != host.Stderr {
		return p.Host.Write(p.Done(), file, data)
	}
	fitting := data[:min(uint64(len(data)), meter.limit-meter.written)]
	count, err := p.Host.Write(p.Done(), file, fitting)
	meter.written += uint64(count)
	if err != nil || len(fitting) == len(data) {
		return count, err
	}
	meter.isExceeded = true
	if !meter.isFlushing {
		p.heedOutputLimit()
	}
	return len(data), nil
}

func (p *Process) heedOutputLimit() {
	if p.output.isExceeded {
		panic(ending.OutOfOutput{Limit: p.output.limit})
	}
}
