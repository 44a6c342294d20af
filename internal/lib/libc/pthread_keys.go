package libc

import (
	"slices"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/libc/errno"
)

type threadKey struct {
	inUse             bool
	value, destructor guest.Pointer
}

type threadKeyTable []threadKey

var threadKeys = guest.NewState[threadKeyTable](nil)

func (t *threadKeyTable) HeldPointers(visit func(guest.Pointer)) {
	for _, key := range *t {
		visit(key.value)
	}
}

// find returns nil for a number that is no key.
func (t *threadKeyTable) find(number uint32) *threadKey {
	if int(number) >= len(*t) || !(*t)[number].inUse {
		return nil
	}
	return &(*t)[number]
}

func (t *threadKeyTable) runDestructors(p *guest.Process) {
	const rounds = 4 // a destructor may set a value again
	for range rounds {
		for i := range len(*t) {
			if key := (*t)[i]; !key.value.IsNull() && !key.destructor.IsNull() {
				(*t)[i].value = guest.Null
				p.Call(key.destructor, key.value.Word())
			}
		}
	}
}

func pthreadKeyCreate(p *guest.Process, result, destructor guest.Pointer) int32 {
	const maxKeys = 1024
	keys, size := threadKeys.Of(p), 4
	if p.Target.System == abi.Darwin {
		size = p.Target.LongSize
	}
	number := slices.IndexFunc(*keys, func(key threadKey) bool { return !key.inUse })
	if number < 0 {
		number = len(*keys)
		if number == maxKeys {
			return threadError(p, errno.EAGAIN)
		}
		*keys = append(*keys, threadKey{})
	}
	(*keys)[number] = threadKey{inUse: true, destructor: destructor}
	p.StoreInt(result, size, int64(number))
	return 0
}

func pthreadKeyDelete(p *guest.Process, number uint32) int32 {
	if key := threadKeys.Of(p).find(number); key != nil {
		*key = threadKey{}
		return 0
	}
	return threadError(p, errno.EINVAL)
}

func pthreadGetspecific(p *guest.Process, number uint32) guest.Pointer {
	if key := threadKeys.Of(p).find(number); key != nil {
		return key.value
	}
	return guest.Null
}

func pthreadSetspecific(p *guest.Process, number uint32, value guest.Pointer) int32 {
	if key := threadKeys.Of(p).find(number); key != nil {
		key.value = value
		return 0
	}
	return threadError(p, errno.EINVAL)
}
