module github.com/serc/serc/test

go 1.26

require github.com/serc/serc v0.0.0

require golang.org/x/sys v0.47.0 // indirect

replace github.com/serc/serc => ../
