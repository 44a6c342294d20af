package escape

import (
	"slices"
	"strings"

	"github.com/irrun/irrun/ir"
)

// A Program lists the ways in which a module could notice an allocation without using its pointer,
// and so could notice that a pass has removed it. Each field that is a global holds one example
// of such a way, for a message to name, or nil if the module has none.
type Program struct {
	IsWhole bool // it defines main

	// OwnMalloc and OwnNew are definitions that replace the library's allocator or deallocator.
	OwnMalloc, OwnNew ir.Global
	// Watcher, such as mallinfo, shows the program what is on the heap, or calls it during a collection.
	Watcher ir.Global
	// HasLibraryHooks means that the library's simple functions may allocate, free, or run the program.
	HasLibraryHooks bool
	// ThreadStarter is pthread_create or the like.
	ThreadStarter ir.Global

	// ExpectsNoMemory, NewHandler and BadAlloc show that the program means to run out of memory, and to go on.
	ExpectsNoMemory, NewHandler, BadAlloc ir.Global
	// ErrnoReader gives or prints errno.
	ErrnoReader ir.Global
	// Catcher is a function that may catch std::bad_alloc.
	Catcher ir.Global
	// TerminationHook sets a handler that may run when nothing catches std::bad_alloc.
	TerminationHook ir.Global
	// UnknownCallee is a declared function that, for all that is known, may read errno, catch, or set a handler.
	UnknownCallee ir.Global

	readsErrno map[*ir.Function]bool
}

// ReadsErrno reports whether the function's own code uses errno.
func (p *Program) ReadsErrno(f *ir.Function) bool { return p.readsErrno[f] }

// A role is what using one of the library's names says of a program.
type role uint8

const (
	noRole role = iota
	isHarmless
	givesErrno
	printsErrno
	watchesHeap
	growsStreams
	limitsMemory
	startsThread
	setsNewHandler
	hooksTermination
	namesBadAlloc
)

var roles = tabulate(map[role]string{
	isHarmless: `exit _exit _Exit abort atexit __cxa_atexit __assert_fail __stack_chk_fail qsort bsearch fclose getenv
		free realloc strdup strndup malloc calloc aligned_alloc memalign posix_memalign
		__gxx_personality_v0 __cxa_allocate_exception __cxa_free_exception __cxa_throw __cxa_rethrow
		__cxa_begin_catch __cxa_end_catch __cxa_pure_virtual __cxa_throw_bad_array_new_length
		GC_init GC_malloc GC_malloc_atomic GC_malloc_uncollectable GC_realloc GC_strdup GC_free GC_gcollect`,
	givesErrno:  `errno __errno_location __errno __error _errno ___errno`,
	printsErrno: `perror err verr warn vwarn`,
	watchesHeap: `mallinfo mallinfo2 malloc_stats malloc_info malloc_trim mtrace sbrk irrun_arena_mark
		__malloc_hook __free_hook __realloc_hook __memalign_hook
		fopencookie funopen register_printf_function register_printf_specifier`,
	growsStreams:     `open_memstream open_wmemstream`,
	limitsMemory:     `setrlimit setrlimit64 prlimit prlimit64`,
	startsThread:     `pthread_create thrd_create`,
	setsNewHandler:   `_ZSt15set_new_handlerPFvvE`,
	hooksTermination: `_ZSt13set_terminatePFvvE signal sigaction`,
	namesBadAlloc:    `_ZTISt9bad_alloc`,
})

func roleOf(name string) role {
	has := func(part string) bool { return strings.Contains(name, part) }
	switch {
	case roles[name] != noRole:
		return roles[name]
	case strings.HasPrefix(name, "GC_") && slices.ContainsFunc(collectorWatchers, has):
		return watchesHeap
	case strings.HasPrefix(name, "_ZNSt6thread15_M_start_thread"):
		return startsThread
	case strings.HasPrefix(name, "llvm."), operatorFamilies[name] != "":
		return isHarmless
	}
	return noRole
}

// Parts of the names by which Boehm's collector reports on its work.
var collectorWatchers = []string{"finaliz", "_link", "GC_get_", "GC_gc_no", "GC_set_on_", "callback", "oom", "max_heap"}

func programOf(m *ir.Module) Program {
	main := m.Global("main")
	p := Program{IsWhole: main != nil && !main.IsDeclaration(), readsErrno: map[*ir.Function]bool{}}
	for _, global := range m.Globals() {
		if !global.IsDeclaration() {
			p.addDefinition(global)
		} else if len(global.Uses()) > 0 {
			p.addDeclaration(global)
		}
	}
	if p.OwnMalloc != nil || p.OwnNew != nil || p.Watcher != nil || p.NewHandler != nil {
		p.HasLibraryHooks = true
	}
	return p
}

func (p *Program) addDefinition(global ir.Global) {
	if isVisible(global) && global.Linkage() != ir.AvailableExternally {
		switch familyServedBy(global.Name()) {
		case "malloc":
			p.OwnMalloc = global
		case "new", "new[]":
			p.OwnNew = global
		}
	}
	f, ok := global.(*ir.Function)
	if !ok {
		return
	}
	for in := range f.Instructions() {
		if in.Op() == ir.CatchPad || in.Op() == ir.LandingPad && slices.ContainsFunc(in.Operands(), mayCatchBadAlloc) {
			p.Catcher = f
		}
	}
}

// mayCatchBadAlloc takes a clause of a landingpad. One that names no type is either
// null, which catches everything, or a filter, which runs a handler.
func mayCatchBadAlloc(clause ir.Value) bool {
	caught, isType := clause.(ir.Global)
	return !isType || caught.Name() == "_ZTISt9bad_alloc" || caught.Name() == "_ZTISt9exception"
}

func (p *Program) addDeclaration(global ir.Global) {
	switch roleOf(global.Name()) {
	case givesErrno:
		p.ErrnoReader = global
		p.addErrnoUses(global)
	case printsErrno:
		p.ErrnoReader = global
	case watchesHeap:
		p.Watcher = global
	case growsStreams:
		p.HasLibraryHooks = true
	case limitsMemory:
		p.ExpectsNoMemory = global
	case startsThread:
		p.ThreadStarter = global
	case setsNewHandler:
		p.NewHandler = global
	case hooksTermination:
		p.TerminationHook = global
	case namesBadAlloc:
		if slices.ContainsFunc(global.Uses(), isClause) {
			p.BadAlloc = global
		}
	case noRole:
		if f, ok := global.(*ir.Function); ok && mayNoticeFailure(f) {
			p.UnknownCallee = f
		}
	}
}

func isClause(use ir.Use) bool {
	in, ok := use.User.(*ir.Instruction)
	return ok && in.Op() == ir.LandingPad
}

// mayNoticeFailure reports whether a declared function is unknown, or is a printf that may be given %m.
func mayNoticeFailure(f *ir.Function) bool {
	known, isKnown := library[f.Name()]
	if !isKnown {
		return !f.Attributes().Function.Has("allockind")
	}
	format := strings.IndexByte(known.arguments, printfFormat)
	if format < 0 {
		return false
	}
	for call := range callsOf(f) {
		if format < len(call.Args()) && mayPrintErrno(call.Args()[format]) {
			return true
		}
	}
	return isAddressTaken(f)
}

// addErrnoUses notes the functions that use errno, and any that compares it with ENOMEM.
// It takes the variable errno, or the function that gives its address.
func (p *Program) addErrnoUses(errno ir.Global) {
	for _, in := range usersOf(errno) {
		f := in.Block().Function()
		p.readsErrno[f] = true
		for _, access := range append(usersOf(in), in) {
			if access.Op() == ir.Load && slices.ContainsFunc(usersOf(access), testsForNoMemory) {
				p.ExpectsNoMemory = f
			}
		}
	}
}

func testsForNoMemory(in *ir.Instruction) bool {
	const enomem = 12 // on every target
	isTest := in.Op() == ir.ICmp || in.Op() == ir.Switch
	return isTest && slices.Contains(in.Operands(), ir.Value(ir.NewInt(ir.I32, enomem)))
}

func usersOf(value interface{ Uses() []ir.Use }) (users []*ir.Instruction) {
	for _, use := range value.Uses() {
		if in, ok := use.User.(*ir.Instruction); ok {
			users = append(users, in)
		}
	}
	return users
}
