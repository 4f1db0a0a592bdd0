// Package compress adds the snappy and zstandard codecs to Avro's container files.
// It is a package of its own so that only its users link them:
//
//	import _ "github.com/serc/serc/encoding/avro/compress"
package compress

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"slices"

	"github.com/klauspost/compress/snappy"
	"github.com/klauspost/compress/zstd"

	"github.com/serc/serc/internal/avro/container"
)

func init() {
	container.Codecs["snappy"] = func() container.Codec { return snappyCodec{} }
	container.Codecs["zstandard"] = func() container.Codec { return new(zstandardCodec) }
}

var errFalseLength = errors.New("it claims more bytes than it can hold")

// snappyCodec follows each block with the CRC-32 of its content.
type snappyCodec struct{}

func (snappyCodec) Compress(dst, block []byte) ([]byte, error) {
	room := snappy.MaxEncodedLen(len(block))
	if room < 0 {
		return nil, container.ErrTooBig
	}
	dst = slices.Grow(dst, room)
	dst = append(dst, snappy.Encode(dst[len(dst):cap(dst)], block)...)
	return binary.BigEndian.AppendUint32(dst, crc32.ChecksumIEEE(block)), nil
}

func (snappyCodec) Expand(buffer, compressed []byte, limit int) ([]byte, error) {
	// Snappy's densest element spends three bytes on 64.
	const maxRatio = 22
	end := len(compressed) - crc32.Size
	size, n := binary.Uvarint(compressed[:max(end, 0)])
	switch {
	case n > 0 && size > uint64(limit):
		return nil, container.ErrTooBig
	case n <= 0 || size/maxRatio > uint64(end):
		return nil, errFalseLength
	}
	block, err := snappy.Decode(buffer[:cap(buffer)], compressed[:end])
	if err == nil && crc32.ChecksumIEEE(block) != binary.BigEndian.Uint32(compressed[end:]) {
		return nil, errors.New("its checksum does not match")
	}
	return block, err
}

// zstandardCodec works in the caller's goroutine, so it needs no closing.
type zstandardCodec struct {
	encoder *zstd.Encoder
	decoder *zstd.Decoder
}

func (z *zstandardCodec) Compress(dst, block []byte) (_ []byte, err error) {
	if z.encoder == nil {
		if z.encoder, err = zstd.NewWriter(nil, zstd.WithEncoderConcurrency(1), zstd.WithLowerEncoderMem(true), zstd.WithZeroFrames(true)); err != nil {
			return nil, err
		}
	}
	return z.encoder.EncodeAll(block, dst), nil
}

// maxWindow is what the reference decoder allows by default.
const maxWindow = 128 << 20

// Expand tries ever larger buffers. Streaming allocates whatever window a frame
// claims, so it is kept for measuring a block that has proved to be large.
func (z *zstandardCodec) Expand(buffer, compressed []byte, limit int) (block []byte, err error) {
	if z.decoder == nil {
		if z.decoder, err = zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecodeAllCapLimit(true), zstd.WithDecoderMaxWindow(maxWindow)); err != nil {
			return nil, err
		}
	}
	// The densest block spends four bytes on 128 KiB.
	most := uint64(len(compressed)) << 15
	var frame zstd.Header
	_ = frame.Decode(compressed) // DecodeAll reports a damaged one
	switch claimed := frame.FrameContentSize; {
	case claimed > uint64(limit):
		return nil, container.ErrTooBig
	case claimed > most:
		return nil, errFalseLength
	}
	size := min(max(int(frame.FrameContentSize), cap(buffer), 4<<10), limit)
	for measured := false; ; {
		if size > cap(buffer) {
			buffer = make([]byte, size)
		}
		block, err = z.decoder.DecodeAll(compressed, buffer[:0:size])
		switch {
		case !errors.Is(err, zstd.ErrDecoderSizeExceeded):
			return block, err
		case size == limit:
			return nil, container.ErrTooBig
		case uint64(size) > most || measured:
			return nil, errFalseLength
		case size < container.Ample:
			size = min(4*size, limit)
		default:
			if size, err = z.measure(compressed, limit); err != nil {
				return nil, err
			}
			measured = true
		}
	}
}

func (z *zstandardCodec) measure(compressed []byte, limit int) (int, error) {
	if err := z.decoder.Reset(bytes.NewReader(compressed)); err != nil {
		return 0, err
	}
	size, err := container.Measure(z.decoder, limit)
	return size, cmp.Or(err, z.decoder.Reset(nil))
}
