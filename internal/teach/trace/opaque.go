package trace

import (
	"fmt"
	"strings"

	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/internal/source/shape"
)

// isOpaque knows a ucontext_t, and a pthread_mutex_t, a sem_t and the like by the way in which glibc or macOS
// declares them.
func isOpaque(of *shape.Shape) bool {
	if of.IsUnion {
		return hasMember(of, "__size") && hasMember(of, "__align")
	}
	return of.Kind == shape.Record && (hasMember(of, "uc_mcontext") || isApples(of))
}

func isApples(of *shape.Shape) bool { return hasMember(of, "__sig") && hasMember(of, "__opaque") }

func isLock(opaque *shape.Shape) bool {
	if isApples(opaque) {
		return strings.HasSuffix(opaque.Name, "mutex_t") || strings.HasSuffix(opaque.Name, "rwlock_t")
	}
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
