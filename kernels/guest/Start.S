// The parts of the guest that C++ cannot say.

        .arch   armv9-a+sme
        .text

        .globl  _start
_start: mov     x0, sp
        msr     tpidr_el0, x0
        bl      mapArena
        b       serve

// void abandon(): leaves the program, and serves on from an empty stack.
        .globl  abandon
abandon:
        smstop
        mrs     x0, tpidr_el0
        mov     sp, x0
        b       serve

// int64_t systemCall(int64_t number, six arguments)
        .globl  systemCall
systemCall:
        mov     x8, x0
        mov     x0, x1
        mov     x1, x2
        mov     x2, x3
        mov     x3, x4
        mov     x4, x5
        mov     x5, x6
        svc     #0
        ret

// void enter(void *frame): calls the program in streaming mode. ZA would begin
// as zeros, which hides a tile that is never cleared, so it gets a pattern. The
// switch of mode loses d8 to d15, but no caller uses them.
        .globl  enter
enter:  stp     x29, x30, [sp, #-16]!
        smstart
        ptrue   p0.b
        mov     z0.b, #0x6B
        rdsvl   x12, #1
1:      sub     w12, w12, #1
        mov     za0h.b[w12, 0], p0/m, z0.b
        cbnz    w12, 1b
        bl      isomer_entry
        smstop
        ldp     x29, x30, [sp], #16
        ret

// A caller of memcpy gets ready to restore ZA, in case it was saved meanwhile.
// The guest has no routine that saves it, so this is never reached.
        .globl  __arm_tpidr2_restore
__arm_tpidr2_restore:
        udf     #0

// void printF32(float), void printF64(double)
        .globl  printF32, printF64
printF32:
        fmov    w0, s0
        b       printF32Bits
printF64:
        fmov    x0, d0
        b       printF64Bits
