package infer

import (
	"cmp"
	"regexp"
	"slices"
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
