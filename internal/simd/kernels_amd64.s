//go:build !purego

#include "textflag.h"

// The invariant: a kernel reads past the end of its input only within the page
// that holds the last byte, and masks what it read there. If the last load would
// cross into the next page, the portable twin does the whole job instead.

#define SPLAT(name, word) \
	DATA name<>+0(SB)/8, $word; DATA name<>+8(SB)/8, $word; \
	DATA name<>+16(SB)/8, $word; DATA name<>+24(SB)/8, $word; \
	GLOBL name<>(SB), RODATA|NOPTR, $32

SPLAT(one, 0x0101010101010101)
SPLAT(two, 0x0202020202020202)
SPLAT(nibble, 0x0f0f0f0f0f0f0f0f)
SPLAT(lastControl, 0x1f1f1f1f1f1f1f1f)
SPLAT(space, 0x2020202020202020)
SPLAT(afterSpace, 0x2121212121212121)
SPLAT(backslash, 0x5c5c5c5c5c5c5c5c)
SPLAT(threeByteBias, 0x6060606060606060)
SPLAT(fourByteBias, 0x7070707070707070)
SPLAT(high, 0x8080808080808080)
SPLAT(separatorEnd, 0xa9a9a9a9a9a9a9a9)
SPLAT(separatorLead, 0xe2e2e2e2e2e2e2e2)

// At the index of each white-space character's low nibble stands the character.
DATA blanks<>+0(SB)/8, $0x0000000000000020
DATA blanks<>+8(SB)/8, $0x00000d00000a0900
GLOBL blanks<>(SB), RODATA|NOPTR, $16

// The same for " & < and >.
DATA markup<>+0(SB)/8, $0x0026000000220000
DATA markup<>+8(SB)/8, $0x003e003c00000000
GLOBL markup<>(SB), RODATA|NOPTR, $16

// Loading at offset 32-n gives a mask of n bytes.
DATA keep<>+0(SB)/8, $-1
DATA keep<>+8(SB)/8, $-1
DATA keep<>+16(SB)/8, $-1
DATA keep<>+24(SB)/8, $-1
GLOBL keep<>(SB), RODATA|NOPTR, $64

// SI is the input, AX the index reached, and CX the count of bytes from there on.
#define CHECK_PAGE \
	LEAQ (SI)(AX*1), R8; \
	ANDL $4095, R8; \
	CMPL R8, $4064; \
	JA   crossing

// ZERO_PAST_END zeroes the bytes of Y0 from CX on: a neighbour's data must not reach the output buffer.
#define ZERO_PAST_END \
	LEAQ  keep<>+32(SB), R8; \
	SUBQ  CX, R8; \
	VPAND (R8), Y0, Y0

// STRING_STOPS leaves the stops of Y0 in DX and its high bits in R9.
#define STRING_STOPS \
	VPXOR     two<>(SB), Y0, Y1; \
	VPMINUB   space<>(SB), Y1, Y2; \
	VPCMPEQB  Y1, Y2, Y1; \
	VPCMPEQB  backslash<>(SB), Y0, Y2; \
	VPOR      Y1, Y2, Y1; \
	VPMOVMSKB Y1, DX; \
	VPMOVMSKB Y0, R9

// func ScanString(b []byte, i int) (end int, ascii bool)
TEXT ·ScanString(SB), NOSPLIT, $0-41
	CMPB ·useAVX2(SB), $0
	JEQ  portable
	MOVQ b_base+0(FP), SI
	MOVQ b_len+8(FP), CX
	MOVQ i+24(FP), AX
	SUBQ AX, CX
	XORL BX, BX

loop:
	CMPQ    CX, $32
	JLT     tail
	VMOVDQU (SI)(AX*1), Y0
	STRING_STOPS
	TESTL   DX, DX
	JNZ     found
	ORL     R9, BX
	ADDQ    $32, AX
	SUBQ    $32, CX
	JMP     loop

tail:
	TESTQ   CX, CX
	JZ      done
	CHECK_PAGE
	VMOVDQU (SI)(AX*1), Y0
	STRING_STOPS
	BTSL    CX, DX

found:
	TZCNTL DX, DX
	BZHIL  DX, R9, R9
	ORL    R9, BX
	ADDQ   DX, AX

done:
	MOVQ  AX, end+32(FP)
	TESTL BX, BX
	SETEQ ascii+40(FP)
	VZEROUPPER
	RET

crossing:
	VZEROUPPER

portable:
	JMP ·scanStringPortable(SB)

// func MarkStops(marks *Marks, b []byte)
TEXT ·MarkStops(SB), NOSPLIT, $0-32
	CMPB ·useAVX2(SB), $0
	JEQ  portable
	MOVQ marks+0(FP), DI
	MOVQ b_base+8(FP), SI
	MOVQ b_len+16(FP), CX
	XORL AX, AX
	VMOVDQU two<>(SB), Y3
	VMOVDQU afterSpace<>(SB), Y4
	VMOVDQU backslash<>(SB), Y5
	CMPQ CX, $32
	JLT  tail

loop:
	VMOVDQU (SI)(AX*1), Y0

mark:
	// As signed bytes, all outside ASCII lie below the space too.
	VPXOR     Y3, Y0, Y1
	VPCMPGTB  Y1, Y4, Y1
	VPCMPEQB  Y5, Y0, Y2
	VPOR      Y1, Y2, Y1
	VPMOVMSKB Y1, DX
	MOVL      DX, (DI)
	ADDQ      $4, DI
	ADDQ      $32, AX
	SUBQ      $32, CX
	CMPQ      CX, $32
	JGE       loop

tail:
	TESTQ   CX, CX
	JLE     done
	CHECK_PAGE
	VMOVDQU (SI)(AX*1), Y0
	ZERO_PAST_END
	JMP     mark

done:
	VZEROUPPER
	RET

crossing:
	VZEROUPPER

portable:
	JMP ·markStopsPortable(SB)

// func CopyASCII(dst []byte, s string) bool
TEXT ·CopyASCII(SB), NOSPLIT, $0-41
	CMPB ·useAVX2(SB), $0
	JEQ  portable
	MOVQ dst_base+0(FP), DI
	MOVQ s_base+24(FP), SI
	MOVQ s_len+32(FP), CX

	// The last 32 bytes go first; the blocks from the front may overlap them.
	SUBQ    $32, CX
	VMOVDQU (SI)(CX*1), Y1
	VMOVDQU Y1, (DI)(CX*1)
	XORL    AX, AX

loop:
	VMOVDQU (SI)(AX*1), Y0
	VMOVDQU Y0, (DI)(AX*1)
	VPOR    Y0, Y1, Y1
	ADDQ    $32, AX
	CMPQ    AX, CX
	JLT     loop

	VPMOVMSKB Y1, DX
	TESTL     DX, DX
	SETEQ     ret+40(FP)
	VZEROUPPER
	RET

portable:
	JMP ·copyASCIIPortable(SB)

#define NOT_BLANK \
	VPSHUFB   Y0, Y2, Y1; \
	VPCMPEQB  Y0, Y1, Y1; \
	VPMOVMSKB Y1, DX; \
	NOTL      DX

// func SkipSpace(b []byte, i int) int
TEXT ·SkipSpace(SB), NOSPLIT, $0-40
	CMPB           ·useAVX2(SB), $0
	JEQ            portable
	MOVQ           b_base+0(FP), SI
	MOVQ           b_len+8(FP), CX
	MOVQ           i+24(FP), AX
	SUBQ           AX, CX
	VBROADCASTI128 blanks<>(SB), Y2

loop:
	CMPQ    CX, $32
	JLT     tail
	VMOVDQU (SI)(AX*1), Y0
	NOT_BLANK
	TESTL   DX, DX
	JNZ     found
	ADDQ    $32, AX
	SUBQ    $32, CX
	JMP     loop

tail:
	TESTQ   CX, CX
	JZ      done
	CHECK_PAGE
	VMOVDQU (SI)(AX*1), Y0
	NOT_BLANK
	BTSL    CX, DX

found:
	TZCNTL DX, DX
	ADDQ   DX, AX

done:
	MOVQ AX, ret+32(FP)
	VZEROUPPER
	RET

crossing:
	VZEROUPPER

portable:
	JMP ·skipSpacePortable(SB)

#define LOAD_TABLES \
	VBROADCASTI128 ·pairFaults+0(SB), Y8; \
	VBROADCASTI128 ·pairFaults+16(SB), Y9; \
	VBROADCASTI128 ·pairFaults+32(SB), Y10; \
	VMOVDQU nibble<>(SB), Y11; \
	VPXOR Y6, Y6, Y6; \
	VPXOR Y7, Y7, Y7

// LOOK_BACK sets Y2, Y3 and Y4 to the bytes one, two and three places before those of Y0, which follows Y6.
#define LOOK_BACK \
	VPERM2I128 $0x21, Y0, Y6, Y1; \
	VPALIGNR   $15, Y1, Y0, Y2; \
	VPALIGNR   $14, Y1, Y0, Y3; \
	VPALIGNR   $13, Y1, Y0, Y4

// CHECK_BLOCK adds the faults of Y0 to Y7, after LOOK_BACK.
#define CHECK_BLOCK \
	VPSRLW     $4, Y2, Y1; \
	VPAND      Y11, Y1, Y1; \
	VPSHUFB    Y1, Y8, Y1; \
	VPAND      Y11, Y2, Y2; \
	VPSHUFB    Y2, Y9, Y2; \
	VPSRLW     $4, Y0, Y5; \
	VPAND      Y11, Y5, Y5; \
	VPSHUFB    Y5, Y10, Y5; \
	VPAND      Y1, Y2, Y1; \
	VPAND      Y1, Y5, Y1; \
	VPSUBUSB   threeByteBias<>(SB), Y3, Y3; \
	VPSUBUSB   fourByteBias<>(SB), Y4, Y4; \
	VPOR       Y3, Y4, Y3; \
	VPAND      high<>(SB), Y3, Y3; \
	VPXOR      Y1, Y3, Y1; \
	VPOR       Y1, Y7, Y7

// VALIDATE sets the zero flag if the CX bytes at SI are UTF-8. Long ASCII text is
// only ORed together; anything else is checked in blocks. The last block is
// padded with zeros, which exposes a sequence that is cut short.
#define VALIDATE \
	XORL AX, AX; \
	CMPQ CX, $32; \
	JLT  check; \
	LEAQ -32(CX), BX; \
	VMOVDQU (SI)(BX*1), Y1; \
ascii: \
	VPOR (SI)(AX*1), Y1, Y1; \
	VPMOVMSKB Y1, DX; \
	TESTL DX, DX; \
	JNZ  check; \
	ADDQ $32, AX; \
	CMPQ AX, BX; \
	JLT  ascii; \
	XORL DX, DX; \
	JMP  done; \
check: \
	SUBQ AX, CX; \
	LOAD_TABLES; \
loop: \
	CMPQ CX, $32; \
	JLT  tail; \
	VMOVDQU (SI)(AX*1), Y0; \
	LOOK_BACK; \
	CHECK_BLOCK; \
	VMOVDQA Y0, Y6; \
	ADDQ $32, AX; \
	SUBQ $32, CX; \
	JMP  loop; \
tail: \
	VPXOR Y0, Y0, Y0; \
	TESTQ CX, CX; \
	JZ   last; \
	CHECK_PAGE; \
	VMOVDQU (SI)(AX*1), Y0; \
	ZERO_PAST_END; \
last: \
	LOOK_BACK; \
	CHECK_BLOCK; \
	VPTEST Y7, Y7; \
done: \
	VZEROUPPER

// func ValidString(s string) bool
TEXT ·ValidString(SB), NOSPLIT, $0-17
	CMPB  ·useAVX2(SB), $0
	JEQ   portable
	MOVQ  s_base+0(FP), SI
	MOVQ  s_len+8(FP), CX
	VALIDATE
	SETEQ ret+16(FP)
	RET

crossing:
	VZEROUPPER

portable:
	JMP ·validStringPortable(SB)

// func Valid(b []byte) bool
TEXT ·Valid(SB), NOSPLIT, $0-25
	CMPB  ·useAVX2(SB), $0
	JEQ   portable
	MOVQ  b_base+0(FP), SI
	MOVQ  b_len+8(FP), CX
	VALIDATE
	SETEQ ret+24(FP)
	RET

crossing:
	VZEROUPPER

portable:
	JMP ·validPortable(SB)

// MARKUP_STOPS adds the bytes of Y0 that are one of " & < > \ to Y1, and leaves the mask in DX.
#define MARKUP_STOPS \
	VPSHUFB   Y0, Y12, Y2; \
	VPCMPEQB  Y0, Y2, Y2; \
	VPCMPEQB  backslash<>(SB), Y0, Y4; \
	VPOR      Y1, Y4, Y1; \
	VPOR      Y1, Y2, Y1; \
	VPMOVMSKB Y1, DX

// COPY_BLOCK copies the next block to DI and Y0. Zeros pad the last one, and stop the copy as control characters.
#define COPY_BLOCK(whole, copy) \
	CMPQ    CX, $32; \
	JGE     whole; \
	VPXOR   Y0, Y0, Y0; \
	TESTQ   CX, CX; \
	JZ      copy; \
	CHECK_PAGE; \
	VMOVDQU (SI)(AX*1), Y0; \
	ZERO_PAST_END; \
	JMP     copy; \
whole: \
	VMOVDQU (SI)(AX*1), Y0; \
copy: \
	VMOVDQU Y0, (DI)(AX*1)

// func CopyText(dst []byte, s string) int
TEXT ·CopyText(SB), NOSPLIT, $0-48
	CMPB ·useAVX2(SB), $0
	JEQ  portable
	MOVQ dst_base+0(FP), DI
	MOVQ s_base+24(FP), SI
	MOVQ s_len+32(FP), CX
	XORL AX, AX
	VBROADCASTI128 markup<>(SB), Y12

ascii:
	COPY_BLOCK(wholeASCII, copyASCII)

	// As signed bytes, control characters and all outside ASCII lie below the space.
	VMOVDQU  space<>(SB), Y1
	VPCMPGTB Y0, Y1, Y1
	MARKUP_STOPS
	TESTL    DX, DX
	JNZ      stopped
	ADDQ     $32, AX
	SUBQ     $32, CX
	JMP      ascii

stopped:
	VPMOVMSKB Y0, R9
	BLSIL     DX, BX
	TESTL     BX, R9
	JZ        found
	LOAD_TABLES

unicode:
	// Y7 starts as the last bytes of U+2028 and U+2029.
	LOOK_BACK
	VPOR     one<>(SB), Y0, Y7
	VPCMPEQB separatorEnd<>(SB), Y7, Y7
	VPCMPEQB high<>(SB), Y2, Y1
	VPCMPEQB separatorLead<>(SB), Y3, Y5
	VPAND    Y1, Y7, Y7
	VPAND    Y5, Y7, Y7
	CHECK_BLOCK
	VPXOR     Y1, Y1, Y1
	VPCMPEQB  Y1, Y7, Y7
	VPMOVMSKB Y7, R9
	VPMINUB   lastControl<>(SB), Y0, Y1
	VPCMPEQB  Y0, Y1, Y1
	MARKUP_STOPS

	// Faults count up to the stop, where a sequence that is cut short shows.
	BLSMSKL DX, BX
	ANDNL   BX, R9, R9
	JNZ     faulty
	TESTL   DX, DX
	JNZ     found
	VMOVDQA Y0, Y6
	ADDQ    $32, AX
	SUBQ    $32, CX
	COPY_BLOCK(wholeUnicode, copyUnicode)
	JMP     unicode

found:
	TZCNTL DX, DX
	ADDQ   DX, AX
	MOVQ   AX, ret+40(FP)
	VZEROUPPER
	RET

faulty:
	MOVQ $-1, ret+40(FP)
	VZEROUPPER
	RET

crossing:
	VZEROUPPER

portable:
	JMP ·copyTextPortable(SB)
