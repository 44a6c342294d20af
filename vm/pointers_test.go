package vm_test

import (
	"encoding/binary"
	"errors"
	"testing"

	"github.com/irrun/irrun/vm"
)

const pointerFunctions = `
declare ptr @malloc(i64)
declare void @free(ptr)
define ptr @make(i64 %size) {
  %p = call ptr @malloc(i64 %size)
  ret ptr %p
}
define void @replace(ptr %p) {
  call void @free(ptr %p)
  call ptr @malloc(i64 16)
  ret void
}
define i8 @at(ptr %p, i64 %i) {
  %q = getelementptr i8, ptr %p, i64 %i
  %byte = load i8, ptr %q
  ret i8 %byte
}
define i8 @indirect(ptr %pp) {
  %p = load ptr, ptr %pp
  %byte = load i8, ptr %p
  ret i8 %byte
}
define i64 @number(ptr %p) {
  %n = ptrtoint ptr %p to i64
  ret i64 %n
}
define ptr @holder() {
  %outer = call ptr @malloc(i64 16)
  %inner = call ptr @malloc(i64 16)
  store ptr %inner, ptr %outer
  ret ptr %outer
}
`

func wantFault(t *testing.T, kind, what string, err error) {
	t.Helper()
	if fault, ok := errors.AsType[*vm.Fault](err); !ok || fault.Kind != kind {
		t.Errorf("%s gives %v, not %s", what, err, kind)
	}
}

func TestAPointerIsTheProgramsOwnNumber(t *testing.T) {
	m := open(t, mustCompile(pointerFunctions), vm.Options{})
	text, slot := must(m.Allocate(16)), must(m.Allocate(8))
	err := errors.Join(m.Write(text+3, []byte{7}), m.Write(slot, binary.LittleEndian.AppendUint64(nil, uint64(text+3))))
	if err != nil {
		t.Fatal(err)
	}
	wantResult(t, int64(text), m, "number", text)
	wantResult(t, int8(7), m, "indirect", slot)
	wantResult(t, int8(7), m, "at", text+16, -13)
	wantResult(t, int8(7), m, "at", text-8, 11)

	outer := must(call(t.Context(), m, "holder")).(vm.Pointer)
	inner := vm.Pointer(binary.LittleEndian.Uint64(must(m.Read(outer, 8))))
	if err := errors.Join(m.Write(inner, []byte{1}), m.Free(inner)); err != nil {
		t.Errorf("a pointer that was read from memory is refused: %v", err)
	}
}

func TestGosPointersAreCheckedAgainstTheirOwnObjects(t *testing.T) {
	m := open(t, mustCompile(pointerFunctions), vm.Options{})
	first := must(m.Allocate(16))
	must(m.Allocate(16))
	wantFault(t, "out-of-bounds", "a write past the end", m.Write(first+16, []byte{0}))
	_, err := call(t.Context(), m, "at", first, 32)
	wantFault(t, "out-of-bounds", "the program's read of the next block", err)

	for range 100 {
		if err := m.Free(first); err != nil {
			t.Fatal(err)
		}
		second := must(m.Allocate(16))
		wantFault(t, "use-after-free", "a write after Free and Allocate", m.Write(first, []byte{0}))
		first = second
	}

	made := must(call(t.Context(), m, "make", 16)).(vm.Pointer)
	must(call(t.Context(), m, "replace", made))
	wantFault(t, "use-after-free", "a write after the program has reused the block", m.Write(made+4, []byte{0}))
	_, err = call(t.Context(), m, "at", made, 0)
	wantFault(t, "use-after-free", "the program's read of that", err)
}
