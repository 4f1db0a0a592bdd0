package proto

import (
	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/serc/serc/internal/model"
)

// The types of this file are all that the .proto front end tells the codec.

// A Dialect is a family of Go structs made from .proto files, with its rules on the wire.
type Dialect int

// The dialects.
const (
	Plain    Dialect = iota // serc's own structs
	Official                // those of protoc-gen-go
	Gogo                    // those of gogo/protobuf
)

// An Origin says what is known of the code for a message.
type Origin int

// The origins.
const (
	Here      Origin = iota // the file being written holds its codec
	Sibling                 // another output of this run does, perhaps in another package
	Elsewhere               // it may or may not have serc's methods, and its fields are not known
	Known                   // it has none of serc's methods, but its fields are known, so this file gets private code for it
)

// A Message is a Go struct that a .proto file describes.
type Message struct {
	Desc    protoreflect.MessageDescriptor
	Go      *model.Type
	Dialect Dialect
	Origin  Origin
	Fields  []*Field // by number, with the members of oneofs; none unless the origin is Here or Known

	Unknown *model.Field // the []byte that keeps unknown fields, or nil
	// Extensions is extensionFields, XXX_InternalExtensions or the []byte XXX_extensions.
	// Where it is nil, extensions count as unknown fields.
	Extensions *model.Field

	Gogo GogoMethods
}

// GogoMethods are the options of gogo.proto that bear on a message's codec.
type GogoMethods struct {
	// Each asks for its methods. Where one is off, the user may have written them.
	Marshaler, Unmarshaler, Sizer, ProtoSizer bool

	Stable  bool   // maps are always sorted
	Embeds  bool   // the struct embeds a message, whose methods it may seem to have
	Share   bool   // serc.Detach is not the default
	Runtime string // the import path of the package proto that knows its extensions and errors
}

// A Field is a field of a Message.
type Field struct {
	// Desc gives the number, kind, cardinality and packing. Presence shows in the Go type.
	Desc protoreflect.FieldDescriptor
	Go   *model.Field // of the message, or of Wrapper

	// A member of a oneof is the only field of Wrapper, a pointer to which is in the interface Oneof.
	// In the plain dialect both are nil: members are fields that can be nil, and at most one is not.
	Oneof   *model.Field
	Wrapper *model.Type

	NonNullable bool // gogo's nullable=false

	Key, Value Value // Value is the field's own, an element, or a map's value
}

// A Value says how one occurrence of a field is held, behind any pointer.
type Value struct {
	Form    Form
	Go      *model.Type
	Message *Message // for the form Nested

	// Cast marks a type of the user's, of which only this is known: it converts to and
	// from the type that the field would have without it. Its Kind is that type's.
	Cast bool
}

// A Form is a way to hold a value in Go.
type Form int

// The forms.
const (
	Scalar   Form = iota // a number, enum, bool, string or []byte
	Nested               // a message or group
	Time                 // google.protobuf.Timestamp as time.Time
	Duration             // google.protobuf.Duration as time.Duration
	Wrapped              // google.protobuf.Int32Value and its kin as the scalar inside
	Custom               // a gogo customtype, with Size or ProtoSize, Marshal, MarshalTo and Unmarshal
)
