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

// knownOptions has the number of each option that this file declares.
var knownOptions = map[protowire.Number]bool{}

func newFlag(name string, own, file protowire.Number, usual bool, flippedBy []string) *boolOption {
	knownOptions[own], knownOptions[file] = true, true
	return &boolOption{name, own, file, usual, flippedBy}
}

var (
	fastStyles   = []string{"gofast", "gogofast", "gogofaster", "gogoslick"}
	fasterStyles = []string{"gogofaster", "gogoslick"}
	slickStyles  = []string{"gogoslick"}

	optGetters           = newFlag("goproto_getters", 64001, 63001, true, nil)
	optTextStringer      = newFlag("goproto_stringer", 64003, 63003, true, slickStyles)
	optVerboseEqual      = newFlag("verbose_equal", 64004, 63004, false, nil)
	optFace              = newFlag("face", 64005, 63005, false, nil)
	optGoString          = newFlag("gostring", 64006, 63006, false, slickStyles)
	optStringer          = newFlag("stringer", 67008, 63008, false, slickStyles)
	optOnlyOne           = newFlag("onlyone", 64009, 63009, false, nil)
	optEqual             = newFlag("equal", 64013, 63013, false, slickStyles)
	optMarshaler         = newFlag("marshaler", 64017, 63017, false, fastStyles)
	optUnmarshaler       = newFlag("unmarshaler", 64018, 63018, false, fastStyles)
	optStableMarshaler   = newFlag("stable_marshaler", 64019, 63019, false, nil)
	optSizer             = newFlag("sizer", 64020, 63020, false, fastStyles)
	optUnsafeMarshaler   = newFlag("unsafe_marshaler", 64023, 63023, false, nil)
	optUnsafeUnmarshaler = newFlag("unsafe_unmarshaler", 64024, 63024, false, nil)
	optExtensionsMap     = newFlag("goproto_extensions_map", 64025, 63025, true, nil)
	optUnrecognized      = newFlag("goproto_unrecognized", 64026, 63026, true, fasterStyles)
	optProtoSizer        = newFlag("protosizer", 64028, 63028, false, nil)
	optCompare           = newFlag("compare", 64029, 63029, false, nil)
	optTypeDecl          = newFlag("typedecl", 64030, 63030, true, nil)
	optMessageName       = newFlag("messagename", 64033, 63033, false, nil)
	optSizeCache         = newFlag("goproto_sizecache", 64034, 63034, true, fasterStyles)
	optUnkeyed           = newFlag("goproto_unkeyed", 64035, 63035, true, fasterStyles)

	optEnumPrefix       = newFlag("goproto_enum_prefix", 62001, 63002, true, slickStyles)
	optEnumTextStringer = newFlag("goproto_enum_stringer", 62021, 63021, true, slickStyles)
	optEnumStringer     = newFlag("enum_stringer", 62022, 63022, false, slickStyles)
	optEnumDecl         = newFlag("enumdecl", 62024, 63031, true, nil)

	optImportGogo   = newFlag("gogoproto_import", 0, 63027, true, []string{"gofast"})
	optRegistration = newFlag("goproto_registration", 0, 63032, false, nil)

	optNullable    = newFlag("nullable", 65001, 0, true, nil)
	optEmbed       = newFlag("embed", 65002, 0, false, nil)
	optStdTime     = newFlag("stdtime", 65010, 0, false, nil)
	optStdDuration = newFlag("stdduration", 65011, 0, false, nil)
	optWKTPointer  = newFlag("wktpointer", 65012, 0, false, nil)

	// leftOut are the options that generate tests, benchmarks, random values and descriptions.
	leftOut = []*boolOption{
		newFlag("populate", 64007, 63007, false, nil), newFlag("description", 64014, 63014, false, nil),
		newFlag("testgen", 64015, 63015, false, nil), newFlag("benchgen", 64016, 63016, false, nil),
	}
)

// A textOption is an option of gogo.proto that holds text.
type textOption protowire.Number

func newText(number protowire.Number) textOption {
	knownOptions[number] = true
	return textOption(number)
}

var (
	optEnumName   = newText(62023)
	optValueName  = newText(66001)
	optCustomType = newText(65003)
	optCustomName = newText(65004)
	optJSONTag    = newText(65005)
	optMoreTags   = newText(65006)
	optCastType   = newText(65007)
	optCastKey    = newText(65008)
	optCastValue  = newText(65009)

	optCastRepeated = newText(65013) // of Cosmos's fork
)

// An encodedOption is an option as a descriptor holds it.
type encodedOption struct {
	number   protowire.Number
	wireType protowire.Type
	value    []byte
}

func optionsOf(d protoreflect.Descriptor) (options []encodedOption) {
	encoded, _ := protobuf.MarshalOptions{AllowPartial: true}.Marshal(d.Options()) // they were just decoded
	for len(encoded) > 0 {
		number, wireType, size := protowire.ConsumeField(encoded)
		if size < 0 {
			break
		}
		_, _, tagSize := protowire.ConsumeTag(encoded)
		options, encoded = append(options, encodedOption{number, wireType, encoded[tagSize:size]}), encoded[size:]
	}
	return options
}

// rawOption returns the encoded value of the last option of d with the given number and type, or nil.
func rawOption(d protoreflect.Descriptor, number protowire.Number, wireType protowire.Type) (value []byte) {
	for _, option := range optionsOf(d) {
		if option.number == number && option.wireType == wireType {
			value = option.value
		}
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
