package hessian

import (
	"hash/maphash"
	"slices"
	"sync/atomic"

	"github.com/serc/serc"
	"github.com/serc/serc/internal/codec"
	"github.com/serc/serc/internal/raw"
)

// A definition is a class as the input describes it. Messages share it, and only bindings changes.
type definition struct {
	bytes    string // as it stands on the wire
	name     string
	fields   []string
	builtin  builtin
	bindings atomic.Pointer[binding]
}

// A classUse is a definition in one message.
type classUse struct {
	*definition

	// tables.steps has the binding of this struct from firstStep on.
	bound     *codec.Struct
	firstStep int

	lookedUp   bool
	registered *registration
}

// Every message defines its classes anew, and nearly always in the bytes of the
// message before. The cache spares parsing them and matching their fields. It
// has a fixed size, so that no input can make it grow.
var (
	definitionCache [1024][2]atomic.Pointer[definition]
	cacheSeed       = maphash.MakeSeed()
)

const (
	maxCachedBytes  = 8 << 10
	maxCachedFields = 512
)

// define reads the class definition at i.
func (d *Decoder) define(i int) int {
	name, end := d.name(i + 1)
	if end < 0 {
		return end
	}
	var def *definition
	ways := &definitionCache[maphash.Bytes(cacheSeed, name)%uint64(len(definitionCache))]
	for n := 0; n < len(ways) && def == nil; n++ {
		if c := ways[n].Load(); c != nil && len(c.bytes) <= len(d.Src)-i && c.bytes == raw.String(d.Src[i:i+len(c.bytes)]) {
			def = c
		}
	}
	if def == nil {
		if def = d.parseDefinition(i, string(name), end); def == nil {
			return codec.Failed
		}
		if len(def.bytes) <= maxCachedBytes && len(def.fields) <= maxCachedFields {
			ways[1].Store(ways[0].Swap(def))
		}
	}
	t, end := d.table(), i+len(def.bytes)
	if i >= t.defined {
		if !d.Spend(tableEntry) {
			return d.TooBig(i)
		}
		t.classes, t.defined = append(t.classes, classUse{definition: def}), end
	}
	return end
}

// parseDefinition goes on from i, after the name of the definition at start. It returns nil on failure.
func (d *Decoder) parseDefinition(start int, name string, i int) *definition {
	def := &definition{name: name}
	count, i := d.count(i, "the number of a class's fields")
	for n := 0; n < count && i >= 0; n++ {
		field, end := d.name(i)
		if !d.Spend(tableEntry/2 + 2*len(field)) {
			end = d.TooBig(i)
		}
		def.fields, i = append(def.fields, string(field)), end
	}
	if i < 0 {
		return nil
	}
	if !d.Spend(2 * (tableEntry + len(name))) {
		d.TooBig(start)
		return nil
	}
	def.bytes, def.builtin = string(d.Src[start:i]), builtins[name]
	if slices.Contains(def.fields, messageField) && slices.Contains(def.fields, stackField) {
		def.builtin = throwable
	}
	return def
}

// classAt returns the class of the object at i, valid until the next is defined, and the offset of its first field.
func (d *Decoder) classAt(i int) (*classUse, int) {
	n, end := int(d.Src[i]-shortObject), i+1
	if d.Src[i] == tagObject {
		if n, end = d.count(end, "the number of a class"); end < 0 {
			return nil, end
		}
	}
	if d.tables == nil || n >= len(d.tables.classes) {
		return nil, d.Fail(i, serc.ErrSyntax, "an object is of class %d, which has not been defined", n)
	}
	return &d.tables.classes[n], end
}

// classOfValue returns the class of the object that is at i, or that a reference there names. It returns nil for any other value.
func (d *Decoder) classOfValue(i int) *classUse {
	if i = d.resolve(i); forms[d.at(i)].kind != isObject {
		return nil
	}
	use, _ := d.classAt(i)
	return use
}

// beginObject enters the object at i, or the one that a reference there names.
func (d *Decoder) beginObject(i int) (*classUse, int) {
	if d.at(i) == tagReference {
		if i = d.follow(i); i < 0 {
			return nil, i
		}
	}
	if !d.Enter() {
		return nil, d.TooDeep(i)
	}
	return d.classAt(i)
}

// members has read consume each field of the object that classOfValue has found at i.
func (d *Decoder) members(i int, read func(i int, name string) int) int {
	use, i := d.beginObject(i)
	if i < 0 {
		return i
	}
	for _, name := range use.fields {
		if i = read(i, name); i < 0 {
			return d.Through(codec.Step{Field: name[:min(len(name), maxNameInPath)]})
		}
	}
	return d.leave(i)
}

const maxNameInPath = 64
