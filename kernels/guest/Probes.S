// A program for the guest that tries the emulator's known faults. It is in
// assembly so that it does not rest on the compiler under test.
//
// The frame's first word picks the probe, in the order of oracles/qemu/Faults.h.
// A probe stores 32-bit lanes from byte 16 on, and is run at 128 bits.

        .arch   armv9-a+sme+sme2+sme-f16f16+sme-b16b16
        .text

        .globl  isomer_entry
isomer_entry:
        ldr     x1, [x0], #16
        ptrue   p0.b
        mov     w12, #0
        cmp     x1, #1
        b.lo    byteProducts
        b.eq    sme2Products

// A vertical load with only its first lane active must clear the other three.
maskedColumn:
        ptrue   p1.s, vl1
        ld1w    {za0v.s[w12, 0]}, p1/z, [x0]
        st1w    {za0v.s[w12, 0]}, p0, [x0]
        ret

// Each element sums four products of 1 and 1. The second row is stored.
byteProducts:
        zero    {za}
        mov     z0.b, #1
        smopa   za0.s, p0/m, p0/m, z0.b, z0.b
        st1w    {za0h.s[w12, 1]}, p0, [x0]
        ret

// The same with two products, after the two that accumulate in 16-bit floats.
sme2Products:
        mov     z0.h, #1
        fmopa   za0.h, p0/m, p0/m, z0.h, z0.h
        bfmopa  za0.h, p0/m, p0/m, z0.h, z0.h
        zero    {za}
        smopa   za0.s, p0/m, p0/m, z0.h, z0.h
        st1w    {za0h.s[w12, 1]}, p0, [x0]
        ret
