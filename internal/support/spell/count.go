package spell

import "fmt"

// Count returns a phrase such as "1 byte" or "2 bytes".
func Count[N int | uint64](n N, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
