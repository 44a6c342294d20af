package locale

import (
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/chartype"
	"github.com/irrun/irrun/internal/lib/cxx/itanium"
	"github.com/irrun/irrun/internal/lib/cxx/stdstring"
	"github.com/irrun/irrun/internal/lib/libc/charset"
)

// A time_get that is compiled into the program asks a second base, __time_get_c_storage, for the words of the
// calendar. A time_get_byname has a third, __time_get_storage, which holds them all as strings.

const (
	secondVptrField = 16
	storageField    = 24 // a locale_t, and then the strings
)

// timeWords has the virtual functions of the second base, in the order of their slots and of the third's strings.
var timeWords = [...]struct {
	member string
	words  []string
}{
	{"__weeks() const", dayNames()},
	{"__months() const", monthNames()},
	{"__am_pm() const", halvesOfDay()},
	{"__c() const", []string{llvmDateAndTimeFormat}},
	{"__r() const", []string{twelveHourFormat}},
	{"__x() const", []string{dateFormat}},
	{"__X() const", []string{timeFormat}},
}

func allTimeWords() (all []string) {
	for _, group := range &timeWords {
		all = append(all, group.words...)
	}
	return all
}

func constructWords(p *guest.Process, char chartype.Type, at guest.Pointer, words []string) {
	for i, word := range words {
		constructASCII(p, char, at.Plus(i*llvmStringSize), word)
	}
}

// timeWordGetters returns those virtual functions, named without their class.
func timeWordGetters(char chartype.Type) (getters []guest.Function) {
	for _, group := range &timeWords {
		words := lasting("the words of the calendar", len(group.words)*llvmStringSize,
			func(p *guest.Process, at guest.Pointer) { constructWords(p, char, at, group.words) })
		getters = append(getters,
			guest.Func0(group.member, func(p *guest.Process) guest.Pointer { return p.AddressOf(words) }))
	}
	return getters
}

// addTimeWords gives time_get and time_get_byname their further bases.
func (f *standardFacet) addTimeWords(char chartype.Type) {
	const stringsField = storageField + 8
	count, named := len(allTimeWords()), f.byName
	named.Virtuals = append(named.Virtuals, timeWordGetters(char)...)
	named.Size, named.refusal = uint64(stringsField+count*llvmStringSize), "time_get_byname"
	named.Destroy = func(p *guest.Process, this guest.Pointer) {
		for i := range count {
			stdstring.At(p, this.Plus(stringsField+i*llvmStringSize), char).Destroy()
		}
	}
	slots := libcxx.firstSlot + len(f.Virtuals)
	f.addSecondVtable(char, slots)
	named.addSecondVtable(char, slots+len(timeWords))
	storeVptr := named.fill
	named.fill = func(p *guest.Process, this, cLocale guest.Pointer) {
		storeVptr(p, this, cLocale)
		p.StorePointer(this.Plus(storageField), cLocale)
		p.Zero(this.Plus(stringsField), named.Size-stringsField) // empty strings, since only inlined code reads them
	}
}

// addSecondVtable puts that of __time_get_c_storage after so many slots.
func (f *standardFacet) addSecondVtable(char chartype.Type, slots int) {
	f.MoreVtables = []itanium.Word{{Offset: -secondVptrField}, {Symbol: "typeinfo for " + f.Name}}
	addressPoint := 8 * (slots + len(f.MoreVtables))
	for _, group := range &timeWords {
		f.MoreVtables = append(f.MoreVtables, itanium.Word{Symbol: cStorage(char) + group.member})
	}
	f.fill = func(p *guest.Process, this, _ guest.Pointer) {
		p.StorePointer(this.Plus(secondVptrField), f.VirtualPointer(p).Plus(addressPoint))
	}
}

func cStorage(char chartype.Type) string { return char.Spell("std::__time_get_c_storage<CHAR>::") }

// keepTimeLocale is the constructor of __time_get. What is inlined cannot be refused later, so it is refused now.
func keepTimeLocale(p *guest.Process, this guest.Pointer, name string) {
	class := llvmClass(chartype.Narrow, timeGetKind).byName
	class.requireLocale(p, name)
	charset.TimeFormats.RequireIn(p, class.regionalName(p, name))
	p.StorePointer(this, cLocale(p, name))
}

func defineTimeWords(library *guest.Library) {
	add := func(function guest.Function) { library.Functions = append(library.Functions, function) }
	add(guest.Proc0("std::__time_get::~__time_get()", func(*guest.Process) {}))
	for _, parameter := range nameParameters {
		add(guest.Proc2("std::__time_get::__time_get("+parameter.spelled+")",
			func(p *guest.Process, this, name guest.Pointer) { keepTimeLocale(p, this, parameter.read(p, name)) }))
	}
	for _, char := range chartype.All {
		for _, getter := range timeWordGetters(char) {
			getter.Name = cStorage(char) + getter.Name
			add(getter)
		}
		storage := char.Spell("std::__time_get_storage<CHAR>::")
		add(guest.Func0(storage+"__do_date_order() const", dateOrder))
		for _, parameter := range nameParameters {
			add(guest.Proc2(storage+"__time_get_storage("+parameter.spelled+")",
				func(p *guest.Process, this, name guest.Pointer) {
					keepTimeLocale(p, this, parameter.read(p, name))
					constructWords(p, char, this.Plus(8), allTimeWords())
				}))
		}
	}
}
