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
	Fault    *jsonFault    `json:"fault"`
	Error    string        `json:"error,omitempty"`
	Warnings []jsonWarning `json:"warnings"`
	Leaks    []jsonLeak    `json:"leaks"`
	Heap     jsonHeap      `json:"heap"`
}

type jsonFault struct {
	Kind    string      `json:"kind"`
	Message string      `json:"message"`
	Hint    string      `json:"hint,omitempty"`
	Stack   []jsonFrame `json:"stack"`
	Object  *jsonObject `json:"object"`
	Notes   []jsonNote  `json:"notes,omitempty"`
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
	Kind   string      `json:"kind"`
	Blocks uint64      `json:"blocks"`
	Bytes  uint64      `json:"bytes"`
	Stack  []jsonFrame `json:"stack"`
}

type jsonHeap struct {
	Allocator   string `json:"allocator"`
	Allocations uint64 `json:"allocations"`
	Frees       uint64 `json:"frees"`
	PeakBytes   uint64 `json:"peakBytes"`
	Collections uint64 `json:"collections"`
	Footprint   uint64 `json:"footprintBytes"`
}

// JSON returns the report of a run that ended with an exit status and, perhaps, an error.
func JSON(status int, result *vm.Result, failure error) ([]byte, error) {
	report := jsonReport{Version: jsonVersion, Exit: status, Leaks: []jsonLeak{}, Heap: jsonHeapOf(result.Heap)}
	if fault, ok := errors.AsType[*vm.Fault](failure); ok {
		report.Fault = jsonFaultOf(fault)
	} else if failure != nil {
		report.Error = failure.Error()
	}
	report.Warnings = make([]jsonWarning, len(result.Warnings))
	for i, each := range result.Warnings {
		report.Warnings[i] = jsonWarning{
			each.Kind, each.Message, each.Hint, jsonStack(each.Stack), each.Count, jsonNotes(each.Notes),
		}
	}
	for _, leak := range result.Leaks {
		report.Leaks = append(report.Leaks, jsonLeak{leak.Kind, leak.Blocks, leak.Bytes, jsonStack(leak.Stack)})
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
	converted.Notes = jsonNotes(fault.Notes)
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
