package report

import (
	"encoding/json"
	"errors"

	"github.com/irrun/irrun/vm"
)

// The JSON report is a promise to scripts: fields may be added, but none changed or removed.
const jsonVersion = 1

type jsonReport struct {
	Version  int           `json:"version"`
	Exit     int           `json:"exit"`
	Outcome  vm.Outcome    `json:"outcome"`
	Fault    *jsonFault    `json:"fault"`
	Error    string        `json:"error,omitempty"`
	Warnings []jsonWarning `json:"warnings"`
	Leaks    []jsonLeak    `json:"leaks"`
	Unclosed []jsonFile    `json:"unclosed"`
	Unjoined []jsonThread  `json:"unjoined"`
	Seed     *uint64       `json:"seed,omitempty"`
	Heap     jsonHeap      `json:"heap"`
}

type jsonFault struct {
	Kind    string      `json:"kind"`
	Message string      `json:"message"`
	Hint    string      `json:"hint,omitempty"`
	Stack   []jsonFrame `json:"stack"`
	Object  *jsonObject `json:"object"`
	Notes   []jsonNote  `json:"notes,omitempty"`
	Other   []jsonFrame `json:"other,omitempty"`
}

type jsonNote struct {
	Message string      `json:"message"`
	Stack   []jsonFrame `json:"stack"`
}

type jsonWarning struct {
	Kind    string      `json:"kind"`
	Message string      `json:"message"`
	Hint    string      `json:"hint,omitempty"`
	Stack   []jsonFrame `json:"stack"`
	Count   uint64      `json:"count"`
	Notes   []jsonNote  `json:"notes,omitempty"`
	Other   []jsonFrame `json:"other,omitempty"`
}

type jsonFrame struct {
	Function string `json:"function"`
	File     string `json:"file"`
	Line     int    `json:"line"`
	Omitted  int    `json:"omitted,omitempty"`
}

type jsonObject struct {
	ID        uint64      `json:"id"`
	Region    string      `json:"region"`
	Size      uint64      `json:"size"`
	Allocated []jsonFrame `json:"allocated"`
	Freed     []jsonFrame `json:"freed"`
}

type jsonLeak struct {
	Kind    string      `json:"kind"`
	Blocks  uint64      `json:"blocks"`
	Bytes   uint64      `json:"bytes"`
	Stack   []jsonFrame `json:"stack"`
	Library bool        `json:"library,omitempty"`
}

type jsonFile struct {
	Name  string      `json:"name"`
	Stack []jsonFrame `json:"stack"`
}

type jsonThread struct {
	Thread  int         `json:"thread"`
	Running bool        `json:"running"`
	Stack   []jsonFrame `json:"stack"`
}

type jsonHeap struct {
	Allocator   string `json:"allocator"`
	Allocations uint64 `json:"allocations"`
	Frees       uint64 `json:"frees"`
	PeakBytes   uint64 `json:"peakBytes"`
	Collections uint64 `json:"collections"`
	Footprint   uint64 `json:"footprintBytes"`
}

// A Run is what the JSON report tells of.
type Run struct {
	Status  int
	Outcome vm.Outcome
	Seed    uint64
	Result  *vm.Result
	Err     error // nil if the program exited
}

// JSON returns the report.
func (r Run) JSON() ([]byte, error) {
	result := r.Result
	report := jsonReport{
		Version: jsonVersion, Exit: r.Status, Outcome: r.Outcome,
		Leaks: []jsonLeak{}, Unclosed: []jsonFile{}, Unjoined: []jsonThread{}, Heap: jsonHeapOf(result.Heap),
	}
	if fault, ok := errors.AsType[*vm.Fault](r.Err); ok {
		report.Fault = jsonFaultOf(fault)
	} else if r.Err != nil {
		report.Error = r.Err.Error()
	}
	report.Warnings = make([]jsonWarning, len(result.Warnings))
	for i, each := range result.Warnings {
		report.Warnings[i] = jsonWarning{
			each.Kind, each.Message, each.Hint, jsonStack(each.Stack), each.Count, jsonNotes(each.Notes),
			jsonStack(each.Other),
		}
	}
	for _, leak := range result.Leaks {
		report.Leaks = append(report.Leaks,
			jsonLeak{leak.Kind, leak.Blocks, leak.Bytes, jsonStack(leak.Stack), leak.Library})
	}
	for _, file := range result.Unclosed {
		report.Unclosed = append(report.Unclosed, jsonFile{file.Name, jsonStack(file.Stack)})
	}
	for _, thread := range result.Unjoined {
		report.Unjoined = append(report.Unjoined, jsonThread{thread.Number, thread.IsRunning, jsonStack(thread.Stack)})
	}
	if result.Threads > 1 {
		report.Seed = &r.Seed
	}
	text, err := json.MarshalIndent(report, "", "  ")
	return append(text, '\n'), err
}

func jsonHeapOf(heap vm.HeapStats) jsonHeap {
	return jsonHeap{
		Allocator:   heap.Allocator,
		Allocations: heap.Allocations,
		Frees:       heap.Frees,
		PeakBytes:   heap.PeakBytes,
		Collections: heap.Collections,
		Footprint:   heap.Footprint,
	}
}

func jsonFaultOf(fault *vm.Fault) *jsonFault {
	converted := &jsonFault{Kind: fault.Kind, Message: fault.Message, Hint: fault.Hint, Stack: jsonStack(fault.Stack)}
	converted.Notes, converted.Other = jsonNotes(fault.Notes), jsonStack(fault.Other)
	if object := fault.Object; object != nil {
		converted.Object = &jsonObject{
			ID:        object.ID,
			Region:    object.Region,
			Size:      object.Size,
			Allocated: jsonStack(object.Allocated),
			Freed:     jsonStack(object.Freed),
		}
	}
	return converted
}

func jsonNotes(notes []vm.Note) (converted []jsonNote) {
	for _, note := range notes {
		converted = append(converted, jsonNote{note.Message, jsonStack(note.Stack)})
	}
	return converted
}

func jsonStack(stack vm.Stack) []jsonFrame {
	frames := make([]jsonFrame, len(stack))
	for i, frame := range stack {
		frames[i] = jsonFrame{frame.Function, frame.File, frame.Line, frame.Omitted}
	}
	return frames
}
