version: v2
inputs:
  - directory: schemas
plugins:
  - local: protoc-gen-go
    out: gen/official
    opt:
      - paths=source_relative
      - Mbase/base.proto=github.com/serc/serc/test/protofile/gen/official/base
      - Mshop/item.proto=github.com/serc/serc/test/protofile/gen/official/shop
      - Mshop/order.proto=github.com/serc/serc/test/protofile/gen/official/shop
  - local: protoc-gen-serc
    out: gen/official
    opt:
      - style=beside
      - paths=source_relative
      - Mbase/base.proto=github.com/serc/serc/test/protofile/gen/official/base
      - Mshop/item.proto=github.com/serc/serc/test/protofile/gen/official/shop
      - Mshop/order.proto=github.com/serc/serc/test/protofile/gen/official/shop
