package protofile

import (
	"slices"

	"google.golang.org/protobuf/encoding/protowire"
	protobuf "google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
)

// A boolOption is a boolean option of gogo.proto. Options are found by number, as gogo
// finds them, so that a copy of that file under another name serves too.
type boolOption struct {
	name      string
	own, file protowire.Number // on a message, enum or field, and on the file for all of them
	usual     bool
	flippedBy []string // the styles that change the usual value
}

var (
	fastStyles   = []string{"gofast", "gogofast", "gogofaster", "gogoslick"}
	fasterStyles = []string{"gogofaster", "gogoslick"}
	slickStyles  = []string{"gogoslick"}

	optGetters           = &boolOption{"goproto_getters", 64001, 63001, true, nil}
	optTextStringer      = &boolOption{"goproto_stringer", 64003, 63003, true, slickStyles}
	optVerboseEqual      = &boolOption{"verbose_equal", 64004, 63004, false, nil}
	optFace              = &boolOption{"face", 64005, 63005, false, nil}
	optGoString          = &boolOption{"gostring", 64006, 63006, false, slickStyles}
	optStringer          = &boolOption{"stringer", 67008, 63008, false, slickStyles}
	optOnlyOne           = &boolOption{"onlyone", 64009, 63009, false, nil}
	optEqual             = &boolOption{"equal", 64013, 63013, false, slickStyles}
	optMarshaler         = &boolOption{"marshaler", 64017, 63017, false, fastStyles}
	optUnmarshaler       = &boolOption{"unmarshaler", 64018, 63018, false, fastStyles}
	optStableMarshaler   = &boolOption{"stable_marshaler", 64019, 63019, false, nil}
	optSizer             = &boolOption{"sizer", 64020, 63020, false, fastStyles}
	optUnsafeMarshaler   = &boolOption{"unsafe_marshaler", 64023, 63023, false, nil}
	optUnsafeUnmarshaler = &boolOption{"unsafe_unmarshaler", 64024, 63024, false, nil}
	optExtensionsMap     = &boolOption{"goproto_extensions_map", 64025, 63025, true, nil}
	optUnrecognized      = &boolOption{"goproto_unrecognized", 64026, 63026, true, fasterStyles}
	optProtoSizer        = &boolOption{"protosizer", 64028, 63028, false, nil}
	optCompare           = &boolOption{"compare", 64029, 63029, false, nil}
	optTypeDecl          = &boolOption{"typedecl", 64030, 63030, true, nil}
	optMessageName       = &boolOption{"messagename", 64033, 63033, false, nil}
	optSizeCache         = &boolOption{"goproto_sizecache", 64034, 63034, true, fasterStyles}
	optUnkeyed           = &boolOption{"goproto_unkeyed", 64035, 63035, true, fasterStyles}

	optEnumPrefix       = &boolOption{"goproto_enum_prefix", 62001, 63002, true, slickStyles}
	optEnumTextStringer = &boolOption{"goproto_enum_stringer", 62021, 63021, true, slickStyles}
	optEnumStringer     = &boolOption{"enum_stringer", 62022, 63022, false, slickStyles}
	optEnumDecl         = &boolOption{"enumdecl", 62024, 63031, true, nil}

	optImportGogo   = &boolOption{"gogoproto_import", 0, 63027, true, []string{"gofast"}}
	optRegistration = &boolOption{"goproto_registration", 0, 63032, false, nil}

	optNullable    = &boolOption{"nullable", 65001, 0, true, nil}
	optEmbed       = &boolOption{"embed", 65002, 0, false, nil}
	optStdTime     = &boolOption{"stdtime", 65010, 0, false, nil}
	optStdDuration = &boolOption{"stdduration", 65011, 0, false, nil}
	optWKTPointer  = &boolOption{"wktpointer", 65012, 0, false, nil}

	// leftOut are the options that generate tests, benchmarks, random values and descriptions.
	leftOut = []*boolOption{
		{"populate", 64007, 63007, false, nil}, {"description", 64014, 63014, false, nil},
		{"testgen", 64015, 63015, false, nil}, {"benchgen", 64016, 63016, false, nil},
	}
)

// A textOption is an option of gogo.proto that holds text.
type textOption protowire.Number

const (
	optEnumName   textOption = 62023
	optValueName  textOption = 66001
	optCustomType textOption = 65003
	optCustomName textOption = 65004
	optJSONTag    textOption = 65005
	optMoreTags   textOption = 65006
	optCastType   textOption = 65007
	optCastKey    textOption = 65008
	optCastValue  textOption = 65009
)

// rawOption returns the encoded value of the last option of d with the given number and type, or nil.
func rawOption(d protoreflect.Descriptor, number protowire.Number, wireType protowire.Type) (value []byte) {
	encoded, _ := protobuf.MarshalOptions{AllowPartial: true}.Marshal(d.Options()) // they were just decoded
	for len(encoded) > 0 {
		found, foundType, size := protowire.ConsumeField(encoded)
		if size < 0 {
			break
		}
		if found == number && foundType == wireType {
			_, _, tagSize := protowire.ConsumeTag(encoded)
			value = encoded[tagSize:size]
		}
		encoded = encoded[size:]
	}
	return value
}

// lookup returns the value that the schema itself gives the option at d.
func (f *boolOption) lookup(d protoreflect.Descriptor) (value, found bool) {
	raw := rawOption(d, f.own, protowire.VarintType)
	if raw == nil {
		raw = rawOption(d.ParentFile(), f.file, protowire.VarintType)
	}
	number, _ := protowire.ConsumeVarint(raw)
	return number != 0, raw != nil
}

// on reports whether an option holds for d.
func (g *generator) on(f *boolOption, d protoreflect.Descriptor) bool {
	if value, found := f.lookup(d); found {
		return value
	}
	style := g.styleName
	if source := g.fileAt[d.ParentFile().Path()]; source.isWellKnown() && !source.Generate {
		style = "gogofast" // as in gogo's own package of these types
	}
	return f.usual != slices.Contains(f.flippedBy, style)
}

func (s textOption) lookup(d protoreflect.Descriptor) (text string, found bool) {
	raw := rawOption(d, protowire.Number(s), protowire.BytesType)
	text, _ = protowire.ConsumeString(raw)
	return text, raw != nil
}

func (s textOption) of(d protoreflect.Descriptor) string {
	text, _ := s.lookup(d)
	return text
}

// nullable is the option of that name, which the faster styles turn off for proto2's scalars.
func (g *generator) nullable(d protoreflect.FieldDescriptor) bool {
	if value, found := optNullable.lookup(d); found {
		return value
	}
	return !slices.Contains(fasterStyles, g.styleName) || d.ParentFile().Syntax() != protoreflect.Proto2 ||
		d.IsExtension() || d.IsList() || d.Message() != nil || d.HasDefault() || inOneof(d)
}
