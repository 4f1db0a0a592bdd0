package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/serc/serc/internal/compiler/protofile"
)

// protoFlags are the flags of gen for .proto files.
type protoFlags struct {
	protofile.Command
	style string
}

func (p *protoFlags) declare(set *pflag.FlagSet) {
	set.StringArrayVarP(&p.Includes, "include", "I", nil, "find the imports of .proto files in this `directory` (default .)")
	set.StringVar(&p.style, "style", "", "the `style` for .proto files: "+strings.Join(protofile.Styles, ", "))
	set.StringVar(&p.Out, "out", "", "write the code for .proto files below this `directory`, as protoc would")
	set.StringArrayVar(&p.Parameters, "opt", nil, "a `parameter` of protoc-gen-serc, such as plugins=grpc")
}

// wanted reports whether the call is about .proto files.
func (p *protoFlags) wanted(args []string) bool {
	return slices.ContainsFunc(args, protofile.IsSchema) || p.style+p.Out != "" || len(p.Includes)+len(p.Parameters) > 0
}

func (p *protoFlags) run(cmd *cobra.Command, args, formats []string, check bool) error {
	if len(args) == 0 || slices.ContainsFunc(args, func(arg string) bool { return !protofile.IsSchema(arg) }) {
		return wrongCall{errors.New("-I, --style, --out and --opt are for .proto files, which need a run of their own; name only those")}
	}
	var foreign error
	cmd.Flags().Visit(func(f *pflag.Flag) {
		if !slices.Contains([]string{"include", "style", "out", "opt", "format", "check"}, f.Name) {
			foreign = fmt.Errorf("--%s is for Go types, not for .proto files", f.Name)
		}
	})
	if foreign != nil {
		return wrongCall{foreign}
	}
	p.Parameters = append(p.Parameters, "formats="+strings.Join(formats, "+"))
	if p.style != "" {
		p.Parameters = append(p.Parameters, "style="+p.style)
	}
	result, err := p.Run(cmd.Context(), args)
	if _, bad := errors.AsType[protofile.BadCall](err); bad {
		return wrongCall{err}
	} else if err != nil {
		return err
	}
	return finish(cmd, result, check)
}
