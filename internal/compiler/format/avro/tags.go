package avro

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/serc/serc/internal/avro/limit"
	"github.com/serc/serc/internal/fields"
	"github.com/serc/serc/internal/model"
)

// A tag's logical type travels to its leaf in the private words. They count in
// units of fields.Private: an index of logicalTypes, or from decimalWord on, a precision and a scale.
const (
	logicalWords = ^(fields.Private - 1)
	decimalWord  = 1 << 14
	scaleValues  = limit.Precision + 1
)

var logicalTypes = []string{
	"", "uuid", "date", "time-millis", "time-micros", "timestamp-millis", "timestamp-micros", "timestamp-nanos",
	"local-timestamp-millis", "local-timestamp-micros", "local-timestamp-nanos",
}

func decimalOf(words fields.Words) (precision, scale int, ok bool) {
	n := int(words/fields.Private) - decimalWord
	return n / scaleValues, n % scaleValues, n >= 0
}

// logicalName spells the logical type in words as a tag does.
func logicalName(words fields.Words) string {
	if precision, scale, ok := decimalOf(words); ok {
		return fmt.Sprintf("decimal(%d,%d)", precision, scale)
	}
	return logicalTypes[words/fields.Private]
}

// A tag is the options of `avro:"name,option,…"`.
type tag struct {
	logical     fields.Words
	aliases     []string
	defaultText string
	hasDefault  bool
}

var (
	optionPattern  = regexp.MustCompile(`default=.*|decimal\([^)]*\)|[^,\s][^,]*`)
	decimalPattern = regexp.MustCompile(`^decimal\( *(\d+) *(?:, *(\d+) *)?\)$`)
	namePattern    = regexp.MustCompile(`^[A-Za-z_]\w*$`)
)

func parseTag(f *model.Field) (t tag, err error) {
	_, options, _ := strings.Cut(f.Tag.Get("avro"), ",")
	for _, option := range optionPattern.FindAllString(options, -1) {
		switch key, value, _ := strings.Cut(option, "="); {
		case key == "default":
			t.defaultText, t.hasDefault = value, true
		case key == "alias" && value != "":
			t.aliases = append(t.aliases, value)
		case option == "omitempty" || option == "omitzero": // a record has every field
		case t.logical != 0:
			return t, fmt.Errorf("the avro tag has %q after %s; a field has one logical type", option, logicalName(t.logical))
		default:
			if t.logical, err = parseLogical(option); err != nil {
				return t, err
			}
		}
	}
	return t, nil
}

func parseLogical(option string) (fields.Words, error) {
	if at := slices.Index(logicalTypes, option); at > 0 {
		return fields.Words(at) * fields.Private, nil
	}
	match := decimalPattern.FindStringSubmatch(option)
	if match == nil {
		return 0, fmt.Errorf("the avro tag has the option %q; the options are alias=name, default=value, decimal(precision,scale)%s",
			option, strings.Join(logicalTypes, ", "))
	}
	precision, _ := strconv.Atoi(match[1])
	scale, _ := strconv.Atoi(match[2])
	if precision < 1 || precision > limit.Precision || scale > precision {
		return 0, fmt.Errorf("the avro tag has %s; use a precision from 1 to %d, and a scale no greater", option, limit.Precision)
	}
	return fields.Words(decimalWord+precision*scaleValues+scale) * fields.Private, nil
}

func readField(_ *model.Type, f *model.Field, _ fields.Style) fields.Rule {
	rule := fields.Numbered(f, fields.Lookup(f, "avro"))
	t, _ := parseTag(f) // check reports a faulty tag
	rule.Words = t.logical
	return rule
}
