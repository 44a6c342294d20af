package shape

import (
	"encoding/hex"
	"fmt"
	"strings"
	"testing"

	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/internal/source/debuginfo"
	"github.com/irrun/irrun/ir"
)

// commonTypes are int, char, unsigned, char *, and int *.
const commonTypes = `
!10 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!11 = !DIBasicType(name: "char", size: 8, encoding: DW_ATE_signed_char)
!12 = !DIBasicType(name: "unsigned", size: 32, encoding: DW_ATE_unsigned)
!13 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !11, size: 64)
!14 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !10, size: 64)
`

// shapeOf takes an IR type, or a metadata node that can call itself !1.
func shapeOf(t *testing.T, written string) *Shape {
	text := "@v = external global " + written
	if written[0] == '!' {
		text = "@v = global i8 0, !dbg !0\n!0 = !DIGlobalVariableExpression(var: !2, expr: !DIExpression())\n" +
			"!2 = distinct !DIGlobalVariable(name: \"v\", type: !1)\n!1 = distinct " + written + commonTypes
	}
	module := parse(t, text)
	global := module.Global("v").(*ir.Variable)
	if source, ok := debuginfo.Global(global); ok {
		return OfSource(source.Type, module.Layout())
	}
	return OfIR(global.ValueType(), module.Layout())
}

func record(name string, bits int, members ...string) string {
	const node = `!DICompositeType(tag: DW_TAG_structure_type, name: %q, size: %d, elements: !{%s})`
	return fmt.Sprintf(node, name, bits, strings.Join(members, ", "))
}

func member(name, typ string, offset int, others string) string {
	const node = `!DIDerivedType(tag: DW_TAG_member, name: %q, baseType: %s, offset: %d%s)`
	return fmt.Sprintf(node, name, typ, offset, others)
}

func array(elem string, lengths ...int) string {
	var ranges []string
	for _, length := range lengths {
		ranges = append(ranges, fmt.Sprintf("!DISubrange(count: %d)", length))
	}
	const node = `!DICompositeType(tag: DW_TAG_array_type, baseType: %s, elements: !{%s})`
	return fmt.Sprintf(node, elem, strings.Join(ranges, ", "))
}

// objects is a memory that has a few, by their addresses.
type objects map[uint64][]byte

func (o objects) rest(p memory.Pointer) []byte {
	for address, bytes := range o {
		if offset := p.Address - address; offset < uint64(len(bytes)) {
			return bytes[offset:]
		}
	}
	return nil
}

func (o objects) Room(p memory.Pointer) uint64     { return uint64(len(o.rest(p))) }
func (objects) TypeOfVtable(memory.Pointer) *Shape { return nil }

func (o objects) Read(p memory.Pointer, size uint64) memory.Contents {
	return memory.Contents{Bytes: o.rest(p)[:min(size, o.Room(p))]}
}

var formatter = Formatter{
	Parts:   8,
	Pointer: func(p memory.Pointer) string { return fmt.Sprintf("@%x", p.Address) },
	Memory:  objects{0x10: []byte("hi\n\x00junk"), 0x20: {1, 0, 0, 0, 2, 0, 0, 0}},
}

func TestFormat(t *testing.T) {
	const colour = `!DICompositeType(tag: DW_TAG_enumeration_type, name: "colour", size: 32, baseType: !12,
		elements: !{!DIEnumerator(name: "RED", value: 1), !DIEnumerator(name: "ALL", value: -1)})`
	base := `!DIDerivedType(tag: DW_TAG_inheritance, baseType: ` + record("base", 32, member("x", "!10", 0, "")) + `)`
	vectorImpl := record("impl", 128, member("_M_start", "!14", 0, ""), member("_M_finish", "!14", 64, ""))
	vector := record("vector<int, std::allocator<int> >", 128, member("_M_impl", vectorImpl, 0, ""))
	characters := record("s", 128,
		member("c", "!11", 0, ""), member("a", array("!11", 4), 8, ""), member("p", "!13", 64, ""))
	for _, test := range []struct{ name, typ, bytes, want string }{
		{"a negative integer", "i16", "feff", "-2"},
		{"an odd width", "i3", "07", "-1"},
		{"a truth value", "i1", "01", "true"},
		{"a float", "float", "cdcccc3d", "0.1"},
		{"an infinity", "double", "000000000000f07f", "inf"},
		{"a long double", "x86_fp80", "00000000000000c0ff3f000000000000", "1.5"},
		{"an IR struct", "{ i8, ptr }", "05000000000000002000000000000000", "{5, @20}"},
		{"a packed vector", "<8 x i1>", "81", "<81>"},
		{"bytes that are text", "[4 x i8]", "68690000", `"hi"`},
		{"bytes that are not", "[3 x i8]", "0102ff", "[1, 2, -1]"},
		{"repeats", "[10 x i8]", "01" + strings.Repeat("00", 9), "[1, 0 <9 times>]"},
		{"a long array", "[10 x i8]", "00010203040506070809", "[0, 1, 2, 3, 4, 5, 6, ... 3 more]"},
		{"too few bytes", "{ i8, [2 x i16], i32 }", "01000200", "{1, [2, ?], ?}"},
		{"an enumerator", colour, "01000000", "RED"},
		{"an enumerator of all ones", colour, "ffffffff", "ALL"},
		{"no enumerator", colour, "07000000", "7"},
		{"characters", characters, "276100ff000000001000000000000000", `{c = 39 '\'', a = "a\0\xff", p = "hi\n" @10}`},
		{"bit fields", record("s", 32, member("a", "!10", 0, ", size: 3"), member("b", "!12", 3, ", size: 9")),
			"0e080000", "{a = -2, b = 257}"},
		{"a base", record("s", 64, base, member("y", "!10", 32, "")), "0100000002000000", "{x = 1, y = 2}"},
		{"two dimensions", array("!10", 2, 1), "0100000002000000", "[[1], [2]]"},
		{"a flexible array", record("s", 32, member("n", "!10", 0, ""), member("rest", array("!10", -1), 32, "")),
			"020000000300000004000000", "{n = 2, rest = [3, 4]}"},
		{"a reference", `!DIDerivedType(tag: DW_TAG_reference_type, baseType: !10)`, "2000000000000000", "1"},
		{"a std::string", record("basic_string<char, std::char_traits<char>, std::allocator<char> >", 0),
			"10000000000000000200" + strings.Repeat("00", 22), `"hi"`},
		{"a std::vector", vector, "20000000000000002800000000000000", "[1, 2]"},
		{"a std::vector past its block", vector, "20000000000000003000000000000000", "<4 unreadable elements at @20>"},
		{"a struct within itself", record("s", 32, member("a", "!1", 0, ""), member("b", "!1", 0, "")),
			"00000000", strings.Repeat("{a = ", 7) + "{...}" + strings.Repeat(", ...}", 7)},
		{"a base of itself", record("s", 32, member("", "!1", 0, ""), member("", "!1", 0, "")), "00000000", "{}"},
		{"a field far outside", record("s", 32, member("a", "!10", 1<<30, "")), "00000000", "{a = ?}"},
		{"an absurd array", array("!10", 1<<30, 1<<30, 1<<30), "00000000", "[?]"},
	} {
		t.Run(test.name, func(t *testing.T) {
			bytes, err := hex.DecodeString(test.bytes)
			got := formatter.Format(shapeOf(t, test.typ), memory.Contents{Bytes: bytes})
			if err != nil || got != test.want {
				t.Errorf("got %s, want %s (%v)", got, test.want, err)
			}
		})
	}
}

func TestFormatUnwritten(t *testing.T) {
	all := ^uint64(0)
	bitFields := record("s", 32, member("a", "!10", 0, ", size: 3"), member("b", "!12", 3, ", size: 9"))
	vectorImpl := record("impl", 128, member("_M_start", "!14", 0, ""), member("_M_finish", "!14", 64, ""))
	vector := record("vector<int, std::allocator<int> >", 128, member("_M_impl", vectorImpl, 0, ""))
	for _, test := range []struct {
		name, typ, bytes string
		unwritten        []uint64
		want             string
	}{
		{"an integer", "i16", "0100", []uint64{all}, "?"},
		{"part of one", "i16", "4100", []uint64{0xff10}, "0x???1"},
		{"the padding of a truth value", "i1", "01", []uint64{0xfe}, "true"},
		{"the padding of a long double", "x86_fp80", "00000000000000c0ff3f000000000000", []uint64{0, all << 16}, "1.5"},
		{"part of a pointer", "ptr", "2000000000000000", []uint64{1 << 63}, "?"},
		{"a packed vector", "<16 x i1>", "8100", []uint64{0xff00}, "<81 ??>"},
		{"one bit field", bitFields, "06000000", []uint64{all << 4}, "{a = -2, b = ?}"},
		{"a run over stale bytes", "[9 x i8]", "010203040506070809", []uint64{all << 8, all}, "[1, ? <8 times>]"},
		{"zeros before a run", "[16 x i8]", strings.Repeat("00", 16), []uint64{0, all}, "[0 <8 times>, ? <8 times>]"},
		{"a gap in text", array("!11", 5), "6162636465", []uint64{0xffff00}, `["a", ? <2 times>, "de"]`},
		{"half a std::vector", vector, "20000000000000000000000000000000", []uint64{0, all}, "?"},
	} {
		bytes, err := hex.DecodeString(test.bytes)
		data := memory.Contents{Bytes: bytes, Written: memory.WrittenExcept(test.unwritten...)}
		if got := formatter.Format(shapeOf(t, test.typ), data); err != nil || got != test.want {
			t.Errorf("%s: got %s, want %s (%v)", test.name, got, test.want, err)
		}
	}
}

func TestPointersKeepTheirTags(t *testing.T) {
	const stale, fresh = 4, 8
	words := memory.NewWords(9)
	for i := range words.Len() {
		words.Set(i, memory.Pointer{Address: 0x20, Tag: stale}.Word())
	}
	words.Set(8, memory.Pointer{Address: 0x20, Tag: fresh}.Word())
	tagOf := func(p memory.Pointer) string { return fmt.Sprint(p.Tag) }

	f := Formatter{Pointer: tagOf, Memory: formatter.Memory}
	if got, want := f.Format(shapeOf(t, "[9 x ptr]"), words.Contents()), "[4 <8 times>, 8]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	for written, want := range map[string]string{"<2 x ptr>": "<4, 8>", "{ i64, [1 x ptr] }": "{ 32, [8] }"} {
		module := parse(t, "@v = external global "+written)
		if got := FormatValue(module.Layout(), module.Global("v").ValueType(), words.From(7), tagOf); got != want {
			t.Errorf("%s: got %s, want %s", written, got, want)
		}
	}
}

func TestNames(t *testing.T) {
	const longVector = "const class vector<" +
		"std::__cxx11::basic_string<char, std::char_traits<char>, std::allocator<char> >, " +
		"std::allocator<std::pair<int, int> > > &"
	named := func(name string) *Shape { return &Shape{Name: name} }
	for _, test := range []struct{ got, want string }{
		{PointerTo(named("int"), 8).Name, "int *"},
		{PointerTo(named("int *"), 8).Name, "int **"},
		{PointerTo(named("int[3]"), 8).Name, "int (*)[3]"},
		{PointerTo(named("int (*)(void)"), 8).Name, "int (**)(void)"},
		{ArrayOf(named("int[3]"), 2).Name, "int[2][3]"},
		{readable("class Shape *"), "Shape *"},
		{readable(longVector), "const vector<std::string> &"},
	} {
		if test.got != test.want {
			t.Errorf("got %s, want %s", test.got, test.want)
		}
	}
}
