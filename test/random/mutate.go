package random

import "slices"

// Mutate returns a copy of data with a few bytes changed, added, repeated or cut.
func (s *Source) Mutate(data []byte) []byte {
	data = slices.Clone(data)
	for range 1 + s.IntN(3) {
		if len(data) == 0 {
			return []byte{byte(s.Uint32())}
		}
		i := s.IntN(len(data))
		j := min(len(data), i+1+s.IntN(12))
		switch s.IntN(7) {
		case 0:
			data[i] ^= 1 << s.IntN(8)
		case 1:
			data[i] = Pick(s, 0, 1, 0x7f, 0x80, 0xff, byte(s.Uint32()))
		case 2:
			data[i] = Pick(s, data...)
		case 3:
			data = slices.Insert(data, i, Pick(s, data...))
		case 4:
			data = slices.Insert(data, s.IntN(len(data)), slices.Clone(data[i:j])...)
		case 5:
			data = slices.Delete(data, i, j)
		default:
			data = data[:i]
		}
	}
	return data
}
