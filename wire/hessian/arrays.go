package hessian

import (
	"reflect"
	"strings"
	"time"

	"github.com/serc/serc/encoding/hessian/java"
	"github.com/serc/serc/internal/model"
	"github.com/serc/serc/wire"
)

// Deeper arrays count as plain lists. Go never frees a type, so input must not be able to ask for many.
const maxDimensions = 8

// The elements of Java's arrays, by the kind of their Go type.
var (
	primitiveNames = [...]string{
		reflect.Bool: "boolean", reflect.Int8: "short", reflect.Uint8: "short", reflect.Int16: "short", reflect.Uint16: "int", reflect.Int32: "int",
		reflect.Uint32: "long", reflect.Int: "long", reflect.Uint: "long", reflect.Int64: "long", reflect.Uint64: "long", reflect.Uintptr: "long",
		reflect.Float32: "float", reflect.Float64: "double", reflect.String: "string", reflect.UnsafePointer: "",
	}
	boxedNames = map[string]string{
		"boolean": "java.lang.Boolean", "short": "java.lang.Short", "int": "java.lang.Integer", "long": "java.lang.Long",
		"float": "java.lang.Float", "double": "java.lang.Double", "string": "string",
	}
)

// arrayType returns the type of a Java array of t, which is empty if there is none.
// known is false if that takes a class's name, and t does not come from reflection.
func arrayType(t *model.Type) (name string, known bool) {
	dimensions := "["
	for (t.Kind == reflect.Slice || t.Kind == reflect.Array) && !isPOJO(t) && !isUUID(t) {
		if dimensions, t = dimensions+"[", t.Elem; t.IsByte() {
			return dimensions + "byte", true
		} else if len(dimensions) > maxDimensions {
			return "", true
		}
	}
	switch elem := t.Indirect(); {
	case elem.IsTime():
		name = "date"
	case isUUID(elem):
		name = uuidName
	case elem.Is("math/big", "Int"):
		name = bigIntegerName
	case elem.Is(javaPackage, "Locale"):
	case isPOJO(elem) && elem.Reflect() == nil:
		return "", false
	case isPOJO(elem):
		// The classes that stand in for java.time are not those of the elements.
		if name, _ = className(elem.Reflect()); strings.HasPrefix(name, litePackage) {
			name = ""
		}
	case elem == t:
		name = primitiveNames[t.Kind]
	default:
		name = boxedNames[primitiveNames[elem.Kind]]
	}
	if name == "" {
		return "", true
	}
	return dimensions + name, true
}

// A target is what the type of a list or map makes of it in an interface.
type target struct {
	registered  *registration // for the type as a whole
	elem        reflect.Type  // of an array
	isPrimitive bool          // elem is from primitiveTypes
}

var (
	primitiveTypes = map[string]reflect.Type{
		"boolean": reflect.TypeFor[bool](), "short": reflect.TypeFor[int16](), "int": reflect.TypeFor[int32](), "long": reflect.TypeFor[int64](),
		"float": reflect.TypeFor[float32](), "double": reflect.TypeFor[float64](), "string": reflect.TypeFor[string](), "date": reflect.TypeFor[time.Time](),
		"java.lang.String": reflect.TypeFor[string](), "java.util.Date": reflect.TypeFor[time.Time](),
		"java.lang.Boolean": reflect.TypeFor[*bool](), "java.lang.Short": reflect.TypeFor[*int16](), "java.lang.Integer": reflect.TypeFor[*int32](),
		"java.lang.Long": reflect.TypeFor[*int64](), "java.lang.Float": reflect.TypeFor[*float32](), "java.lang.Double": reflect.TypeFor[*float64](),
		"[byte": reflect.TypeFor[[]byte](), uuidName: reflect.TypeFor[java.UUID](), bigIntegerName: bigIntegerType,
	}
	boolStock  = wire.StockOf[bool]()
	shortStock = wire.StockOf[int16]()
	floatStock = wire.StockOf[float32]()
)

// elementType returns the Go type of the named element of an array, or nil.
func elementType(name []byte, dimensions int) reflect.Type {
	if t := primitiveTypes[string(name)]; t != nil {
		return t
	}
	if len(name) > 0 && name[0] == '[' {
		if dimensions < maxDimensions {
			if inner := elementType(name[1:], dimensions+1); inner != nil {
				return reflect.SliceOf(inner)
			}
		}
		return nil
	}
	switch r := lookUp(string(name)); {
	case r == nil:
		return nil
	case r.Kind() == reflect.Struct:
		return reflect.PointerTo(r.Type.Type)
	default:
		return r.Type.Type
	}
}

// typeOf returns the type that a header names, or nil.
func (d *Decoder) typeOf(h header) *typeUse {
	if h.named == 0 {
		return nil
	}
	use := &d.tables.types[h.named-1]
	if !use.resolved {
		use.resolved = true
		if name, _ := d.name(use.at); len(name) > 0 && name[0] == '[' {
			use.target.elem = primitiveTypes[string(name[1:])]
			if use.target.isPrimitive = use.target.elem != nil; !use.target.isPrimitive {
				use.target.elem = elementType(name[1:], 1)
			}
		} else {
			use.target.registered = lookUp(string(name))
		}
	}
	return use
}

// typeName returns the name of the type in a header.
func (d *Decoder) typeName(h header) string {
	if h.named == 0 {
		return ""
	}
	use := &d.tables.types[h.named-1]
	if use.name == "" {
		d.String(use.at, &use.name)
	}
	return use.name
}

// array is value for a list that has a type.
func (d *Decoder) array(i int, t target) (int, any) {
	if t.elem == nil {
		return d.anyList(i)
	}
	if t.isPrimitive {
		switch t.elem.Kind() {
		case reflect.Bool:
			return anyOf(readList(d, i, boolStock, d.Bool))
		case reflect.Int16:
			return anyOf(readList(d, i, shortStock, d.Int16))
		case reflect.Int32:
			return anyOf(readList(d, i, intStock, d.Int32))
		case reflect.Int64:
			return anyOf(readList(d, i, longStock, d.Int64))
		case reflect.Float32:
			return anyOf(readList(d, i, floatStock, d.Float32))
		case reflect.Float64:
			return anyOf(readList(d, i, doubleStock, d.Float64))
		case reflect.String:
			return d.stringArray(i)
		}
	}
	if t.elem.Kind() == reflect.Pointer && t.elem.Elem().PkgPath() == "" || t.elem == reflect.TypeFor[time.Time]() {
		return d.sliceOf(i, t.elem)
	}
	return d.narrowed(i, t.elem)
}

func (d *Decoder) sliceOf(i int, elem reflect.Type) (int, any) {
	p := reflect.New(reflect.SliceOf(elem))
	i = d.Walk(i, p.Interface())
	return i, p.Elem().Interface()
}

// stringArray reads an array as a []string, or as a []*string if that would lose a null.
func (d *Decoder) stringArray(at int) (int, any) {
	hasNull := false
	end, list := readList(d, at, stringStock, func(i int, p *string) int {
		i, null := d.Null(i)
		if null {
			hasNull = true
			return i
		}
		return d.String(i, p)
	})
	if hasNull && end >= 0 {
		return d.sliceOf(at, reflect.TypeFor[*string]())
	}
	return end, list
}

func anyOf[T any](i int, list []T) (int, any) { return i, list }

// narrowed reads an array as a slice of elem, unless it holds something else, such as an object of a subclass.
func (d *Decoder) narrowed(at int, elem reflect.Type) (int, any) {
	i, v := d.anyList(at)
	list, _ := v.([]any)
	if i < 0 || !d.SpendEach(len(list), int(elem.Size())) {
		return d.TooBig(at), nil
	}
	narrow := reflect.MakeSlice(reflect.SliceOf(elem), len(list), len(list))
	for n, item := range list {
		if reflect.TypeOf(item) == elem {
			narrow.Index(n).Set(reflect.ValueOf(item))
		} else if item != nil || elem.Kind() != reflect.Pointer && elem.Kind() != reflect.Slice {
			return i, v
		}
	}
	d.tables.replace(d.resolve(at), func(old any) bool { return reflect.TypeOf(old) == reflect.TypeOf(v) }, narrow.Interface())
	return i, narrow.Interface()
}
