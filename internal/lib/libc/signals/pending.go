package signals

import "math/bits"

// pendingSignals are those that have been sent to the process, or to one thread, and not yet delivered.
type pendingSignals struct {
	set  Set
	sent map[int32]pendingSignal
}

type pendingSignal struct {
	occurrence
	times uint64 // only real-time signals queue up; others merge
}

func (s *pendingSignals) add(signal occurrence) {
	if s.sent == nil {
		s.sent = map[int32]pendingSignal{}
	}
	if sent := s.sent[signal.number]; sent.times == 0 || signal.number >= firstRealTimeSignal {
		s.sent[signal.number] = pendingSignal{occurrence: signal, times: sent.times + 1}
	}
	s.set |= only(signal.number)
}

// take removes the lowest of some pending signals.
func (s *pendingSignals) take(set Set) occurrence {
	number := int32(bits.TrailingZeros64(uint64(set))) + 1
	sent := s.sent[number]
	sent.times--
	s.sent[number] = sent
	if sent.times == 0 {
		s.drop(number)
	}
	return sent.occurrence
}

func (s *pendingSignals) drop(number int32) {
	s.set &^= only(number)
	delete(s.sent, number)
}
