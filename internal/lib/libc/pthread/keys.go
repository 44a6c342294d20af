package pthread

import (
	"slices"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/libc/errno"
)

type key struct{ destructor guest.Pointer }

type keyValue struct {
	key   *key
	value guest.Pointer
}

type keyValues []keyValue

var (
	keys   = guest.NewState[[]*key](nil) // nil for a number that is free
	values = guest.NewThreadState[keyValues](nil)
)

func (v *keyValues) HeldPointers(visit func(guest.Pointer)) {
	for _, each := range *v {
		visit(each.value)
	}
}

// keyNumbered returns nil for a number that is no key.
func keyNumbered(p *guest.Process, number uint32) *key {
	if all := *keys.Of(p); int(number) < len(all) {
		return all[number]
	}
	return nil
}

func runKeyDestructors(p *guest.Process) {
	const rounds = 4 // a destructor may set a value again
	own := values.Of(p)
	for range rounds {
		for number := range uint32(len(*own)) {
			if value := getSpecific(p, number); !value.IsNull() && !(*own)[number].key.destructor.IsNull() {
				(*own)[number].value = guest.Null
				p.Call((*own)[number].key.destructor, value.Word())
			}
		}
	}
}

// CreateKey is pthread_key_create.
func CreateKey(p *guest.Process, result, destructor guest.Pointer) errno.Code {
	const maxKeys = 1024
	all, size := keys.Of(p), 4
	if p.Target.System == abi.Darwin {
		size = p.Target.LongSize
	}
	number := slices.Index(*all, nil)
	if number < 0 {
		number = len(*all)
		if number == maxKeys {
			return errno.EAGAIN
		}
		*all = append(*all, nil)
	}
	p.StoreInt(result, size, int64(number))
	(*all)[number] = &key{destructor}
	return 0
}

func deleteKey(p *guest.Process, number uint32) errno.Code {
	if keyNumbered(p, number) == nil {
		return errno.EINVAL
	}
	(*keys.Of(p))[number] = nil
	for _, thread := range p.Threads.Threads() {
		if theirs := *values.OfThread(p, thread); int(number) < len(theirs) {
			theirs[number] = keyValue{}
		}
	}
	return 0
}

func getSpecific(p *guest.Process, number uint32) guest.Pointer {
	if own := *values.Of(p); int(number) < len(own) {
		return own[number].value
	}
	return guest.Null
}

// SetSpecific is pthread_setspecific.
func SetSpecific(p *guest.Process, number uint32, value guest.Pointer) errno.Code {
	found, own := keyNumbered(p, number), values.Of(p)
	if found == nil {
		return errno.EINVAL
	}
	*own = append(*own, make(keyValues, max(int(number)+1-len(*own), 0))...)
	(*own)[number] = keyValue{found, value}
	return 0
}

func keysH() guest.Library {
	return guest.Library{Header: "pthread.h", Functions: []guest.Function{
		func2(posix, "pthread_key_create", CreateKey).Also("__pthread_key_create"),
		func1(posix, "pthread_key_delete", deleteKey),
		guest.Func1("pthread_getspecific", getSpecific),
		func2(posix, "pthread_setspecific", SetSpecific),
	}}
}
