/* The bootloader's own share. The slot for the application follows it. */
MEMORY {
    FLASH : ORIGIN = 0, LENGTH = 64K
    RAM : ORIGIN = 0x20000000, LENGTH = 16K
}
