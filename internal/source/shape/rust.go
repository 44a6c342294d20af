package shape

import (
	"math"
	"regexp"
	"strings"

	"github.com/irrun/irrun/internal/source/debuginfo"
)

// rustStd knows Rust's standard library, and the structs that rustc makes of enums and wide pointers.
// A Box of a sized value needs nothing, as it is described as a pointer.
func rustStd(s *Shape, template string) meaning {
	if !s.source.IsRust() {
		return meaning{}
	}
	r := &rust{s: s}
	if variants, tag := s.source.Variants(); len(variants) > 0 {
		return r.enum(variants, tag)
	}
	switch s.source.OutermostNamespace() {
	case "":
		return r.widePointer()
	case "alloc", "core", "std":
		return r.libraryType(template)
	}
	return meaning{}
}

// A rust works out the meaning of one shape.
type rust struct {
	finder
	s *Shape
}

func (r *rust) libraryType(template string) meaning {
	switch template {
	case "Vec":
		return r.vector(Sequence, r.s.argument(0))
	case "String":
		return r.vector(Text, textByte)
	case "VecDeque":
		return r.ring()
	case "HashMap":
		return r.hashTable(Map)
	case "HashSet":
		return r.hashTable(Set)
	case "Rc", "Arc", "Weak":
		return r.shared()
	case "Cell", "RefCell", "UnsafeCell", "ManuallyDrop", "Ref", "RefMut":
		return r.wrapper("value")
	case "Mutex", "RwLock":
		return r.wrapper("data")
	case "NonNull":
		return r.wrapper("pointer")
	}
	return meaning{}
}

// textByte is an element of a str, which debug info takes for a number.
var textByte = &Shape{Kind: Character, Name: "u8", Size: 1}

func (r *rust) wrapper(name string) meaning {
	inner := r.member(r.s, name)
	return r.result(meaning{wrapped: &inner})
}

func (r *rust) enum(variants []debuginfo.Variant, tag debuginfo.Member) meaning {
	choice := &Choice{}
	if tag.Type != nil {
		choice.tag = Field{Shape: r.s.part(tag.Type), Offset: tag.BitOffset / 8}
		if !choice.tag.Shape.IsInteger() {
			return meaning{}
		}
	}
	for _, each := range variants {
		fields := r.s.part(each.Type).Members()
		choice.Variants = append(choice.Variants, Variant{Name: each.Name, Fields: fields, tag: each.Tag})
	}
	return meaning{choice: choice}
}

var pointerToStr = regexp.MustCompile(`^(&(mut )?|\*(const|mut) |alloc::boxed::Box<)str\b`)

// widePointer is a pointer to a slice or a str, which has a length, or to a trait object, which has a vtable.
func (r *rust) widePointer() meaning {
	if _, isDynamic := r.s.Member("vtable"); isDynamic {
		pointer, table := r.scalar(r.s, "pointer"), r.scalar(r.s, "vtable")
		return r.result(meaning{handle: &Handle{read: func(w *walk) Referent {
			return Referent{Shape: w.memory.TypeOfVtable(w.pointer(table)), First: w.pointer(pointer)}
		}}})
	}
	first, hasFirst := r.s.Member("data_ptr")
	if !hasFirst {
		return meaning{}
	}
	kind, elem, length := Sequence, first.Shape.Elem(), r.scalar(r.s, "length")
	if pointerToStr.MatchString(r.s.tag) {
		kind, elem = Text, textByte
	}
	if !strings.HasPrefix(r.s.tag, "alloc::boxed::Box<") {
		return r.view(kind, elem, first, length)
	}
	return r.buffer(kind, elem, first, length)
}

func (r *rust) vector(kind ContainerKind, elem *Shape) meaning {
	return r.buffer(kind, elem, r.scalar(r.s, "buf", "ptr"), r.scalar(r.s, "len"))
}

func (r *rust) ring() meaning {
	buffer, capacity := r.scalar(r.s, "buf", "ptr"), r.scalar(r.s, "buf", "cap")
	head, length, elem := r.scalar(r.s, "head"), r.scalar(r.s, "len"), r.s.argument(0)
	return r.container(Container{Elem: elem, walk: func(w *walk) {
		first, skipped, room := w.pointer(buffer), w.number(head), w.number(capacity)
		w.Count = w.number(length)
		if skipped > room || w.Count > room {
			w.damage(first)
		}
		beforeEnd := min(w.Count, room-skipped)
		w.add(first.After(skipped*elem.Size), beforeEnd)
		w.add(first, w.Count-beforeEnd)
		w.own(first, elem)
	}})
}

// hashTable reads hashbrown's, which has a control byte for each bucket, and the buckets before those in reverse.
func (r *rust) hashTable(kind ContainerKind) meaning {
	table := r.member(r.s, "table")
	controls, mask, items := r.scalar(r.s, "ctrl"), r.scalar(r.s, "bucket_mask"), r.scalar(r.s, "items")
	elem := r.sized(table.Shape.argument(0))
	if kind == Set {
		elem = r.s.argument(0) // its pair with () is laid out alike
	}
	return r.container(Container{Kind: kind, Elem: elem, walk: func(w *walk) {
		const isVacant = 0x80
		first, buckets := w.pointer(controls), w.number(mask)+1
		w.Count = w.number(items)
		for i, control := range w.memory.Read(first, buckets).Bytes {
			if !w.wantsMore() {
				break
			}
			if control&isVacant == 0 {
				w.add(first.Before(uint64(i+1)*elem.Size), 1)
			}
		}
		if w.wantsMore() {
			w.damage(first)
		}
		w.own(first, nil)
	}})
}

func (r *rust) shared() meaning {
	pointer := r.scalar(r.s, "ptr")
	inner := r.sized(pointer.Shape.Elem())
	strong, weak := r.scalar(inner, "strong"), r.scalar(inner, "weak")
	members := inner.Members()
	if r.hasFailed || len(members) != 3 {
		return meaning{}
	}
	value := members[2]
	value.Name = ""
	if _, isWide := r.member(r.s, "ptr", "pointer").Shape.Member("length"); isWide {
		return r.sharedSlice(pointer, value)
	}
	if r.member(r.s, "ptr", "pointer").Shape.Kind != Pointer {
		return meaning{} // the place of a trait object in its block depends on its type
	}
	strong.Name, weak.Name = "strong", "weak"
	whole := recordOf(value.Shape.Name, value.Shape, internal([]Field{strong, weak}), value)
	read := func(w *walk) Referent {
		block := w.pointer(pointer)
		if isFromWeakNew := block.Address == math.MaxUint64>>(64-8*r.s.pointerSize); isFromWeakNew {
			return Referent{Shape: value.Shape}
		}
		w.Blocks = append(w.Blocks, Block{First: block, Shape: whole, HoldsTarget: true})
		return Referent{Shape: value.Shape, First: block.After(value.Offset), Counts: w.counts(block, strong, weak, 0)}
	}
	return meaning{handle: &Handle{Target: value.Shape, IsCounted: true, read: read}}
}

// sharedSlice is an Rc<str> or an Rc<[T]>.
func (r *rust) sharedSlice(pointer, value Field) meaning {
	kind, elem, length := Sequence, value.Shape, r.scalar(r.s, "length")
	if strings.Contains(r.s.tag, "<str,") {
		kind, elem = Text, textByte
	}
	return r.container(Container{Kind: kind, Elem: elem, walk: func(w *walk) {
		w.array(w.pointer(pointer).After(value.Offset), w.number(length))
		w.own(w.pointer(pointer), nil)
	}})
}

// rustPosition matches the name that rustc gives to a field of a tuple.
var rustPosition = regexp.MustCompile(`^__\d+$`)

// rustClutter is what rustc puts in a name that a program leaves out: paths, and the default allocator and hasher.
var rustClutter = regexp.MustCompile(
	`^(struct|enum|union) |, alloc::alloc::Global|, std::hash::random::RandomState|(\w+|\{\w+#\d+\})::`)

func readableRust(name string) string { return rustClutter.ReplaceAllString(name, "") }
