package host

import (
	"os"
	"sync"
	"time"
)

// Signals is what comes to a program unasked: signals from outside, and the end of a timer.
// Either makes a waiting call give up with EINTR. That can be spurious: the signal may have been taken already.
type Signals interface {
	// Listen takes in the signals of the [Config] until stop is called. It calls wake,
	// from another goroutine, when one arrives or when a real clock reaches the alarm.
	Listen(wake func()) (stop func())
	// TakeSignals returns the names, such as "SIGINT", of those that have arrived since the last call.
	TakeSignals() []string
	// SetAlarm has a wait give up once the monotonic clock reaches a time. Zero sets none.
	SetAlarm(at time.Duration)
	// AwaitSignal waits for a signal or the alarm. It returns false at once if neither can come.
	AwaitSignal(done <-chan struct{}) bool
	// Suspend stops the process until it is told to continue. It does so only in answer
	// to a stop signal from outside, and otherwise returns false.
	Suspend() bool
}

// An inbox holds the signals that have arrived, and the alarm.
type inbox struct {
	source <-chan os.Signal
	bell   chan struct{} // holds one token, from a signal's arrival until it is taken
	wake   func()        // nil unless it is listening

	mutex   sync.Mutex
	arrived []string

	wasAskedToStop bool
	alarm          time.Duration
	alarmTimer     *time.Timer
}

// maxArrived bounds the signals that wait to be taken. The system too merges those that come in a burst.
const maxArrived = 64

func newInbox(source <-chan os.Signal) inbox {
	return inbox{source: source, bell: make(chan struct{}, 1)}
}

func (w *world) Listen(wake func()) (stop func()) {
	w.wake = wake
	stopped := make(chan struct{})
	var listener sync.WaitGroup
	if w.source != nil {
		listener.Go(func() { w.receive(stopped, wake) })
	}
	return func() {
		close(stopped)
		listener.Wait()
		w.wake = nil
		w.stopAlarmTimer()
	}
}

func (in *inbox) receive(stopped <-chan struct{}, wake func()) {
	for {
		select {
		case <-stopped:
			return
		case signal, isOpen := <-in.source:
			if !isOpen {
				return
			}
			in.post(signalName(signal))
			wake()
		}
	}
}

func (in *inbox) post(name string) {
	in.mutex.Lock()
	defer in.mutex.Unlock()
	if len(in.arrived) < maxArrived {
		in.arrived = append(in.arrived, name)
	}
	in.ring()
}

func (in *inbox) ring() {
	select {
	case in.bell <- struct{}{}:
	default:
	}
}

func (in *inbox) TakeSignals() []string {
	in.mutex.Lock()
	defer in.mutex.Unlock()
	select {
	case <-in.bell:
	default:
	}
	names := in.arrived
	in.arrived = nil
	for _, name := range names {
		in.wasAskedToStop = in.wasAskedToStop || name == "SIGTSTP"
	}
	return names
}

func (in *inbox) isListening() bool { return in.wake != nil && in.source != nil }

func (in *inbox) Suspend() bool {
	if !in.wasAskedToStop {
		return false
	}
	in.wasAskedToStop = false
	return suspend()
}

func (w *world) SetAlarm(at time.Duration) {
	w.stopAlarmTimer()
	w.alarm = at
	// A fixed clock moves only with the program, which must not be woken at a moment that differs between runs.
	if _, isReal := w.clock.(*realSystem); isReal && at != 0 && w.wake != nil {
		w.alarmTimer = time.AfterFunc(w.untilAlarm(), w.wake)
	}
}

func (in *inbox) stopAlarmTimer() {
	if in.alarmTimer != nil {
		in.alarmTimer.Stop()
		in.alarmTimer = nil
	}
}
