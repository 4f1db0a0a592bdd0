package codec

import "github.com/serc/serc"

// ToMethod passes Src[i:j] to the named unmarshal method of a value, and returns j. It passes on a negative i.
func (d *Decoding) ToMethod(i, j int, name string, method func([]byte) error) int {
	// A copy, because some methods keep what they are given.
	var data []byte
	if i < 0 || d.Blob(i, j, &data) < 0 {
		return Failed
	}
	if err := method(data); err != nil {
		return d.Fail(i, serc.ErrType, "%s: %w", name, err)
	}
	return j
}

// FromMethod appends, by write, what the named marshal method of a value returns.
func (e *Encoding) FromMethod(b []byte, name string, method func() ([]byte, error), write func(b, data []byte) []byte) []byte {
	data, err := method()
	if err != nil {
		return e.Fail(b, serc.ErrType, "%s: %w", name, err)
	}
	return write(b, data)
}
