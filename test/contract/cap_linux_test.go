//go:build !race

package contract_test

import (
	"log"
	"math"
	"syscall"
)

// With the process capped at 4 GB, a decoder that trusts its input dies here as it would on a small machine.
// The race detector needs more than that for itself.
func init() {
	var limit syscall.Rlimit
	err := syscall.Getrlimit(syscall.RLIMIT_DATA, &limit)
	if limit.Cur = min(limit.Cur, math.MaxUint32-1); err == nil {
		err = syscall.Setrlimit(syscall.RLIMIT_DATA, &limit)
	}
	if err != nil {
		log.Fatal(err)
	}
}
