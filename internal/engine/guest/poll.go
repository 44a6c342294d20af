package guest

// The machine checks the limits on time and steps between library calls. Within a call the accessors poll,
// and so must any loop that the program can make slower than a plain pass over memory.

const accessesPerPoll = 1024

// countAccess polls now and then during a call, so that no walk over the program's memory can outlast a limit.
func (p *Process) countAccess() {
	p.untilPoll--
	if p.untilPoll == 0 {
		p.untilPoll = accessesPerPoll
		p.Poll()
	}
}

// PollInterval is how many characters, elements or other small units of work may pass between two polls.
const PollInterval = 1 << 16

// Pace polls once in every [PollInterval] iterations of a loop that counts them.
func (p *Process) Pace(iteration uint64) {
	if iteration%PollInterval == PollInterval-1 {
		p.Poll()
	}
}
