package formats

import (
	"encoding/binary"
	"math/big"
	"strings"

	"github.com/serc/serc/internal/tree"
	"github.com/serc/serc/wire/bson"
)

// From the top, a Decimal128 has a sign, 14 bits of exponent and 113 of coefficient.
const (
	decimalDigits            = 34
	minExponent, maxExponent = -6176, 6111
	exponentShift            = 49
	exponentMask             = 1<<14 - 1
	signBit                  = 1 << 63
	oversizedBits            = 0b11 << 61 // the exponent is two bits lower, and the coefficient counts as zero
	infinityBits             = 0b11110 << 58
	nanBits                  = 0b11111 << 58
)

var nonFiniteDecimals = map[string]bson.Decimal128{"NaN": {High: nanBits}, "Infinity": {High: infinityBits}, "-Infinity": {High: signBit | infinityBits}}

func spellNonFinite(v bson.Decimal128) string {
	switch {
	case v.High&nanBits == nanBits:
		return "NaN"
	case v.High&signBit != 0:
		return "-Infinity"
	}
	return "Infinity"
}

func splitDecimal128(v bson.Decimal128) (_ tree.Scaled, finite bool) {
	negative := v.High&signBit != 0
	if v.High&oversizedBits == oversizedBits {
		return tree.Scaled{Negative: negative, Exponent: int64(v.High>>(exponentShift-2)&exponentMask) + minExponent}, v.High&infinityBits != infinityBits
	}
	coefficient := binary.BigEndian.AppendUint64(binary.BigEndian.AppendUint64(nil, v.High&(1<<exponentShift-1)), v.Low)
	s, _ := tree.ScaledOf(new(big.Int).SetBytes(coefficient), int64(v.High>>exponentShift&exponentMask)+minExponent)
	if s.Negative = negative; len(s.Digits) > decimalDigits {
		s.Digits = "" // as the specification says
	}
	return s, true
}

// joinDecimal128 keeps the number's trailing zeros if there is room for them.
func joinDecimal128(s tree.Scaled) (v bson.Decimal128, fits bool) {
	if s.Negative {
		v.High = signBit
	}
	exponent := min(max(s.Exponent, s.Exponent+int64(len(s.Digits))-decimalDigits, minExponent), maxExponent)
	digits := ""
	if least := s.Reduced(); least.Digits != "" {
		zeros := least.Exponent - exponent
		if zeros < 0 || zeros > int64(decimalDigits-len(least.Digits)) {
			return v, false
		}
		digits = least.Digits + strings.Repeat("0", int(zeros))
	}
	coefficient := tree.Scaled{Digits: digits}.Coefficient().FillBytes(make([]byte, 16))
	v.High |= uint64(exponent-minExponent)<<exponentShift | binary.BigEndian.Uint64(coefficient)
	v.Low = binary.BigEndian.Uint64(coefficient[8:])
	return v, true
}
