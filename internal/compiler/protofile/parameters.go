package protofile

import (
	"cmp"
	"errors"
	"fmt"
	"go/token"
	"slices"
	"strconv"
	"strings"

	"github.com/serc/serc/internal/compiler"
	"github.com/serc/serc/internal/compiler/format"
	"github.com/serc/serc/internal/compiler/format/proto"
	"github.com/serc/serc/internal/model"
)

// Styles lists the values of style=. The first is the default.
var Styles = []string{"plain", "beside", "gogo", "gofast", "gogofast", "gogofaster", "gogoslick"}

// parameters are what the caller asks of a run.
type parameters struct {
	styleName string
	dialect   proto.Dialect
	words     []string         // of formats=
	formats   []*format.Format // those beyond Protobuf
	grpc      bool
	share     bool

	sourceRelative bool
	module         string
	mapped         map[string]string // from a file to its go_package
	importPath     string            // of the files to generate
	assumed        map[string]string // from a file to its import path, if nothing else gives one
	neighbours     map[string]string // from such a path to the name that the Go files there have
	apiLevels      string            // the parameters of protoc-gen-go that choose its API
}

var errUnknownParameter = errors.New("the parameters are style, formats, plugins, share, paths, module, import_path and M<file>")

// parseParameters reads a list such as "style=gogofaster,paths=source_relative".
func parseParameters(text, style string, warnings *model.Diagnostics) (*parameters, error) {
	p := &parameters{styleName: cmp.Or(style, Styles[0]), mapped: map[string]string{}, assumed: map[string]string{}, neighbours: map[string]string{}}
	var unknown []string
	var last string
	for item := range strings.SplitSeq(text, ",") {
		key, value, hasValue := strings.Cut(strings.TrimSpace(item), "=")
		if !hasValue && last == "formats" && compiler.FormatNamed(key) != nil {
			key, value = last, key // formats=json,cbor
		}
		last = key
		if err := p.set(key, value); errors.Is(err, errUnknownParameter) {
			unknown = append(unknown, item)
		} else if err != nil {
			return nil, fmt.Errorf("parameter %s: %w", item, err)
		}
	}
	if err := p.settle(); err != nil {
		return nil, err
	}
	for _, item := range unknown {
		// gogo ignores what it does not know, so its users' builds have such parameters.
		if p.dialect != proto.Gogo {
			return nil, fmt.Errorf("parameter %s is unknown; %w", item, errUnknownParameter)
		}
		warnings.Warnf(token.Position{}, "parameter %s is ignored; %v", item, errUnknownParameter)
	}
	return p, nil
}

func (p *parameters) set(key, value string) (err error) {
	switch {
	case key == "":
	case key == "style":
		p.styleName = value
	case key == "formats":
		return p.addFormats(value)
	case key == "plugins":
		names := strings.Split(cmp.Or(value, "grpc"), "+") // to gogo, none means all
		p.grpc = slices.Contains(names, "grpc")
		if slices.ContainsFunc(names, func(name string) bool { return name != "grpc" && name != "none" }) {
			return errUnknownParameter
		}
	case key == "share":
		if p.share, err = strconv.ParseBool(cmp.Or(value, "true")); err != nil {
			return errors.New("write true or false")
		}
	case key == "paths":
		if p.sourceRelative = value == "source_relative"; !p.sourceRelative && value != "import" {
			return errors.New("write import or source_relative")
		}
	case key == "module":
		p.module = value
	case key == "import_path":
		p.importPath = value
	case key == "import_prefix":
		if value != "" {
			return errors.New("it is not supported; map each import with M<file>=<path>")
		}
	case key == "default_api_level" || strings.HasPrefix(key, "apilevelM"):
		p.apiLevels += "," + key + "=" + value
	case key[0] == 'M':
		p.mapped[key[1:]] = value
	default:
		return errUnknownParameter
	}
	return nil
}

func (p *parameters) addFormats(text string) error {
	p.words = append(p.words, strings.FieldsFunc(text, func(r rune) bool { return r == '+' || r == ' ' })...)
	named, err := compiler.FormatsNamed(p.words)
	p.formats = slices.DeleteFunc(named, func(f *format.Format) bool { return f == proto.Format })
	return err
}

// settle finds the parameters that do not go together.
func (p *parameters) settle() error {
	switch p.styleName {
	case "plain":
		p.dialect = proto.Plain
	case "beside":
		p.dialect = proto.Official
	default:
		p.dialect = proto.Gogo
	}
	switch {
	case !slices.Contains(Styles, p.styleName):
		return fmt.Errorf("%q is not a style; use one of %s", p.styleName, strings.Join(Styles, ", "))
	case len(p.formats) > 0 && p.dialect != proto.Plain:
		return fmt.Errorf("formats= needs the style plain, not %s", p.styleName)
	case p.share && p.dialect != proto.Gogo:
		return fmt.Errorf("share is for the gogo styles; the style %s shares memory unless a call passes serc.Detach", p.styleName)
	case p.module != "" && p.sourceRelative:
		return errors.New("module= and paths=source_relative exclude each other; keep one")
	}
	return nil
}
