module github.com/serc/serc/examples/grpc

go 1.26

require (
	github.com/serc/serc v0.0.0
	github.com/serc/serc/grpccodec v0.0.0
	google.golang.org/grpc v1.83.2
)

require (
	golang.org/x/net v0.58.0 // indirect
	golang.org/x/sys v0.47.0 // indirect
	golang.org/x/text v0.41.0 // indirect
	google.golang.org/genproto/googleapis/rpc v0.0.0-20260526163538-3dc84a4a5aaa // indirect
	google.golang.org/protobuf v1.36.12 // indirect
)

replace (
	github.com/serc/serc => ../../
	github.com/serc/serc/grpccodec => ../../grpccodec
)
