package report

import (
	"bytes"
	"path/filepath"

	"github.com/google/pprof/profile"

	"github.com/irrun/irrun/vm"
)

// HeapProfile returns allocations by stack in pprof's format, with the sample types of Go's own heap profiles.
func HeapProfile(program string, sites []vm.AllocationSite) ([]byte, error) {
	b := &profileBuilder{functions: map[[2]string]*profile.Function{}, locations: map[profile.Line]*profile.Location{}}
	b.SampleType = []*profile.ValueType{
		{Type: "alloc_objects", Unit: "count"}, {Type: "alloc_space", Unit: "bytes"},
		{Type: "inuse_objects", Unit: "count"}, {Type: "inuse_space", Unit: "bytes"},
	}
	b.DefaultSampleType = "alloc_space"
	b.Mapping = []*profile.Mapping{{ID: 1, File: program, HasFunctions: true, HasFilenames: true, HasLineNumbers: true}}
	for _, site := range sites {
		sample := &profile.Sample{
			Value: []int64{int64(site.Blocks), int64(site.Bytes), int64(site.LiveBlocks), int64(site.LiveBytes)},
		}
		for i, frame := range site.Stack {
			// Without malloc itself, the top of the profile is the code that calls it.
			if i > 0 || len(site.Stack) == 1 {
				sample.Location = append(sample.Location, b.location(frame))
			}
		}
		b.Sample = append(b.Sample, sample)
	}
	var encoded bytes.Buffer
	err := b.Write(&encoded)
	return encoded.Bytes(), err
}

type profileBuilder struct {
	profile.Profile
	functions map[[2]string]*profile.Function
	locations map[profile.Line]*profile.Location
}

func (b *profileBuilder) location(frame vm.Frame) *profile.Location {
	file := frame.File
	if file != "" && !filepath.IsAbs(file) {
		file = filepath.Join(frame.Directory, file)
	}
	key := [2]string{frame.Function, file}
	if b.functions[key] == nil {
		b.functions[key] = &profile.Function{ID: uint64(len(b.Function) + 1), Name: frame.Function, Filename: file}
		b.Function = append(b.Function, b.functions[key])
	}
	line := profile.Line{Function: b.functions[key], Line: int64(frame.Line)}
	if b.locations[line] == nil {
		id := uint64(len(b.Location) + 1)
		b.locations[line] = &profile.Location{ID: id, Mapping: b.Mapping[0], Line: []profile.Line{line}}
		b.Location = append(b.Location, b.locations[line])
	}
	return b.locations[line]
}
