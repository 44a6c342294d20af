package ir

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math/bits"
	"slices"
	"strconv"
	"strings"
)

const (
	// layoutDefaults is what LLVM assumes wherever a layout string is silent.
	layoutDefaults = "e-p:64:64-i1:8-i8:8-i16:16-i32:32-i64:32-f16:16-f32:32-f64:64-f128:128-v64:64-v128:128-a:0"
	layoutOfAMD64  = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
)

// ParseLayout reads the string of a target datalayout line. The empty string
// stands for x86-64's; any other amends LLVM's defaults.
func ParseLayout(spec string) (*Layout, error) {
	l := &Layout{
		spec:     spec,
		pointers: map[uint64]pointerLayout{},
		integers: map[uint64]uint64{},
		floats:   map[uint64]uint64{},
		vectors:  map[uint64]uint64{},
	}
	for part := range strings.SplitSeq(layoutDefaults+"-"+cmp.Or(spec, layoutOfAMD64), "-") {
		if err := l.amend(part); err != nil {
			return nil, fmt.Errorf("bad data layout: in %q, %w", part, err)
		}
	}
	l.integerWidths = slices.Sorted(maps.Keys(l.integers))
	return l, nil
}

// amend applies one part of a layout string.
func (l *Layout) amend(part string) error {
	switch part {
	case "":
		return nil
	case "e", "E":
		l.bigEndian = part == "E"
		return nil
	case "ve":
		l.vectorsAlignAsElements = true
		return nil
	}
	fields := strings.Split(part[1:], ":")
	switch part[0] {
	case 'p':
		return l.amendPointer(fields)
	case 'i':
		return amendAlignments(l.integers, fields)
	case 'f':
		return amendAlignments(l.floats, fields)
	case 'v':
		return amendAlignments(l.vectors, fields)
	case 'a':
		var err error
		l.structAlign, err = layoutAlignment(fields[1:])
		return err
	case 'm', 'n', 's', 'S', 'A', 'G', 'P', 'F':
		return nil // mangling, registers, the stack and default address spaces bear on no type's size
	}
	return fmt.Errorf("%q is not a known specifier", part[:1])
}

// amendPointer reads the fields of p[flags][address space][(name)]:width:alignment[:preferred[:index width]].
func (l *Layout) amendPointer(fields []string) error {
	if len(fields) < 2 {
		return errors.New("the pointer's width is missing")
	}
	number, _, _ := strings.Cut(strings.TrimLeft(fields[0], "euzo"), "(")
	space, spaceErr := layoutNumber(cmp.Or(number, "0"))
	width, widthErr := layoutWidth(fields[1])
	align, alignErr := layoutAlignment(fields[2:])
	indexWidth, indexErr := width, error(nil)
	if len(fields) > 4 {
		indexWidth, indexErr = layoutWidth(fields[4])
	}
	l.pointers[space] = pointerLayout{bits: width, indexBits: min(indexWidth, width), align: align}
	return cmp.Or(spaceErr, widthErr, alignErr, indexErr)
}

func amendAlignments(alignments map[uint64]uint64, fields []string) error {
	width, widthErr := layoutWidth(fields[0])
	align, alignErr := layoutAlignment(fields[1:])
	alignments[width] = align
	return cmp.Or(widthErr, alignErr)
}

// layoutAlignment returns the first of the fields in bytes. The rest are only preferences.
func layoutAlignment(fields []string) (uint64, error) {
	if len(fields) == 0 {
		return 0, errors.New("the alignment is missing")
	}
	align, err := layoutNumber(fields[0])
	if err == nil && (align%8 != 0 || bits.OnesCount64(align) > 1) {
		err = fmt.Errorf("an alignment of %d bits is not a power of two in bytes", align)
	}
	return max(align/8, 1), err
}

func layoutWidth(text string) (uint64, error) {
	width, err := layoutNumber(text)
	if err == nil && width == 0 {
		err = errors.New("a width cannot be 0")
	}
	return width, err
}

func layoutNumber(text string) (uint64, error) {
	number, err := strconv.ParseUint(text, 10, 24)
	if err != nil {
		return 0, fmt.Errorf("expected a number below 2^24, found %q", text)
	}
	return number, nil
}
