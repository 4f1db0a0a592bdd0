// Package wire holds what the generated code of every format calls: memory for
// decoded values, ordered map entries, and the check of versions. The packages
// below it hold the primitives of one format each.
//
// Only generated code should use these packages. What it names keeps working in every
// later release, as do the types that the packages below encoding declare as aliases.
// Any other field or method, such as those that a Decoder has by embedding, may change.
package wire

import "github.com/serc/serc/internal/codec"

// Version1 exists for as long as the runtime supports code that names it.
// Generated code that fails to build here needs a newer serc in go.mod.
const Version1 = true

// Decoding is the state that every format's Decoder embeds.
type Decoding = codec.Decoding

// Struct names the fields of a struct, for a format that finds them by name.
type Struct = codec.Struct
