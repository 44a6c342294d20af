package containment

import (
	"cmp"
	"encoding/binary"
	"regexp"
	"slices"
	"strings"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/vm"
)

var (
	typeInfos = []string{"_ZTIi", "_ZTIPKc", "_ZTISt9exception", "_ZTISt12out_of_range", "typeinfo for std::iostream"}
	vtables   = []string{
		"_ZTVN10__cxxabiv120__si_class_type_infoE",
		"_ZTVN10__cxxabiv121__vmi_class_type_infoE",
		"_ZTVN10__cxxabiv119__pointer_type_infoE",
	}
	standardFiles = []string{"stdin", "stdout"}
)

// A kit builds the objects that the C++ libraries construct differently.
type kit interface {
	// standardStreams returns the symbols of cin, cout, wcin and wcout, which also tell the linker the library.
	standardStreams() []string
	string(c *caller, w width) value
	// stream returns an open stream of some class, such as "ifstream".
	stream(c *caller, w width, class string) value
	facet(c *caller, class string) value
}

var kits = [...]kit{abi.Libstdcxx: libstdcxxKit{}, abi.Libcxx: libcxxKit{}}

func (c *caller) kit() kit { return kits[c.library] }

// A maker has the library build a sound object, for the functions whose names it matches.
type maker struct {
	wantedBy *regexp.Regexp
	make     func(*caller) value
}

func makersFor(name string) (found []maker) {
	for _, each := range makers {
		if each.wantedBy.MatchString(name) {
			found = append(found, each)
		}
	}
	if class, _, isMember := strings.Cut(name, ">::"); isMember {
		if facet := class + ">"; facetNames.MatchString(facet) {
			found = append(found, maker{facetNames, func(c *caller) value { return c.kit().facet(c, facet) }})
		}
	}
	slices.SortStableFunc(found, func(a, b maker) int {
		return cmp.Compare(a.wantedBy.FindStringIndex(name)[0], b.wantedBy.FindStringIndex(name)[0])
	})
	return found
}

var facetNames = regexp.MustCompile(`^std::(ctype|codecvt|num|collate|time|__timepunct)`)

var takesFile = regexp.MustCompile(
	`^_*(isoc.._)?v?f(get|put|read|write|seek|tell|w?printf|w?scanf|set|flush|close|wide)|` +
		`getline$|getdelim|etw?c$|setv?buf|reopen|_IO_FILE`)

var makers = func() []maker {
	all := []maker{
		{takesFile, (*caller).file},
		{regexp.MustCompile(`printf|scanf|str[fp]time|fmt`), func(c *caller) value { return c.text(pick(c, formats)) }},
		{regexp.MustCompile(`wprintf|wscanf|wcsftime`), func(c *caller) value { return c.wideText(pick(c, formats)) }},
		{regexp.MustCompile(`wcs|wmem|wchar_t const\*`), func(c *caller) value { return c.wideText(pick(c, texts)) }},
		{regexp.MustCompile(`std::locale`), (*caller).locale},
		{regexp.MustCompile(`std::locale::_Impl`), func(c *caller) value { return c.load(c.locale()) }},
		{regexp.MustCompile(`_cxa_|_Unwind|dynamic_cast`), (*caller).exception},
		{regexp.MustCompile(`_cxa_|dynamic_cast|type_info`), (*caller).typeInfo},
		{regexp.MustCompile(`std::pmr`), (*caller).pool},
	}
	const ostreamOffset, bufferOffset, iosOffset = 16, 24, 128 // within a stringstream of either library
	for _, w := range []width{"", "w"} {
		add := func(pattern string, build func(width, *caller) value) {
			wantedBy := regexp.MustCompile(`std::` + string(w) + pattern + `\b`)
			all = append(all, maker{wantedBy: wantedBy, make: func(c *caller) value { return build(w, c) }})
		}
		part := func(of func(width, *caller) value, offset uint64) func(width, *caller) value {
			return func(w width, c *caller) value {
				whole := of(w, c)
				return value{whole.word + offset, "part of " + whole.origin}
			}
		}
		add(`string`, width.string)
		add(`(istream|iostream|stringstream)`, width.stream)
		add(`istream`, func(w width, c *caller) value { return c.global(c.kit().standardStreams()[2*len(w)]) })
		add(`ostream`, part(width.stream, ostreamOffset))
		add(`ostream`, func(w width, c *caller) value { return c.global(c.kit().standardStreams()[2*len(w)+1]) })
		add(`(streambuf|streambuf_iterator|[io]streambuf_iterator)`, part(width.stream, bufferOffset))
		add(`stringbuf`, part(width.stringStream, bufferOffset))
		add(`(ios|ios_base)`, part(width.stringStream, iosOffset))
		add(`filebuf`, part(width.fileStream, bufferOffset))
		add(`fstream`, width.fileStream)
		for _, class := range []string{"istringstream", "ostringstream", "ifstream", "ofstream"} {
			add(class, func(w width, c *caller) value { return w.open(c, class) })
		}
	}
	return all
}()

func (c *caller) construct(constructor string, args ...value) value {
	this := c.block("room", make([]byte, 2*blockSize))
	c.build(constructor, append([]value{this}, args...)...)
	class, _, _ := strings.Cut(constructor, "::basic_")
	return value{this.word, "a " + class}
}

func (c *caller) load(at value) value {
	word := make([]byte, 8)
	data, _ := c.machine.Read(vm.Pointer(at.word), 8)
	copy(word, data)
	return value{binary.LittleEndian.Uint64(word), "what is in " + at.origin}
}

func (c *caller) file() value {
	mode := pick(c, []string{"r", "w+", "a+"})
	switch c.random.IntN(4) {
	case 0:
		return c.load(c.global(pick(c, standardFiles)))
	case 1:
		return c.build("fmemopen", c.text(pick(c, texts)), number(pick(c, smallNumbers)), c.text(mode))
	case 2:
		return c.build("open_memstream", c.zeros(), c.zeros())
	}
	return c.build("tmpfile")
}

var inAndOut = number(24) // as a std::ios_base::openmode

// A width is what stands before "string" in the name of a class.
type width string

func (w width) string(c *caller) value { return c.kit().string(c, w) }

func (w width) open(c *caller, class string) value { return c.kit().stream(c, w, class) }

func (c *caller) path() value {
	return c.text(pick(c, []string{"/dev/null", "/dev/stdin", "/dev/stdout"}))
}

func (w width) stringStream(c *caller) value { return w.open(c, "stringstream") }
func (w width) fileStream(c *caller) value   { return w.open(c, "fstream") }
func (w width) stream(c *caller) value {
	return w.open(c, pick(c, []string{"stringstream", "fstream"}))
}

func (c *caller) locale() value {
	return c.construct("std::locale::locale(char const*)", c.text(pick(c, []string{"C", "C.UTF-8"})))
}

func (c *caller) pool() value {
	const constructor = "std::pmr::unsynchronized_pool_resource::unsynchronized_pool_resource" +
		"(std::pmr::pool_options const&, std::pmr::memory_resource*)"
	return c.construct(constructor, c.zeros(), c.build("std::pmr::new_delete_resource()"))
}

func (c *caller) exception() value { return c.build("__cxa_allocate_exception", number(16)) }

// typeInfo is of a class or a pointer that leads back to itself, or else a sound one.
func (c *caller) typeInfo() value {
	if c.random.IntN(2) == 0 {
		return c.global(pick(c, typeInfos))
	}
	const twoBases, publicBase = 2 << 32, 2
	vtable, name, index := c.global(pick(c, vtables)), c.text(pick(c, texts)), -1
	return c.fill("a circular "+vtable.origin, func(block value) value {
		words := []value{
			{word: vtable.word + 16}, name,
			pick(c, []value{block, {word: twoBases}}), // the only base, or the count of those that follow
			block, {word: publicBase},
			block, {word: publicBase},
		}
		index++
		return words[index%len(words)]
	})
}
