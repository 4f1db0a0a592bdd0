package main

import (
	"log"
	"os"
	"regexp"
	"strings"
)

// The modules that have the schemas and the data. All are under the Apache License 2.0.
var modules = []string{
	"k8s.io/api@v0.37.2",
	"k8s.io/apimachinery@v0.37.2",
	"github.com/google/pprof@v0.0.0-20261118010117-084b33a85f63",
	"github.com/google/gnostic-models@v0.7.0",
	"sigs.k8s.io/kustomize/kyaml@v0.20.1",
}

// A file is a module's path, and a path inside it.
type file struct{ module, path string }

// samples are the data, by the names under which the benchmark embeds them.
var samples = map[string]file{
	"pod.yaml":            {"k8s.io/apimachinery", "pkg/util/managedfields/pod.yaml"},
	"full-pod.yaml":       {"k8s.io/api", "testdata/HEAD/core.v1.Pod.yaml"},
	"profile.pb.gz":       {"github.com/google/pprof", "internal/report/testdata/sample.cpu"},
	"large-profile.pb.gz": {"github.com/google/pprof", "internal/proftest/testdata/large.cpu"},
	"openapi.pb":          {"sigs.k8s.io/kustomize/kyaml", "openapi/kubernetesapi/v1_21_2/swagger.pb"},
}

// A schema is a message, and all that it reaches in some files.
type schema struct {
	name, root string
	files      []file
}

var schemas = []schema{
	{"pod", "Pod", []file{
		{"k8s.io/api", "core/v1/generated.proto"},
		{"k8s.io/apimachinery", "pkg/apis/meta/v1/generated.proto"},
		{"k8s.io/apimachinery", "pkg/api/resource/generated.proto"},
		{"k8s.io/apimachinery", "pkg/util/intstr/generated.proto"},
	}},
	{"profile", "Profile", []file{{"github.com/google/pprof", "proto/profile.proto"}}},
	{"openapi", "Document", []file{{"github.com/google/gnostic-models", "openapiv2/OpenAPIv2.proto"}}},
}

var (
	comment   = regexp.MustCompile(`//.*`)
	qualifier = regexp.MustCompile(`\.k8s\.io\.[a-z0-9.]+`)
	syntax    = regexp.MustCompile(`(?m)^syntax .*`)
	message   = regexp.MustCompile(`(?ms)^message (\w+) \{.*?^\}\n`)
	typeName  = regexp.MustCompile(`\b[A-Z]\w*`)
)

// wellKnownAny stands in for google.protobuf.Any, for which the peers of other formats have no code.
const wellKnownAny = "message WellKnownAny {\n  string type_url = 1;\n  bytes value = 2;\n}\n"

// flatten returns the syntax line and the messages of s, for one file without imports.
// Each generator needs a copy in a package of its own, as the registries are global.
func (s schema) flatten(path func(file) string) (syntaxLine, messages string) {
	text := wellKnownAny
	for _, f := range s.files {
		text += string(must(os.ReadFile(path(f))))
	}
	text = qualifier.ReplaceAllString(comment.ReplaceAllString(text, ""), "")
	text = strings.ReplaceAll(text, "google.protobuf.Any", "WellKnownAny")
	declared := map[string][]string{}
	for _, match := range message.FindAllStringSubmatch(text, -1) {
		declared[match[1]] = append(declared[match[1]], match[0])
	}
	for wanted := []string{s.root}; len(wanted) > 0; wanted = wanted[1:] {
		if len(declared[wanted[0]]) > 1 {
			log.Fatalf("%s: two files declare %s", s.name, wanted[0])
		}
		for _, declaration := range declared[wanted[0]] {
			messages, wanted = messages+declaration, append(wanted, typeName.FindAllString(declaration, -1)...)
		}
		delete(declared, wanted[0])
	}
	return syntax.FindString(text), messages
}
