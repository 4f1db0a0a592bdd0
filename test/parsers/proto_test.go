package parsers_test

import (
	"fmt"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/serc/serc/internal/compiler/protofile"
)

var protoWords = vocabulary{
	awkwardNames,
	class(`double | float | int32 | int64 | uint32 | uint64 | sint32 | sint64 | fixed32 | sfixed64 | bool | string | bytes | Root | Inner | Kind | map<string, Inner> |
		map<int64, Kind> | map<bool, bytes> | google.protobuf.Timestamp | google.protobuf.Duration | google.protobuf.BytesValue | google.protobuf.Int32Value`),
	class(`optional | required | repeated | `),
	class(`true | false | inf | -inf | nan | -0.0 | 1e39 | 1 | "" | "A" | "a.B" | "int8" | "\xff\0" | "*/" | "` + "`" + `" | ONE`),
	class(`deprecated | packed | default | json_name | lazy | features.field_presence = IMPLICIT, deprecated | features.message_encoding = DELIMITED, deprecated`),
	class(`nullable | embed | stdtime | stdduration | wktpointer | customname | jsontag | moretags`),
	class(`equal | verbose_equal | compare | gostring | stringer | goproto_stringer | goproto_getters | face | onlyone | marshaler | unmarshaler | sizer | protosizer |
		stable_marshaler | goproto_unrecognized | goproto_extensions_map | messagename`),
}

const wellKnown = `import "google/protobuf/timestamp.proto"; import "google/protobuf/duration.proto"; import "google/protobuf/wrappers.proto";`

// Each seed is the start of a file, which stays as it is, and the rest.
var protoSeeds = [][2]string{
	{`syntax = "proto3";`, `// A comment
message Root {
	repeated int32 a = 1 [packed = false];
	oneof b { string value = 2; Inner key = 3; }
	optional Kind kind = 4;
	message Inner {}
}
enum Kind { ONE = 0; TWO = 1; }`},
	{`syntax = "proto2";`, `message Root {
	required double a = 1 [default = inf];
	optional group Inner = 2 { repeated bytes b = 1; }
	extensions 100 to 200;
}
extend Root { optional string value = 100; }
enum Kind { ONE = 1; }
service Shape { rpc Get(Root) returns (Root); }`},
	{`edition = "2023";` + wellKnown, `message Root {
	Inner a = 1 [deprecated = true];
	map<string, Kind> b = 2;
}
message Inner { int64 value = 1; }
enum Kind { ONE = 0; }`},
	{`syntax = "proto2"; import "gogoproto/gogo.proto";` + wellKnown, `message Root {
	option (gogoproto.equal) = true;
	option (gogoproto.compare) = true;
	optional Inner a = 1 [(gogoproto.nullable) = false, (gogoproto.embed) = true];
	repeated google.protobuf.Timestamp b = 2 [(gogoproto.stdtime) = true];
	optional int32 key = 3 [(gogoproto.customname) = "Value"];
}
message Inner { option (gogoproto.equal) = true; option (gogoproto.compare) = true; }
enum Kind { ONE = 0; }`},
}

var protoParameters = []string{"style=plain,plugins=grpc", "formats=json", "formats=cbor", "style=beside", "style=gogo", "style=gogofaster,plugins=grpc", "style=gogoslick"}

// As in gogo, a message without the option for a method may have it by hand.
var leftToTheUser = regexp.MustCompile(`no field or method (Equal|VerboseEqual|Compare|GoString|String)\)|missing method String`)

// FuzzProtoFile demands that a .proto file is refused with a place, or gives code that compiles.
func FuzzProtoFile(f *testing.F) {
	w := newWorkspace(f)
	gogo, err := exec.Command("go", "list", "-m", "-f", "{{.Dir}}", "github.com/gogo/protobuf").Output()
	check(f, err)
	for choice := range protoParameters {
		for n, seed := range protoSeeds {
			for _, edits := range rewordings(choice*len(protoSeeds) + n) {
				f.Add(uint8(choice), uint8(n), edits, seed[1])
			}
		}
	}
	f.Fuzz(func(t *testing.T, choice, head uint8, edits []byte, text string) {
		text = protoSeeds[int(head)%len(protoSeeds)][0] + "package fuzzed;\n" + protoWords.reword(text, edits)
		parameter := protoParameters[int(choice)%len(protoParameters)]
		w.write(t, "fuzzed.proto", text)
		result, err := protofile.Command{
			Includes: []string{w.dir, strings.TrimSpace(string(gogo))}, Parameters: []string{parameter, "Mfuzzed.proto=" + packagePath},
		}.Run(t.Context(), []string{w.path("fuzzed.proto")})
		check(t, err)
		for _, fault := range result.Diagnostics {
			if !fault.Warning && !strings.Contains(fmt.Sprint(fault.Position, fault.Text), ".proto") {
				t.Fatalf("%s: the error has no place: %v\n%s", parameter, fault, text)
			}
		}
		// The style beside needs the structs of protoc-gen-go, and a stream needs gRPC.
		if result.Diagnostics.Failed() || parameter == "style=beside" || strings.Contains(text, "stream") {
			return
		}
		for _, source := range result.Files {
			if err := w.typeCheck(string(source)); err != nil && !leftToTheUser.MatchString(err.Error()) {
				t.Fatalf("%s: %v\n%s", parameter, err, text)
			}
		}
	})
}
