package proto

import (
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/types/descriptorpb"
)

// verifiesUTF8 reports whether a string field must hold UTF-8.
func verifiesUTF8(field protoreflect.FieldDescriptor) bool {
	if field.Syntax() != protoreflect.Editions {
		return field.Syntax() == protoreflect.Proto3
	}
	for desc := protoreflect.Descriptor(field); desc != nil; desc = desc.Parent() {
		options, _ := desc.Options().(interface {
			GetFeatures() *descriptorpb.FeatureSet
		})
		if options != nil && options.GetFeatures().GetUtf8Validation() != descriptorpb.FeatureSet_UTF8_VALIDATION_UNKNOWN {
			return options.GetFeatures().GetUtf8Validation() == descriptorpb.FeatureSet_VERIFY
		}
	}
	return true
}

// holds reports whether a field of root, at any depth, has a message for which is holds.
func holds(root protoreflect.MessageDescriptor, is func(protoreflect.MessageDescriptor) bool) bool {
	seen := map[protoreflect.FullName]bool{}
	var visit func(desc protoreflect.MessageDescriptor) bool
	visit = func(desc protoreflect.MessageDescriptor) bool {
		for n, all := 0, desc.Fields(); n < all.Len(); n++ {
			if inner := all.Get(n).Message(); inner != nil && !seen[inner.FullName()] {
				if seen[inner.FullName()] = true; is(inner) || visit(inner) {
					return true
				}
			}
		}
		return false
	}
	return visit(root)
}

func isRecursive(desc protoreflect.MessageDescriptor) bool {
	return holds(desc, func(inner protoreflect.MessageDescriptor) bool { return inner.FullName() == desc.FullName() })
}

// isUnbounded reports whether a message may be nested to any depth.
func isUnbounded(desc protoreflect.MessageDescriptor) bool {
	is := func(desc protoreflect.MessageDescriptor) bool {
		return desc.ExtensionRanges().Len() > 0 || isRecursive(desc)
	}
	return is(desc) || holds(desc, is)
}

// mayRequire reports whether a message may lack a required field, at any depth or in an extension.
func mayRequire(desc protoreflect.MessageDescriptor) bool {
	is := func(desc protoreflect.MessageDescriptor) bool {
		return desc.RequiredNumbers().Len() > 0 || desc.ExtensionRanges().Len() > 0
	}
	return is(desc) || holds(desc, is)
}

// oneofOf returns the oneof that the schema declares around a field, or nil.
func oneofOf(f *Field) protoreflect.OneofDescriptor {
	if oneof := f.Desc.ContainingOneof(); oneof != nil && !oneof.IsSynthetic() {
		return oneof
	}
	return nil
}

func isRequired(f *Field) bool { return f.Desc.Cardinality() == protoreflect.Required }
