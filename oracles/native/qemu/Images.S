// The guest's files, as data of the host's program.

.macro  image name, file
        .globl  \name, \name\()End
\name:  .incbin "\file"
\name\()End:
.endm

        .section .rodata
        image   isomerGuest, guest.o
        image   isomerProbes, probes.elf
        .section .note.GNU-stack, "", %progbits
