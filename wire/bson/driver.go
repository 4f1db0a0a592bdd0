package bson

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/serc/serc/internal/dynamic"
	"github.com/serc/serc/internal/model"
	"github.com/serc/serc/internal/plan"
)

// The driver's types are known by name, so that nothing here imports it.
var driverPaths = []string{
	"go.mongodb.org/mongo-driver/v2/bson", "go.mongodb.org/mongo-driver/v2/x/bsonx/bsoncore",
	"go.mongodb.org/mongo-driver/bson", "go.mongodb.org/mongo-driver/bson/primitive",
}

func isDrivers(t *model.Type) bool {
	return t.Package != nil && slices.Contains(driverPaths, t.Package.Path)
}

// resolveSpecial plans a type of this package or of the driver, and reports whether s is one.
func resolveSpecial(s *plan.Shape) bool {
	t := s.Go
	if t.Kind == reflect.Slice && t.Elem.Name == "E" && (isDrivers(t.Elem) || isOwn(t.Elem)) && (t.Package == nil || isDrivers(t) || isOwn(t)) {
		twin(s, "D", (*Encoder).D, (*Decoder).D)
		return true
	}
	if !isDrivers(t) && !isOwn(t) {
		return false
	}
	switch t.Name {
	case "ObjectID":
		converted(s, t.Name, (*Encoder).ObjectID, (*Decoder).ObjectID)
	case "DateTime":
		converted(s, t.Name, (*Encoder).DateTime, (*Decoder).DateTime)
	case "Binary":
		converted(s, t.Name, (*Encoder).Binary, (*Decoder).Binary)
	case "Regex":
		converted(s, t.Name, (*Encoder).Regex, (*Decoder).Regex)
	case "Timestamp":
		converted(s, t.Name, (*Encoder).Timestamp, (*Decoder).Timestamp)
	case "JavaScript":
		converted(s, t.Name, (*Encoder).JavaScript, (*Decoder).JavaScript)
	case "Symbol":
		converted(s, t.Name, (*Encoder).Symbol, (*Decoder).Symbol)
	case "Undefined":
		converted(s, t.Name, (*Encoder).Undefined, (*Decoder).Undefined)
	case "MinKey":
		converted(s, t.Name, (*Encoder).MinKey, (*Decoder).MinKey)
	case "MaxKey":
		converted(s, t.Name, (*Encoder).MaxKey, (*Decoder).MaxKey)
	case "Null":
		converted(s, "NullValue", (*Encoder).NullValue, (*Decoder).NullValue)
	case "Raw", "Document":
		converted(s, "Raw", (*Encoder).Raw, (*Decoder).Raw)
	case "RawArray", "Array":
		converted(s, "RawArray", (*Encoder).RawArray, (*Decoder).RawArray)
	case "Decimal128":
		twin(s, t.Name, (*Encoder).Decimal128, (*Decoder).Decimal128)
	case "DBPointer":
		twin(s, t.Name, (*Encoder).DBPointer, (*Decoder).DBPointer)
	case "CodeWithScope":
		twin(s, t.Name, (*Encoder).CodeWithScope, (*Decoder).CodeWithScope)
	case "RawValue":
		twin(s, t.Name, (*Encoder).RawValue, (*Decoder).RawValue)
	case "Vector":
		s.Problem = "the driver's Vector is not supported; use a Binary, and convert with its Binary method and NewVectorFromBinary"
	default:
		return false
	}
	return true
}

func isOwn(t *model.Type) bool {
	return t.Package != nil && t.Package.Path == reflect.TypeFor[D]().PkgPath()
}

// converted plans a type that Go converts to T.
func converted[T any](s *plan.Shape, name string, encode func(*Encoder, []byte, T) []byte, decode func(*Decoder, int, *T) int) {
	s.Kind, s.Encode, s.Decode = plan.Custom, dynamic.Encode(name, encode), dynamic.Decode(name, decode)
	checkLayout[T](s)
}

// twin plans a type that is laid out as T, although Go will not convert the driver's. Only the walker can view that as a T.
func twin[T any](s *plan.Shape, name string, encode func(*Encoder, []byte, T) []byte, decode func(*Decoder, int, *T) int) {
	if converted(s, name, encode, decode); isOwn(s.Go) {
		return
	}
	view := func(p any) *T {
		return reflect.NewAt(reflect.TypeFor[T](), reflect.ValueOf(p).UnsafePointer()).Interface().(*T)
	}
	s.Reflect = true
	s.Encode = dynamic.EncodeAddress("", func(e *Encoder, b []byte, p any) []byte { return encode(e, b, *view(p)) }, s.Go)
	s.Decode = dynamic.DecodeAddress("", func(d *Decoder, i int, p any) int { return decode(d, i, view(p)) }, s.Go)
	checkLayout[T](s)
}

// checkLayout is what makes viewing a type as a T sound: it refuses a driver whose type has changed.
func checkLayout[T any](s *plan.Shape) {
	if t := s.Go.Reflect(); t != nil && !begins(t, reflect.TypeFor[T]()) {
		s.Encode, s.Decode, s.Problem = nil, nil, fmt.Sprintf("%s is not laid out as it was in the versions of the driver that serc knows", t)
	}
}

// begins reports whether a t begins with all the parts of an own, in the same places.
func begins(t, own reflect.Type) bool {
	if t.Kind() != own.Kind() {
		return false
	}
	switch t.Kind() {
	case reflect.Slice, reflect.Array:
		return t.Size() == own.Size() && t.Elem().Size() == own.Elem().Size() && begins(t.Elem(), own.Elem())
	case reflect.Interface:
		return t.NumMethod() == 0
	case reflect.Struct:
		for n := range own.NumField() {
			if n >= t.NumField() || t.Field(n).Offset != own.Field(n).Offset || !begins(t.Field(n).Type, own.Field(n).Type) {
				return false
			}
		}
	}
	return true
}
