// Package hessian is Hessian 2. Generated code reaches its primitives through wire/hessian,
// and programs reach its sessions and its registry of classes through encoding/hessian.
//
// Every list, map and object of a message has a slot, numbered in the order in
// which they begin, and a reference names a slot. The encoder counts slots, and
// remembers the pointers, maps and slices that Tracks selects. The decoder does
// not even count: it remembers what it made at which offset, and on meeting a
// reference it indexes the message to find the slot's offset. If nothing of the
// wanted type was made there, it takes a detour to read those bytes again.
package hessian

const formatWord = "hessian"

// The bytes that begin a value. Those named short, small or medium are the first
// of a range, and those named zero the middle of one; the byte carries part of a number.
const (
	shortString     = 0x00
	shortBinary     = 0x20
	mediumString    = 0x30
	mediumBinary    = 0x34
	zeroLong3       = 0x3c
	noTag           = 0x40 // reserved; it stands for the end of the input
	binaryChunk     = 'A'
	lastBinary      = 'B'
	tagDefinition   = 'C'
	tagDouble       = 'D'
	tagFalse        = 'F'
	untypedMap      = 'H'
	tagInt          = 'I'
	dateMillis      = 0x4a
	dateMinutes     = 0x4b
	tagLong         = 'L'
	typedMap        = 'M'
	tagNull         = 'N'
	tagObject       = 'O'
	tagReference    = 0x51
	stringChunk     = 'R'
	lastString      = 'S'
	tagTrue         = 'T'
	openTypedList   = 0x55
	typedList       = 'V'
	openUntypedList = 0x57
	untypedList     = 0x58
	long32          = 0x59
	tagEnd          = 'Z'
	doubleZero      = 0x5b
	doubleOne       = 0x5c
	double8         = 0x5d
	double16        = 0x5e
	doubleMills     = 0x5f
	shortObject     = 0x60
	shortTypedList  = 0x70
	shortList       = 0x78
	zeroInt1        = 0x90
	zeroInt2        = 0xc8
	zeroInt3        = 0xd4
	zeroLong1       = 0xe0
	zeroLong2       = 0xf8
)

// The largest lengths and numbers of the forms.
const (
	maxShortString = 31
	maxShortBinary = 15
	maxMedium      = 1023
	maxShortObject = 15
	maxShortList   = 7
	chunkUnits     = 32768
	chunkBytes     = 65535
)

type kind uint8

const (
	isInvalid kind = iota
	isNull
	isBool
	isInt
	isLong
	isDouble
	isDate
	isString
	isBinary
	isDefinition
	isReference // the kinds from here on have a slot, or name one
	isList
	isMap
	isObject
)

var kindNames = [...]string{
	isNull: "null", isBool: "a boolean", isInt: "an int", isLong: "a long", isDouble: "a double", isDate: "a date",
	isString: "a string", isBinary: "a binary", isDefinition: "a class definition", isReference: "a reference",
	isList: "a list", isMap: "a map", isObject: "an object",
}

// A form is what a byte says of the value that it begins.
type form struct {
	kind kind
	size uint8 // of the whole value; zero if that varies
}

// Generated code may run while packages are initialised, but only after this one.
var forms = func() (all [256]form) {
	for _, span := range []struct {
		first, last int
		form
	}{
		{0x00, 0x1f, form{isString, 0}}, {0x30, 0x33, form{isString, 0}}, {stringChunk, lastString, form{isString, 0}},
		{0x20, 0x2f, form{isBinary, 0}}, {0x34, 0x37, form{isBinary, 0}}, {binaryChunk, lastBinary, form{isBinary, 0}},
		{0x80, 0xbf, form{isInt, 1}}, {0xc0, 0xcf, form{isInt, 2}}, {0xd0, 0xd7, form{isInt, 3}},
		{0xd8, 0xef, form{isLong, 1}}, {0xf0, 0xff, form{isLong, 2}}, {0x38, 0x3f, form{isLong, 3}},
		{openTypedList, untypedList, form{isList, 0}}, {0x70, 0x7f, form{isList, 0}}, {0x60, 0x6f, form{isObject, 0}},
	} {
		for tag := span.first; tag <= span.last; tag++ {
			all[tag] = span.form
		}
	}
	for tag, f := range map[byte]form{
		tagNull: {isNull, 1}, tagTrue: {isBool, 1}, tagFalse: {isBool, 1}, tagInt: {isInt, 5}, long32: {isLong, 5}, tagLong: {isLong, 9},
		doubleZero: {isDouble, 1}, doubleOne: {isDouble, 1}, double8: {isDouble, 2}, double16: {isDouble, 3},
		doubleMills: {isDouble, 5}, tagDouble: {isDouble, 9}, dateMinutes: {isDate, 5}, dateMillis: {isDate, 9},
		untypedMap: {isMap, 0}, typedMap: {isMap, 0}, tagObject: {isObject, 0}, tagReference: {isReference, 0}, tagDefinition: {isDefinition, 0},
	} {
		all[tag] = f
	}
	return all
}()
