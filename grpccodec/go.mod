module github.com/serc/serc/grpccodec

go 1.26

require (
	github.com/serc/serc v0.0.0
	google.golang.org/grpc v1.83.2
	google.golang.org/protobuf v1.36.12
)

require golang.org/x/sys v0.47.0 // indirect

replace github.com/serc/serc => ../
