// Package bench measures serc beside its peers: in one binary, in alternating
// rounds, and as ratios. docs/performance.md describes the method.
package bench

import (
	"fmt"
	"log"
	"reflect"

	"github.com/serc/serc"
)

// A Role says what a row means for the ratio.
type Role int

// The roles.
const (
	Peer    Role = iota // the fastest of these is what serc is compared with
	Subject             // serc
	Shown               // listed, but not counted: it gives other guarantees, or is a floor
)

// The usual operations. A suite may add its own.
const (
	Encode      = "encode"  // append to a reused buffer
	Marshal     = "marshal" // allocate the result
	Decode      = "decode"  // fill a new value, which does not alias the input
	DecodeAlias = "decode, aliasing"
	DecodeReuse = "decode, aliasing and reusing"
)

// A Row is one library doing one thing to one workload.
type Row struct {
	Op, Workload, Library string
	Role                  Role
	// Start returns the operation, with state of its own for one goroutine.
	Start func() func() error
}

// A Suite is the rows of one format.
type Suite struct {
	Title string
	Rows  []Row
	Extra []string // workloads that stay out of the geometric mean
}

// A Codec is one library's way with one type. Only Encode or Marshal is required.
type Codec[T any] struct {
	Library string
	Role    Role
	Prefix  string // goes before the names of the operations, as in "walker "

	Encode      func(v *T, dst []byte) ([]byte, error)
	Marshal     func(v *T) ([]byte, error)
	Decode      func(v *T, src []byte) error
	DecodeAlias func(v *T, src []byte) error
	DecodeReuse func(v *T, src []byte) error

	Input []byte                  // what to decode, if not the codec's own output
	Equal func(got, want *T) bool // reflect.DeepEqual if nil
}

// Serc returns the Codec of a pair of generated methods, such as (*T).AppendJSON and (*T).DecodeJSON.
func Serc[T any](encode func(*T, []byte, ...serc.Option) ([]byte, error), decode func(*T, []byte, ...serc.Option) error) Codec[T] {
	alias, reuse := []serc.Option{serc.Alias}, []serc.Option{serc.Alias, serc.Reuse}
	return Codec[T]{
		Library: "serc", Role: Subject,
		Encode:      func(v *T, dst []byte) ([]byte, error) { return encode(v, dst) },
		Marshal:     func(v *T) ([]byte, error) { return encode(v, nil) },
		Decode:      func(v *T, src []byte) error { return decode(v, src) },
		DecodeAlias: func(v *T, src []byte) error { return decode(v, src, alias...) },
		DecodeReuse: func(v *T, src []byte) error { return decode(v, src, reuse...) },
	}
}

// Add verifies that value survives a round trip through the codec, and adds its rows.
func Add[T any](s *Suite, workload string, value *T, c Codec[T]) {
	data, err := c.verify(value)
	if err != nil {
		log.Fatalf("%s, %s: %v", workload, c.Library, err)
	}
	c.Equal = nil // it may hold a copy of the value
	add := func(op string, offered bool, start func() func() error) {
		if offered {
			s.Rows = append(s.Rows, Row{c.Prefix + op, workload, c.Library, c.Role, start})
		}
	}
	add(Encode, c.Encode != nil, func() func() error {
		buffer := make([]byte, 0, 2*len(data)+1024)
		return func() error { _, err := c.Encode(value, buffer); return err }
	})
	add(Marshal, c.Marshal != nil, func() func() error {
		return func() error { _, err := c.Marshal(value); return err }
	})
	add(Decode, c.Decode != nil, func() func() error {
		return func() error { return c.Decode(new(T), data) }
	})
	add(DecodeAlias, c.DecodeAlias != nil, func() func() error {
		return func() error { return c.DecodeAlias(new(T), data) }
	})
	add(DecodeReuse, c.DecodeReuse != nil, func() func() error {
		target := new(T)
		return func() error { return c.DecodeReuse(target, data) }
	})
	if c.Role == Subject && c.Prefix == "" {
		s.addFloors(workload, data)
	}
}

func (c Codec[T]) verify(value *T) (data []byte, err error) {
	if c.Marshal != nil {
		data, err = c.Marshal(value)
	} else {
		data, err = c.Encode(value, nil)
	}
	if c.Input != nil {
		data = c.Input
	}
	if c.Equal == nil {
		c.Equal = func(got, want *T) bool { return reflect.DeepEqual(got, want) }
	}
	for _, decode := range []func(*T, []byte) error{c.Decode, c.DecodeAlias, c.DecodeReuse} {
		if got := new(T); err == nil && decode != nil {
			if err = decode(got, data); err == nil && !c.Equal(got, value) {
				err = fmt.Errorf("the round trip gave %.300s", fmt.Sprintf("%+v", *got))
			}
		}
	}
	return data, err
}

// addFloors adds what no codec can beat: a copy of the bytes, and an allocation with a copy.
func (s *Suite) addFloors(workload string, data []byte) {
	s.Rows = append(s.Rows, Row{Encode, workload, "floor", Shown, func() func() error {
		buffer := make([]byte, len(data))
		return func() error { copy(buffer, data); return nil }
	}}, Row{Decode, workload, "floor", Shown, func() func() error {
		kept := new([]byte)
		return func() error { *kept = append([]byte(nil), data...); return nil }
	}})
}
