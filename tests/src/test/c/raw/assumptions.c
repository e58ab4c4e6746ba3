/* What panampi's Java code takes for granted about C on Linux. It compiles only where all of that holds. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <elf.h>
#include <errno.h>
#include <fcntl.h>
#include <link.h>
#include <signal.h>
#include <stdbool.h>
#include <stddef.h>
#include <sys/mman.h>
#include <unistd.h>

#define HOLDS(condition) _Static_assert(condition, #condition)

/* jextract's layouts, which it wrote on x86-64 */
HOLDS(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__);
HOLDS(sizeof(bool) == 1 && sizeof(short) == 2 && sizeof(int) == 4 && sizeof(long) == 8 && sizeof(long long) == 8);
HOLDS(sizeof(void *) == 8 && sizeof(size_t) == 8 && sizeof(ptrdiff_t) == 8 && sizeof(off_t) == 8);

/* Records as structs, and the pairs of MIN_LOC */
struct mixed { char kind; double mass; short tag; long id; float x; bool alive; };
HOLDS(offsetof(struct mixed, mass) == 8 && offsetof(struct mixed, id) == 24 && offsetof(struct mixed, alive) == 36);
HOLDS(sizeof(struct mixed) == 40);
HOLDS(sizeof(struct { short value; int place; }) == 8 && sizeof(struct { double value; int place; }) == 16);

/* Linux */
HOLDS(RTLD_LAZY == 1 && RTLD_NOLOAD == 4 && RTLD_GLOBAL == 0x100 && RTLD_NODELETE == 0x1000 && RTLD_DI_LINKMAP == 2);
HOLDS(offsetof(struct link_map, l_addr) == 0 && offsetof(struct link_map, l_name) == 8);
HOLDS(offsetof(Dl_info, dli_fname) == 0 && sizeof(Dl_info) == 32);
HOLDS(_SC_PAGESIZE == 30 && _SC_PHYS_PAGES == 85);
HOLDS(MADV_DONTNEED == 4 && MADV_HUGEPAGE == 14 && MADV_NOHUGEPAGE == 15 && MADV_POPULATE_WRITE == 23);
HOLDS((PROT_READ | PROT_WRITE) == 3 && (MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE) == 0x4022);

/* LinuxDiskSpace */
HOLDS(O_WRONLY == 1 && O_CLOEXEC == 0x80000 && EFBIG == 27 && ENOSPC == 28 && EDQUOT == 122);

/* SignalHandlers and LauncherWatch */
HOLDS(sizeof(struct sigaction) <= 256 && offsetof(struct sigaction, sa_handler) == 0);
HOLDS(SIGABRT == 6 && SIGTERM == 15 && SIGSYS == 31);

/* ElfImports */
HOLDS(offsetof(Elf64_Ehdr, e_shoff) == 0x28 && offsetof(Elf64_Ehdr, e_shnum) == 0x3c);
HOLDS(sizeof(Elf64_Shdr) == 64 && offsetof(Elf64_Shdr, sh_offset) == 24 && offsetof(Elf64_Shdr, sh_link) == 40);
HOLDS(sizeof(Elf64_Rela) == 24 && sizeof(Elf64_Sym) == 24 && SHT_RELA == 4);
