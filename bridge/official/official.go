// Package official joins generated code to google.golang.org/protobuf, for what
// only that runtime knows: extensions, and messages that have no code of serc's.
// It is apart from package wire so that other programs do not link that runtime.
//
// Only generated code should use this package.
package official

import (
	"fmt"
	"strings"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/serc/serc"
	"github.com/serc/serc/internal/option"
	wire "github.com/serc/serc/wire/proto"
)

// Append appends the fields of m. unbounded says that its type allows any depth, and so a cycle.
func Append(e *wire.Encoder, b []byte, m proto.Message, unbounded bool) []byte {
	if b, ok := e.AppendGenerated(b, m); ok {
		return b
	}
	if unbounded && !every(m.ProtoReflect(), e.Depth, func(protoreflect.Message) bool { return true }) {
		return e.TooDeep(b)
	}
	return marshal(e, b, m, false)
}

// AppendExtensions appends the fields of m, which holds nothing but extensions.
func AppendExtensions(e *wire.Encoder, b []byte, m proto.Message) []byte {
	root, missing := m.ProtoReflect(), error(nil)
	if !every(root, e.Depth+1, func(protoreflect.Message) bool { return true }) {
		return e.TooDeep(b)
	}
	// The required fields of m itself are not its to hold.
	if !children(root, func(child protoreflect.Message) bool {
		missing = proto.CheckInitialized(child.Interface())
		return missing == nil
	}) {
		return e.Foreign(b, missing)
	}
	return marshal(e, b, m, true)
}

func marshal(e *wire.Encoder, b []byte, m proto.Message, partial bool) []byte {
	longer, err := proto.MarshalOptions{AllowPartial: partial, Deterministic: e.Sorted()}.MarshalAppend(b, m)
	if err != nil {
		return e.Foreign(b, err)
	}
	return longer
}

// Decode merges the message at i into m. required says that its type may hold required fields.
func Decode(d *wire.Decoder, i int, m proto.Message, required bool) (int, wire.Tag) {
	if i, tag, ok := d.Generated(i, m); ok {
		return i, tag
	}
	if required {
		d.Incomplete()
	}
	return d.Foreign(i, func(data []byte) error {
		err := merge(data, m, d.Depth)
		if err == nil && strict(d) && !every(m.ProtoReflect(), d.Depth, func(m protoreflect.Message) bool { return len(m.GetUnknown()) == 0 }) {
			return serc.ErrUnknownField
		}
		return err
	})
}

// Extension merges the field whose value is at i into m, as an extension if one is registered for it.
func Extension(d *wire.Decoder, i int, tag wire.Tag, m proto.Message) (int, wire.Tag) {
	return d.Extension(i, tag, func(number int32, field []byte) error {
		if mayBeMessage := tag&7 == 2 || tag&7 == 3; mayBeMessage {
			d.Incomplete()
		}
		err := merge(field, m, d.Depth+1)
		if err == nil && strict(d) && len(m.ProtoReflect().GetUnknown()) != 0 {
			return fmt.Errorf("%w: no extension has the number %d", serc.ErrUnknownField, number)
		}
		return err
	})
}

// Unknown is Decoder.Unknown for a message whose fields for that generated code cannot reach.
func Unknown(d *wire.Decoder, i int, tag wire.Tag, m proto.Message) (int, wire.Tag) {
	reflected := m.ProtoReflect()
	unknown := []byte(reflected.GetUnknown())
	i, tag = d.Unknown(i, tag, &unknown)
	reflected.SetUnknown(unknown)
	return i, tag
}

func strict(d *wire.Decoder) bool { return d.Flags.Has(option.Strict | option.RejectUnknown) }

func merge(data []byte, m proto.Message, depth int) error {
	err := proto.UnmarshalOptions{Merge: true, AllowPartial: true, RecursionLimit: depth}.Unmarshal(data, m)
	if err != nil && strings.Contains(err.Error(), "recursion depth") { // it exports no such error
		return fmt.Errorf("%w: %w", serc.ErrLimit, err)
	}
	return err
}

// every reports whether m has at most depth levels, and each message in it is ok.
func every(m protoreflect.Message, depth int, ok func(protoreflect.Message) bool) bool {
	return depth > 0 && ok(m) && children(m, func(child protoreflect.Message) bool { return every(child, depth-1, ok) })
}

// children reports whether each message directly inside m is ok.
func children(m protoreflect.Message, ok func(protoreflect.Message) bool) bool {
	all := true
	m.Range(func(field protoreflect.FieldDescriptor, value protoreflect.Value) bool {
		switch {
		case field.Message() == nil || field.IsMap() && field.MapValue().Message() == nil:
		case field.IsMap():
			value.Map().Range(func(_ protoreflect.MapKey, value protoreflect.Value) bool {
				all = ok(value.Message())
				return all
			})
		case field.IsList():
			for n, list := 0, value.List(); all && n < list.Len(); n++ {
				all = ok(list.Get(n).Message())
			}
		default:
			all = ok(value.Message())
		}
		return all
	})
	return all
}
