// Package known has Protobuf's well-known types Any, Empty, FieldMask and Struct
// as plain structs. Code in the style plain refers to them, and so needs no other runtime.
//
// Timestamp, Duration and the wrappers need no structs: they become time.Time,
// time.Duration and pointers to scalars.
package known

//go:generate go test ../internal/compiler/protofile -run IsCurrent -update
