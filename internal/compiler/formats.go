package compiler

import (
	"fmt"
	"slices"
	"strings"

	"github.com/serc/serc/internal/compiler/format"
	"github.com/serc/serc/internal/compiler/format/avro"
	"github.com/serc/serc/internal/compiler/format/bson"
	"github.com/serc/serc/internal/compiler/format/cbor"
	"github.com/serc/serc/internal/compiler/format/flat"
	"github.com/serc/serc/internal/compiler/format/gencode"
	"github.com/serc/serc/internal/compiler/format/hessian"
	"github.com/serc/serc/internal/compiler/format/json"
	"github.com/serc/serc/internal/compiler/format/msgpack"
	"github.com/serc/serc/internal/compiler/format/proto"
	"github.com/serc/serc/internal/compiler/format/thrift"
)

// Formats is the table of all formats, in the order in which they are generated.
var Formats = []*format.Format{
	proto.Format,
	json.Format,
	msgpack.Format,
	cbor.Format,
	bson.Format,
	hessian.Format,
	gencode.Format,
	avro.Format,
	thrift.Format,
	flat.Format,
}

// FormatNamed returns the format with the given word, or nil.
func FormatNamed(word string) *format.Format {
	for _, f := range Formats {
		if f.Word() == word {
			return f
		}
	}
	return nil
}

// FormatsNamed returns the formats with the given words, each once and in the order of the table.
func FormatsNamed(words []string) ([]*format.Format, error) {
	for _, word := range words {
		if FormatNamed(word) == nil {
			return nil, fmt.Errorf("%q is not a format; the formats are %s", word, FormatWords(nil))
		}
	}
	return slices.DeleteFunc(slices.Clone(Formats), func(f *format.Format) bool { return !slices.Contains(words, f.Word()) }), nil
}

// FormatWords lists the words of the formats that pass a test, for a message. A nil test passes all.
func FormatWords(test func(*format.Format) bool) string {
	var words []string
	for _, f := range Formats {
		if test == nil || test(f) {
			words = append(words, f.Word())
		}
	}
	return strings.Join(words, ", ")
}
