package infer

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/serc/serc/internal/codec"
	"github.com/serc/serc/internal/compiler/format"
)

// Proto returns a proto3 file whose messages read and write the samples by Protobuf's JSON mapping.
func (s *Samples) Proto(opts Options) ([]byte, error) {
	if err := s.settle(); err != nil {
		return nil, err
	}
	p := &protoPrinter{Options: opts, names: map[*object]string{}, imports: map[string]bool{}, queued: map[*object]bool{}, checked: map[*object]bool{}}
	if o := s.root.object(); o == nil || o.entries != nil || !isMessage(o) {
		return nil, fmt.Errorf("a message is an object with named fields, but a record here is an array, a map or has a key in brackets; " +
			`wrap each in an object, as in {"items": …}, or infer Go`)
	}
	types := &format.Scope{Folds: true}
	types.Take(opts.Name)
	spell := func(words []string) string { return format.Identifier(exported(asciiWords(words))) }
	declarations := declare(&s.root, opts.Name, types, spell, isMessage)
	for _, d := range declarations {
		p.names[d.object] = d.name
	}
	p.use(s.root.object())
	for n := 0; n < len(p.used) && p.err == nil; n++ {
		p.message(p.used[n])
	}
	head := fmt.Appendf(nil, "syntax = \"proto3\";\n\npackage %s;\n", opts.Package)
	if len(p.imports) > 0 {
		head = append(head, '\n')
	}
	for _, file := range slices.Sorted(maps.Keys(p.imports)) {
		head = fmt.Appendf(head, "import \"google/protobuf/%s.proto\";\n", file)
	}
	return append(head, p.body.Bytes()...), p.err
}

// isMessage reports whether json_name can spell all of an object's keys. Brackets would mean an extension.
func isMessage(o *object) bool {
	return !slices.ContainsFunc(o.fields, func(f *field) bool {
		return strings.Contains(f.key, "\x00") || strings.HasPrefix(f.key, "[") && strings.HasSuffix(f.key, "]")
	})
}

type protoPrinter struct {
	Options
	names   map[*object]string
	imports map[string]bool
	used    []*object
	queued  map[*object]bool
	checked map[*object]bool // inside a google.protobuf.Value
	body    bytes.Buffer

	field string // the one being printed, for an error
	err   error
}

func (p *protoPrinter) printf(text string, args ...any) { fmt.Fprintf(&p.body, text, args...) }

// use spells a message's name so that the entry type of a map field cannot shadow it.
func (p *protoPrinter) use(o *object) string {
	if !p.queued[o] {
		p.queued[o], p.used = true, append(p.used, o)
	}
	if strings.HasSuffix(p.names[o], "Entry") {
		return "." + p.Package + "." + p.names[o]
	}
	return p.names[o]
}

func (p *protoPrinter) wellKnown(file, name string) string {
	p.imports[file] = true
	if slices.Contains(strings.Split(p.Package, "."), "google") {
		return ".google.protobuf." + name
	}
	return "google.protobuf." + name
}

func asciiWords(words []string) (ascii []string) {
	for _, word := range words {
		if word = strings.Map(keepIf(func(r rune) bool { return r < utf8.RuneSelf }), word); word != "" {
			ascii = append(ascii, word)
		}
	}
	return ascii
}

func (p *protoPrinter) message(o *object) {
	p.printf("\nmessage %s {\n", p.names[o])
	// A field's own name and its default JSON name must not be the key of another.
	names, keys := &format.Scope{Folds: true}, map[string]int{}
	for _, f := range o.fields {
		keys[format.Fold(f.key)]++
	}
	for n, f := range o.fields {
		p.field = codec.Quote(f.key) + " of " + p.names[o]
		fieldType := p.fieldType(f, o.optional(f))
		base := strings.ToLower(format.Identifier(cmp.Or(strings.Join(asciiWords(words(f.key)), "_"), "field")))
		name := names.First(base)
		for others(keys, name, f.key) > 0 && name != f.key || strings.HasPrefix(fieldType, "map<") && !names.Take(name+"_entry") {
			name = names.First(base)
		}
		p.printf("  %s %s = %d", fieldType, name, n+1)
		if defaultJSONName(name) != f.key {
			p.printf(" [json_name = %s]", protoString(f.key))
		}
		p.printf(";\n")
	}
	p.printf("}\n")
}

// others counts the keys but own that name could be taken for.
func others(keys map[string]int, name, own string) int {
	if format.Fold(name) == format.Fold(own) {
		return keys[format.Fold(name)] - 1
	}
	return keys[format.Fold(name)]
}

func defaultJSONName(name string) string {
	parts := strings.Split(name, "_")
	for n, part := range parts[1:] {
		parts[n+1] = strings.ToUpper(part[:1]) + part[1:]
	}
	return strings.Join(parts, "")
}

// protoString quotes text with only the escapes that every parser of .proto files reads alike.
func protoString(text string) string {
	quoted := []byte{'"'}
	for _, r := range text {
		switch {
		case r == '"' || r == '\\':
			quoted = append(quoted, '\\', byte(r))
		case unicode.IsPrint(r):
			quoted = utf8.AppendRune(quoted, r)
		default:
			for _, c := range []byte(string(r)) {
				quoted = fmt.Appendf(quoted, `\%03o`, c)
			}
		}
	}
	return string(quoted) + `"`
}

func (p *protoPrinter) fieldType(f *field, optional bool) string {
	switch {
	case f.kinds == lists && f.null && (f.elem.null || f.elem.kinds == 0 || f.elem.kinds.mixed()):
		// Go's protojson refuses null for a repeated Value.
	case f.kinds == lists:
		return "repeated " + p.itemType(f.elem)
	case f.kinds == objects && f.object().entries != nil:
		return "map<string, " + p.itemType(f.object().entries) + ">"
	}
	name := p.valueType(&f.slot)
	if (optional || f.null) && unicode.IsLower(rune(name[0])) && !strings.Contains(name, ".") {
		return "optional " + name
	}
	return name
}

// itemType is the type of elements and entries, of which only a Value can be null.
func (p *protoPrinter) itemType(s *slot) string {
	if s.null {
		return p.dynamic(s, "Value")
	}
	return p.valueType(s)
}

func (p *protoPrinter) valueType(s *slot) string {
	switch {
	case s.kinds == 0 || s.kinds.mixed():
		return p.dynamic(s, "Value")
	case s.kinds == bools:
		return "bool"
	case s.kinds == numbers:
		return p.number(s.traits)
	case s.kinds == texts && !s.traits.has(notTime|when(!p.Loose, notTimestamp)):
		return p.wellKnown("timestamp", "Timestamp")
	case s.kinds == texts:
		return "string"
	case s.kinds == lists:
		return p.dynamic(s, "ListValue")
	case p.names[s.object()] == "":
		return p.dynamic(s, "Struct")
	}
	return p.use(s.object())
}

func (p *protoPrinter) number(t traits) string {
	number := t.number(p.tolerated())
	if number == unbounded {
		p.lose()
	}
	return [...]string{signed: "int64", unsigned: "uint64", floating: "double", unbounded: "double"}[number]
}

func (p *protoPrinter) tolerated() traits { return when(p.Loose, inexactInt|inexactFloat) }

// dynamic returns a type of struct.proto, in which every number is a double.
func (p *protoPrinter) dynamic(s *slot, name string) string {
	p.checkDoubles(s)
	return p.wellKnown("struct", name)
}

func (p *protoPrinter) checkDoubles(s *slot) {
	if s.traits.has((inexactInt | inexactFloat | overFloat) &^ p.tolerated()) {
		p.lose()
	}
	if s.elem != nil {
		p.checkDoubles(s.elem)
	}
	if o := s.object(); o != nil && !p.checked[o] {
		p.checked[o] = true
		if o.entries != nil {
			p.checkDoubles(o.entries)
		}
		for _, f := range o.fields {
			p.checkDoubles(&f.slot)
		}
	}
}

func (p *protoPrinter) lose() {
	if p.err != nil {
		return
	}
	remedy := "put it in quotes, infer Go, or pass --allow-loss to have it rounded"
	if p.Loose {
		remedy = "put it in quotes, or infer Go"
	}
	p.err = fmt.Errorf("the field %s holds a number that Protobuf could only read as a double, which would change it; %s", p.field, remedy)
}
