package host

import (
	"io/fs"
	"math"
	"sync"
	"time"
)

// The calls here may wait. Each gives up when the caller's channel closes, a signal arrives or the alarm is due.

const forever time.Duration = math.MaxInt64

func (w *world) untilAlarm() time.Duration {
	if w.alarm == 0 {
		return forever
	}
	return max(w.alarm-w.elapsed(), 0)
}

// interruptible runs a call with a channel that closes when its wait should end.
func (w *world) interruptible(done <-chan struct{}, call func(interrupted <-chan struct{})) {
	if !w.isListening() && w.alarm == 0 {
		call(done)
		return
	}
	interrupted, returned := make(chan struct{}), make(chan struct{})
	alarm := time.NewTimer(w.untilAlarm())
	defer alarm.Stop()
	hasAlarmRung := false
	var watcher sync.WaitGroup
	watcher.Go(func() {
		select {
		case <-returned:
		case <-done:
		case <-w.bell:
			w.ring() // for the next wait too, until the signal is taken
		case <-alarm.C:
			hasAlarmRung = true
		}
		close(interrupted)
	})
	call(interrupted)
	close(returned)
	watcher.Wait()
	if hasAlarmRung {
		w.reachAlarm()
	}
}

// reachAlarm brings a fixed clock, which stands still during a wait, up to the alarm, and clears the alarm.
func (w *world) reachAlarm() {
	w.sleep(nil, w.untilAlarm())
	w.alarm = 0
}

func (w *world) Open(done <-chan struct{}, path string, flags int, permissions fs.FileMode) (file Handle, err error) {
	// An open that is given up goes on in the background, where it must not create a file.
	// So only what exists and may block, such as a FIFO, is opened interruptibly.
	if info, err := w.Stat(path, true); err != nil || info.Mode.IsRegular() || info.Mode.IsDir() {
		return w.handles.Open(nil, path, flags, permissions)
	}
	w.interruptible(done, func(interrupted <-chan struct{}) {
		file, err = w.handles.Open(interrupted, path, flags, permissions)
	})
	return file, err
}

func (w *world) Read(done <-chan struct{}, file Handle, buffer []byte) (count int, err error) {
	if w.file(file).readsAtOnce() {
		return w.handles.Read(nil, file, buffer)
	}
	w.interruptible(done, func(interrupted <-chan struct{}) { count, err = w.handles.Read(interrupted, file, buffer) })
	return count, err
}

func (w *world) Write(done <-chan struct{}, file Handle, data []byte) (count int, err error) {
	if w.file(file).writesAtOnce(len(data)) {
		return w.handles.Write(nil, file, data)
	}
	w.interruptible(done, func(interrupted <-chan struct{}) { count, err = w.handles.Write(interrupted, file, data) })
	return count, err
}

func (w *world) Sleep(done <-chan struct{}, duration time.Duration) (left time.Duration) {
	if _, isFixed := w.clock.(*fixedSystem); isFixed {
		if w.untilAlarm() >= duration {
			return w.sleep(nil, duration)
		}
		left = duration - w.untilAlarm()
		w.reachAlarm()
		return left
	}
	w.interruptible(done, func(interrupted <-chan struct{}) { left = w.sleep(interrupted, duration) })
	return left
}

func (w *world) AwaitSignal(done <-chan struct{}) bool {
	switch {
	case w.alarm != 0:
		w.Sleep(done, forever)
	case w.isListening():
		w.interruptible(done, func(interrupted <-chan struct{}) { <-interrupted })
	default:
		return false
	}
	return true
}
