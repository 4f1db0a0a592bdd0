package infer

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

var initialisms = strings.Fields(`acl api arn ascii aws cdn cidr cli cpu css csv db dns eof gid gpu grpc guid html http https
	id io ip isbn iso json jwt md5 mime os pdf pid qps ram rgb rpc sdk sha sha1 sha256 sha512 sku sla smtp sql ssh ssl svn
	tcp tls ttl udp ui uid uri url utc utf8 uuid vm xml xsrf xss yaml`)

// wordPattern finds the words of snake_case, kebab-case and camelCase. In userIDs and HTTPServer the capitals are one word.
var (
	wordPattern   = regexp.MustCompile(`\p{Lu}{2,}s\b|\p{Lu}+[\p{Ll}\p{Lo}\p{Lm}\p{Nd}]*|[\p{L}\p{Nd}][\p{Ll}\p{Lo}\p{Lm}\p{Nd}]*`)
	runOfCapitals = regexp.MustCompile(`^(\p{Lu}+)(\p{Lu}\p{Ll}.*)`)
	signs         = strings.NewReplacer("+", "plus ", "-", "minus ")
)

// words splits a key into words in lower case.
func words(key string) []string {
	if len(key) > 1 && key[1]-'0' <= 9 {
		key = signs.Replace(key[:1]) + key[1:]
	}
	var all []string
	for _, word := range wordPattern.FindAllString(strings.ReplaceAll(key, "_", " "), maxWords) {
		if parts := runOfCapitals.FindStringSubmatch(word); parts != nil && parts[2][1:] != "s" {
			all, word = append(all, strings.ToLower(parts[1])), parts[2]
		}
		all = append(all, strings.ToLower(word))
	}
	return all
}

// maxWords bounds a name, since a key may be a whole text.
const maxWords = 12

// exported joins words into an exported Go name.
func exported(words []string) string {
	var name strings.Builder
	for _, word := range words {
		switch stem := strings.TrimSuffix(word, "s"); {
		case slices.Contains(initialisms, word):
			name.WriteString(strings.ToUpper(word))
		case slices.Contains(initialisms, stem):
			name.WriteString(strings.ToUpper(stem) + "s")
		default:
			letters := []rune(word)
			letters[0] = unicode.ToUpper(letters[0])
			name.WriteString(string(letters))
		}
	}
	text := strings.Map(keepIf(func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }), name.String())
	if text = cmp.Or(text, "Field"); !unicode.IsUpper([]rune(text)[0]) {
		return "X" + text
	}
	return text
}

// keepIf makes a test of characters into an argument of strings.Map.
func keepIf(test func(rune) bool) func(rune) rune {
	return func(r rune) rune {
		if test(r) {
			return r
		}
		return -1
	}
}

var (
	irregular = map[string]string{
		"children": "child", "people": "person", "indices": "index", "vertices": "vertex", "matrices": "matrix",
		"statuses": "status", "aliases": "alias", "caches": "cache", "movies": "movie", "cookies": "cookie", "menus": "menu", "skus": "sku", "cpus": "cpu",
	}
	uncountable = regexp.MustCompile(`(?:ss|us|is|^series|^species|^news|^.{0,2}|[^s])$`)
	endsInES    = regexp.MustCompile(`(?:ss|x|ch|sh)es$`)
)

// singular names one element of what the words name.
func singular(words []string) []string {
	if len(words) == 0 {
		return []string{"item"}
	}
	head, last := slices.Clip(words[:len(words)-1]), words[len(words)-1]
	switch {
	case irregular[last] != "":
		return append(head, irregular[last])
	case last == "list" && len(head) > 0:
		return head
	case last == "data" || last == "list":
		return append(head, last, "item")
	case uncountable.MatchString(last):
		return words
	case strings.HasSuffix(last, "ies"):
		return append(head, strings.TrimSuffix(last, "ies")+"y")
	case endsInES.MatchString(last):
		return append(head, strings.TrimSuffix(last, "es"))
	}
	return append(head, strings.TrimSuffix(last, "s"))
}

// A scope hands out names that differ in more than case and underscores, as protoc and several formats demand.
type scope map[string]int // the last number tried after each name that is taken

func fold(name string) string { return strings.ToLower(strings.ReplaceAll(name, "_", "")) }

func (s scope) take(name string) bool {
	free := s[fold(name)] == 0
	if free {
		s[fold(name)] = 1
	}
	return free
}

// unique takes the first of the names that is free, or else the last with a number after it.
func (s scope) unique(names ...string) string {
	if at := slices.IndexFunc(names, s.take); at >= 0 {
		return names[at]
	}
	base := names[len(names)-1]
	for {
		s[fold(base)]++
		if name := base + strconv.Itoa(s[fold(base)]); s.take(name) {
			return name
		}
	}
}

// A declaration is an object that gets a type of its own.
type declaration struct {
	*object
	name string
}

// declare lists the objects that root reaches, parents first, and names each after
// the keys that lead to it. enters says whether the types of an object's fields are wanted.
func declare(root *slot, rootName string, names scope, spell func(words []string) string, enters func(*object) bool) []declaration {
	type naming struct{ parent, first, common []string }
	var order []*object
	namings := map[*object]*naming{}
	var visit func(s *slot, parent, own []string)
	visit = func(s *slot, parent, own []string) {
		o := s.inner()
		if o == nil || !enters(o) {
			return
		}
		if o != s.object() {
			own = singular(own)
		}
		if n := namings[o]; n != nil {
			n.common = commonSuffix(n.common, own)
			return
		}
		order, namings[o] = append(order, o), &naming{parent, own, own}
		for _, f := range o.fields {
			visit(&f.slot, own, words(f.key))
		}
	}
	visit(root, nil, words(rootName))
	declarations := make([]declaration, len(order))
	for at, o := range order {
		n := namings[o]
		if len(n.common) == 0 {
			n.common = n.first
		}
		switch {
		case o == root.object():
			declarations[at] = declaration{o, rootName}
		case n.parent == nil:
			declarations[at] = declaration{o, names.unique(spell(n.common), spell(slices.Concat(n.first, []string{"item"})))}
		default:
			declarations[at] = declaration{o, names.unique(spell(n.common), spell(n.first), spell(slices.Concat(n.parent, n.first)))}
		}
	}
	return declarations
}

func commonSuffix(a, b []string) []string {
	n := 0
	for n < min(len(a), len(b)) && a[len(a)-1-n] == b[len(b)-1-n] {
		n++
	}
	return a[len(a)-n:]
}
