package trace

import "encoding/json"

// Outlines have the whole of each value that is too large for its box, for the reader to open.
//
// A value is a tree of parts. Its leaves are on a sheet, by their part and their offset in the object. A leaf that is
// a container has runs of elements on other sheets. So a write to one element costs one detail, wherever it lies.
type Outlines struct {
	Parts   []Part   `json:"parts"`
	Sheets  []Sheet  `json:"sheets"`
	Details []Detail `json:"details"` // in order of step
}

// An Outline is the root of an object's value, from a step on. Before that step its box has shown all of it.
type Outline struct {
	Since  int    `json:"since"`
	Sheet  int    `json:"sheet"`
	Part   int    `json:"part"`
	Offset uint64 `json:"offset"`
}

// The kinds of part. Records, arrays and characters are no leaves.
const (
	valuePart      = "value"
	recordPart     = "record"
	arrayPart      = "array"
	charactersPart = "characters" // an array of chunks, of which the last may be short
	chunkPart      = "chunk"      // some bytes in hexadecimal, with ? for an unwritten digit
	choicePart     = "choice"     // its members are its variants, and its offset is the index of the one that it holds
	sequencePart   = "sequence"
	mapPart        = "map"
	textPart       = "text" // a container whose run, if its text is cut, counts bytes on a sheet of chunks
	bitsPart       = "bits" // likewise, but its run counts bits
)

// A Part is a type.
type Part struct {
	Kind    string   `json:"kind"`
	Type    string   `json:"type"`
	Size    uint64   `json:"size"`
	Element int      `json:"element"`
	Members []Member `json:"members,omitempty"`
}

// A Member is a part of a record.
type Member struct {
	Label  string `json:"label"`
	Part   int    `json:"part"`
	Offset uint64 `json:"offset"`
}

// A Sheet has the leaves of some values of one type that lie in a row in one object.
type Sheet struct {
	// Until is the step from which it is not recorded, since that would take too much of the page; or None.
	Until int `json:"until"`
}

// A Detail says something of a sheet from a step on. A leaf is unwritten until its first.
// It is one of these, as JSON tells by what follows [step, sheet, offset, part]:
//
//   - the texts of some leaves, each a stride after the last: stride, [text...];
//   - one leaf: 0, [text], target, offset, and for a container [kept at the start, kept at the end, run...];
//   - with no part, that the element at the offset is repeated so many times after it: stride, count.
type Detail struct {
	Step, Sheet int
	At          uint64
	Part        int
	Stride      uint64
	Repeats     uint64
	Texts       []string
	Target      int
	Offset      int64
	Runs        *Splice
}

// A Splice changes the runs of a container: all but the first and the last few are replaced.
type Splice struct {
	First, Last int
	Runs        []Run
}

// A Run is some elements of a container, which lie on a sheet from an offset on.
type Run struct {
	Sheet         int
	Offset, Count uint64
}

// MarshalJSON keeps details short, as there may be very many.
func (d Detail) MarshalJSON() ([]byte, error) {
	fields := []any{d.Step, d.Sheet, d.At, d.Part, d.Stride}
	switch {
	case d.Part == None:
		return json.Marshal(append(fields, d.Repeats))
	case d.Runs != nil:
		splice := []any{d.Runs.First, d.Runs.Last}
		for _, run := range d.Runs.Runs {
			splice = append(splice, []any{run.Sheet, run.Offset, run.Count})
		}
		return json.Marshal(append(fields, d.Texts, d.Target, d.Offset, splice))
	case d.Target != None || d.Offset != 0:
		return json.Marshal(append(fields, d.Texts, d.Target, d.Offset))
	}
	return json.Marshal(append(fields, d.Texts))
}
