package emit

// DeclareAs is Declare for what the user's code calls, and so has no prefix.
//
// An exact name is kept even if the package has it already, which the type
// check of the output then reports. Any other is made unique, as Declare does.
func (f *File) DeclareAs(key any, name string, exact bool, write func(w *Block, name string)) string {
	if declared, ok := f.declared[key]; ok {
		return declared
	}
	if !exact {
		name = f.Unique(name + f.variant)
	}
	f.taken[name], f.declared[key] = true, name
	f.pending = append(f.pending, func() {
		f.body.P("")
		write(&f.body, name)
	})
	return name
}
