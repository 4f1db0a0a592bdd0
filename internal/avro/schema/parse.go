package schema

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/serc/serc"
	"github.com/serc/serc/internal/codec"
)

// A schema may come with the data, so it has limits too.
const (
	MaxSize = 8 << 20
	maxName = 512
)

type object = map[string]any

type parser struct {
	anyName bool
	named   map[string]*Node
}

// Parse reads a schema. Its error is a *serc.Error.
func Parse(text string) (*Node, error) { return parse(text, false) }

// ParseStored is Parse for the schema of data that exists already. It accepts any
// characters in names, as some writers do and as readers must if aliases are to mend them.
func ParseStored(text string) (*Node, error) { return parse(text, true) }

func parse(text string, anyName bool) (*Node, error) {
	fail := func(kind, cause error) (*Node, error) {
		return nil, &serc.Error{Format: "avro", Err: fmt.Errorf("%w: in the schema: %w", kind, cause)}
	}
	if len(text) > MaxSize {
		return fail(serc.ErrLimit, fmt.Errorf("it has more than %d bytes", MaxSize))
	}
	in := json.NewDecoder(strings.NewReader(text))
	in.UseNumber()
	var document any
	if err := in.Decode(&document); err == io.EOF {
		return fail(serc.ErrSyntax, errors.New("the text is empty"))
	} else if err != nil {
		return fail(serc.ErrSyntax, err)
	}
	if _, err := in.Token(); err != io.EOF {
		return fail(serc.ErrSyntax, errors.New("more follows the JSON value"))
	}
	root, err := (&parser{anyName, map[string]*Node{}}).node(document, "")
	if err != nil {
		return fail(serc.ErrSyntax, err)
	}
	return root, nil
}

func (p *parser) node(value any, namespace string) (*Node, error) {
	switch value := value.(type) {
	case string:
		return p.reference(value, namespace)
	case []any:
		return p.union(value, namespace)
	case object:
		return p.object(value, namespace)
	}
	return nil, errors.New("a type is missing, or is not a name, a list or an object")
}

func (p *parser) reference(name, namespace string) (*Node, error) {
	if kind := slices.Index(kindNames[:String+1], name); kind >= 0 {
		return &Node{Kind: Kind(kind), Empty: Kind(kind) == Null}, nil
	}
	for _, full := range []string{qualify(name, namespace), name} {
		if n := p.named[full]; n != nil {
			return n, nil
		}
	}
	return nil, fmt.Errorf("the type %s is not defined", codec.Quote(name))
}

func qualify(name, namespace string) string {
	if namespace == "" || strings.Contains(name, ".") {
		return strings.TrimPrefix(name, ".")
	}
	return namespace + "." + name
}

func (p *parser) union(list []any, namespace string) (*Node, error) {
	type identity struct {
		kind Kind
		name string
	}
	n, seen := &Node{Kind: Union}, map[identity]bool{}
	for _, value := range list {
		branch, err := p.node(value, namespace)
		switch {
		case err != nil:
			return nil, err
		case branch.Kind == Union:
			return nil, errors.New("a union holds another directly")
		case seen[identity{branch.Kind, branch.Name}]:
			return nil, fmt.Errorf("a union holds %s twice", branch)
		}
		seen[identity{branch.Kind, branch.Name}] = true
		n.Branches = append(n.Branches, branch)
	}
	return n, nil
}

func (p *parser) object(o object, namespace string) (n *Node, err error) {
	switch name, isName := o["type"].(string); {
	case !isName:
		return p.node(o["type"], namespace)
	case name == "array":
		n = &Node{Kind: Array}
		n.Items, err = p.node(o["items"], namespace)
	case name == "map":
		n = &Node{Kind: Map}
		n.Items, err = p.node(o["values"], namespace)
	case name == "record" || name == "error":
		n, err = p.define(o, Record, namespace, p.record)
	case name == "enum":
		n, err = p.define(o, Enum, namespace, p.enum)
	case name == "fixed":
		n, err = p.define(o, Fixed, namespace, fixed)
	default:
		if n, err = p.reference(name, namespace); err == nil && n.Name == "" {
			n.Logical = logicalOf(o, n)
		}
	}
	return n, err
}

var (
	namePattern     = regexp.MustCompile(`^[A-Za-z_]\w*$`)
	fullNamePattern = regexp.MustCompile(`^[A-Za-z_]\w*(\.[A-Za-z_]\w*)*$`)
)

func (p *parser) checkName(name, of string, pattern *regexp.Regexp) error {
	if name == "" || len(name) > maxName || !p.anyName && !pattern.MatchString(name) {
		return fmt.Errorf("%s is not a valid name for %s", codec.Quote(name), of)
	}
	return nil
}

// define registers a named type before fill reads its parts, which may refer to it.
func (p *parser) define(o object, kind Kind, namespace string, fill func(*Node, object) error) (*Node, error) {
	if own, ok := o["namespace"].(string); ok {
		namespace = own
	}
	name, _ := o["name"].(string)
	n := &Node{Kind: kind, Name: qualify(name, namespace), Unnamed: o["serc.unnamed"] == true}
	if err := p.checkName(n.Name, "a type", fullNamePattern); err != nil {
		return nil, err
	}
	if p.named[n.Name] != nil || slices.Contains(kindNames[:String+1], n.Name) {
		return nil, fmt.Errorf("the type %s is defined twice", n.Name)
	}
	p.named[n.Name] = n
	n.Aliases, _ = texts(o["aliases"])
	return n, fill(n, o)
}

func texts(value any) (all []string, ok bool) {
	list, ok := value.([]any)
	for _, item := range list {
		text, isText := item.(string)
		all, ok = append(all, text), ok && isText
	}
	return all, ok
}

func (p *parser) record(n *Node, o object) error {
	list, ok := o["fields"].([]any)
	if !ok {
		return fmt.Errorf("%s has no list of fields", n)
	}
	namespace := n.Name[:max(strings.LastIndexByte(n.Name, '.'), 0)]
	seen, empty := map[string]bool{}, true
	for _, item := range list {
		o, _ := item.(object)
		var f Field
		f.Name, _ = o["name"].(string)
		f.Aliases, _ = texts(o["aliases"])
		f.Default, f.HasDefault = o["default"]
		err := p.checkName(f.Name, "a field", namePattern)
		if err != nil {
			return fmt.Errorf("%s: %w", n, err)
		}
		if seen[f.Name] {
			return fmt.Errorf("%s has the field %s twice", n, f.Name)
		}
		if o["type"] == nil {
			return fmt.Errorf("the field %s of %s has no type", f.Name, n)
		}
		if f.Type, err = p.node(o["type"], namespace); err != nil {
			return err
		}
		seen[f.Name], empty = true, empty && f.Type.Empty
		n.Fields = append(n.Fields, f)
	}
	n.Empty = empty
	return nil
}

func (p *parser) enum(n *Node, o object) error {
	var ok bool
	if n.Symbols, ok = texts(o["symbols"]); !ok {
		return fmt.Errorf("%s has no list of symbols", n)
	}
	seen := map[string]bool{}
	for _, symbol := range n.Symbols {
		if err := p.checkName(symbol, "a symbol", namePattern); err != nil {
			return fmt.Errorf("%s: %w", n, err)
		}
		if seen[symbol] {
			return fmt.Errorf("%s has the symbol %s twice", n, symbol)
		}
		seen[symbol] = true
	}
	fallback, given := o["default"].(string)
	if n.Fallback = slices.Index(n.Symbols, fallback); given && n.Fallback < 0 && !p.anyName {
		return fmt.Errorf("the default of %s is not one of its symbols", n)
	}
	return nil
}

func fixed(n *Node, o object) error {
	var ok bool
	if n.Size, ok = natural(o["size"]); !ok {
		return fmt.Errorf("the size of fixed %s is not a whole number below 2^31", n.Name)
	}
	n.Empty, n.Logical = n.Size == 0, logicalOf(o, n)
	return nil
}

// natural reads a number that is not negative. The canonical form's rules allow it in quotes.
func natural(value any) (int, bool) {
	n, err := strconv.ParseUint(fmt.Sprint(value), 10, 31)
	return int(n), err == nil
}
