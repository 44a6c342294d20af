package hostmem

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

// FamilyOf returns a process and its descendants, and how many bytes they have resident together.
// It leaves out those that have ended.
func FamilyOf(id int) (family []int, resident uint64) {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", id))
	if err != nil {
		return nil, 0
	}
	family = []int{id}
	resident, _ = bytesIn(status, "VmRSS") // a zombie has no such line
	lists, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/children", id))
	for _, list := range lists {
		children, _ := os.ReadFile(list)
		for word := range strings.FieldsSeq(string(children)) {
			if child, err := strconv.Atoi(word); err == nil {
				branch, more := FamilyOf(child)
				family, resident = append(family, branch...), resident+more
			}
		}
	}
	return family, resident
}
