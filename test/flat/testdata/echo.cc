// Verifies each size-prefixed buffer on standard input, alignment included,
// and writes it to standard output as flatc's own builder lays it out.
#include <cstdio>
#include <cstring>

#include "arrays_generated.h"
#include "awkward_generated.h"
#include "everything_generated.h"
#include "repository_generated.h"

template <typename Table>
int echo(const char *identifier) {
  uint8_t prefix[4];
  for (int n = 0; fread(prefix, 4, 1, stdin) == 1; n++) {
    std::vector<uint8_t> buffer(prefix, prefix + 4);
    buffer.resize(4 + flatbuffers::GetPrefixedSize(buffer.data()));
    if (fread(buffer.data() + 4, buffer.size() - 4, 1, stdin) != 1) return 1;

    flatbuffers::Verifier verifier(buffer.data(), buffer.size());
    if (!verifier.VerifySizePrefixedBuffer<Table>(identifier)) {
      fprintf(stderr, "the verifier refuses buffer %d\n", n);
      return 1;
    }
    typename Table::NativeTableType value;
    flatbuffers::GetSizePrefixedRoot<Table>(buffer.data())->UnPackTo(&value);
    flatbuffers::FlatBufferBuilder builder;
    builder.FinishSizePrefixed(Table::Pack(builder, &value), identifier);
    fwrite(builder.GetBufferPointer(), builder.GetSize(), 1, stdout);
  }
  return 0;
}

int main(int, char **argv) {
  if (!strcmp(argv[1], "everything")) return echo<everything::Everything>(everything::EverythingIdentifier());
  if (!strcmp(argv[1], "arrays")) return echo<arrays::Arrays>(nullptr);
  if (!strcmp(argv[1], "awkward")) return echo<awkward::AwkwardTable>(nullptr);
  return echo<workloads::Repository>(nullptr);
}
