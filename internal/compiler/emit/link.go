package emit

// Link imports a package for what it does as it starts, unless the file imports it
// already. No Import of that package may follow.
func (f *File) Link(importPath string) {
	if f.imports[importPath] == "" {
		f.imports[importPath] = "_"
	}
}
