//go:build !purego

#include "textflag.h"

// A short string is read as 32 bytes, which is sound while they lie in its page.
// ROOM is the most that is written beyond a string's own length: two varints, and such a block.
#define ROOM 36

// TWO_BYTES stores the varint of x, from 1<<7 to 1<<14-1, at the address to.
#define TWO_BYTES(x, to) \
	MOVL x, BX; \
	ANDL $0x3f80, BX; \
	LEAL 0x80(BX)(x*1), BX; \
	MOVW BX, to

// func AppendTexts(b []byte, label, step int, list []string) (end, done int)
TEXT ·AppendTexts(SB), NOSPLIT, $0-80
	MOVQ b_len+8(FP), DI
	MOVQ list_len+48(FP), R11
	CMPB ·useAVX2(SB), $0
	JEQ  result
	MOVQ b_base+0(FP), R12
	MOVQ b_cap+16(FP), R8
	MOVQ label+24(FP), R9
	MOVQ step+32(FP), R10
	MOVQ list_base+40(FP), SI
	SUBQ $ROOM, R8
	TESTQ R11, R11
	JEQ   result

text:
	MOVQ  8(SI), CX
	TESTQ CX, CX
	JEQ   empty
	LEAQ  (DI)(CX*1), BX
	CMPQ  BX, R8
	JGT   stop
	MOVQ  (SI), AX
	LEAQ  2(R12)(DI*1), DX // where the bytes go
	CMPQ  R9, $0x80
	JAE   longLabel
	MOVB  R9, -2(DX)

labelled:
	MOVB      CX, -1(DX)
	CMPQ      CX, $32
	JAE       long
	MOVL      AX, BX
	ANDL      $4095, BX
	CMPL      BX, $4064
	JA        stop
	VMOVDQU   (AX), Y0
	VMOVDQU   Y0, (DX)
	VPMOVMSKB Y0, BX
	BZHIL     CX, BX, BX
	JNE       stop

written:
	LEAQ (DX)(CX*1), DI
	SUBQ R12, DI

next:
	ADDQ R10, R9
	ADDQ $16, SI
	DECQ R11
	JNE  text

stop:
	VZEROUPPER

result:
	MOVQ DI, end+64(FP)
	MOVQ list_len+48(FP), AX
	SUBQ R11, AX
	MOVQ AX, done+72(FP)
	RET

empty:
	TESTQ R10, R10
	JNE   next
	JMP   stop

longLabel:
	TWO_BYTES(R9, -2(DX))
	INCQ DX
	JMP  labelled

long:
	CMPQ CX, $0x80
	JB   blocks
	CMPQ CX, $0x4000
	JAE  stop
	TWO_BYTES(CX, -1(DX))
	INCQ DX

blocks:
	// The blocks go from the back; the one at the front may overlap them.
	VMOVDQU (AX), Y1
	VMOVDQU Y1, (DX)
	MOVQ    CX, BX

block:
	VMOVDQU -32(AX)(BX*1), Y0
	VMOVDQU Y0, -32(DX)(BX*1)
	VPOR    Y0, Y1, Y1
	SUBQ    $32, BX
	CMPQ    BX, $32
	JA      block

	VPMOVMSKB Y1, BX
	TESTL     BX, BX
	JEQ       written
	JMP       stop
