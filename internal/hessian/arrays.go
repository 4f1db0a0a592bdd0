package hessian

import (
	"reflect"
	"strings"
	"time"

	"github.com/serc/serc/encoding/hessian/java"
	"github.com/serc/serc/internal/model"
	"github.com/serc/serc/internal/plan"
	"github.com/serc/serc/internal/raw"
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
	registered *registration // for the type as a whole
	elem       reflect.Type  // of an array
	primitive  reflect.Kind  // in place of elem, for an array that is read without reflection
}

var (
	elementTypes = map[string]reflect.Type{
		"date": reflect.TypeFor[time.Time](), "java.util.Date": reflect.TypeFor[time.Time](),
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
	if kind := primitiveKind(name); kind != reflect.Invalid {
		return plan.ScalarCall("", kind).Arg
	}
	if t := elementTypes[string(name)]; t != nil {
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

// targetOf returns what becomes of a list or map with the given header.
func (d *Decoder) targetOf(h header) target {
	if h.named == 0 {
		return target{}
	}
	use := &d.tables.types[h.named-1]
	if !use.resolved {
		name, _ := d.name(use.at)
		use.resolved, use.target = true, targetNamed(name)
	}
	return use.target
}

func targetNamed(name []byte) target {
	if len(name) == 0 || name[0] != '[' {
		return target{registered: lookUp(string(name))}
	}
	if kind := primitiveKind(name[1:]); kind != reflect.Invalid {
		return target{primitive: kind}
	}
	return target{elem: elementType(name[1:], 1)}
}

func primitiveKind(name []byte) reflect.Kind {
	switch string(name) {
	case "boolean":
		return reflect.Bool
	case "short":
		return reflect.Int16
	case "int":
		return reflect.Int32
	case "long":
		return reflect.Int64
	case "float":
		return reflect.Float32
	case "double":
		return reflect.Float64
	case "string", "java.lang.String":
		return reflect.String
	}
	return reflect.Invalid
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

// primitives reads the elements of the array that has just begun. ok is false if a []string would lose a null.
func (d *Decoder) primitives(i, left int, kind reflect.Kind) (end int, list any, ok bool) {
	switch ok = true; kind {
	case reflect.Bool:
		end, list = boxElements(d, i, left, boolStock, d.Bool)
	case reflect.Int16:
		end, list = boxElements(d, i, left, shortStock, d.Int16)
	case reflect.Int32:
		end, list = boxElements(d, i, left, intStock, d.Int32)
	case reflect.Int64:
		end, list = boxElements(d, i, left, longStock, d.Int64)
	case reflect.Float32:
		end, list = boxElements(d, i, left, floatStock, d.Float32)
	case reflect.Float64:
		end, list = boxElements(d, i, left, doubleStock, d.Float64)
	default:
		end, list = boxElements(d, i, left, stringStock, func(i int, p *string) int {
			i, null := d.Null(i)
			if null {
				ok = false
				return i
			}
			return d.String(i, p)
		})
	}
	return end, list, ok || end < 0
}

func boxElements[T any](d *Decoder, i, left int, stock wire.Stock[T], read func(int, *T) int) (int, any) {
	list := newList(d, stock, i, left)
	if list == nil {
		return d.TooBig(i), nil
	}
	return readElements(d, i, left, *list, read), raw.Box(list)
}

// array is value for any other list that has a type. elem is nil unless that is an array of a known type.
func (d *Decoder) array(i int, elem reflect.Type) (int, any) {
	switch {
	case elem == nil:
		return d.anyList(i)
	case elem.Kind() == reflect.Pointer && elem.Elem().PkgPath() == "" || elem == reflect.TypeFor[time.Time]():
		return d.sliceOf(i, elem)
	}
	return d.narrowed(i, elem)
}

func (d *Decoder) sliceOf(i int, elem reflect.Type) (int, any) {
	p := reflect.New(reflect.SliceOf(elem))
	i = d.Walk(i, p.Interface())
	return i, p.Elem().Interface()
}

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
