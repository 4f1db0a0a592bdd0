package every

type Level int32

const Level_LOW Level = 0

type Declared struct {
	Text string `protobuf:"bytes,1,opt,name=text"`
}

type Twig Leaf

type Opaque struct {
	Words *string `protobuf:"bytes,1,opt,name=text"`
}

// Generated code must not import a package under this name.
var wire = "taken"
