package trace

import (
	"fmt"

	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/internal/source/shape"
)

// isOpaque knows a ucontext_t, and a pthread_mutex_t, a sem_t and the like by the way in which glibc declares them.
func isOpaque(of *shape.Shape) bool {
	if of.IsUnion {
		return hasMember(of, "__size") && hasMember(of, "__align")
	}
	return of.Kind == shape.Record && hasMember(of, "uc_mcontext")
}

func isLock(opaque *shape.Shape) bool {
	if data, ok := opaque.Member("__data"); ok {
		return hasMember(data.Shape, "__owner") || hasMember(data.Shape, "__readers")
	}
	return opaque.Name == "mtx_t"
}

func hasMember(of *shape.Shape, name string) bool {
	_, ok := of.Member(name)
	return ok
}

// describeOpaque says who holds a lock. That changes only when its bytes do.
func (r *recorder) describeOpaque(of *shape.Shape, at memory.Pointer) string {
	switch holders := r.HoldersOf(at); {
	case !isLock(of):
		return "(opaque)"
	case len(holders) == 0:
		return "unlocked"
	case len(holders) == 1:
		return fmt.Sprint("held by ", holders[0].Thread)
	default:
		return fmt.Sprintf("held by %d threads", len(holders))
	}
}
