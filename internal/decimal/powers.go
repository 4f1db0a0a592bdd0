// Package decimal converts between floats and decimal digits with the results
// of strconv, but without its text, so that callers scan and write that once.
package decimal

import (
	"encoding/binary"
	"math/big"
	"sync/atomic"
)

// A power is the first 128 bits of a power of ten, rounded down.
type power struct{ high, low uint64 }

const (
	minPower, maxPower = -342, 325
	maxExactPower      = 55
)

var table atomic.Pointer[[maxPower - minPower + 1]power]

func powerOfTen(exponent int) power {
	powers := table.Load()
	if powers == nil {
		powers = computePowers()
	}
	return powers[exponent-minPower]
}

// computePowers takes a fraction of a millisecond, which only programs with such floats spend.
func computePowers() *[maxPower - minPower + 1]power {
	var powers [maxPower - minPower + 1]power
	ten := big.NewInt(10)
	// The scale keeps more than 128 bits in the smallest.
	scaled := new(big.Int).Lsh(big.NewInt(1), 1400)
	scaled.Mul(scaled, new(big.Int).Exp(ten, big.NewInt(maxPower), nil))
	var first big.Int
	var digits [16]byte
	for n := len(powers) - 1; n >= 0; n-- {
		first.Rsh(scaled, uint(scaled.BitLen()-128)).FillBytes(digits[:])
		powers[n] = power{binary.BigEndian.Uint64(digits[:]), binary.BigEndian.Uint64(digits[8:])}
		scaled.Quo(scaled, ten)
	}
	table.Store(&powers)
	return &powers
}

// log2OfPower is the binary logarithm of 10^exponent, rounded down.
func log2OfPower(exponent int) int { return exponent * 1741647 >> 19 }
