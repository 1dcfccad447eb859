// Faulting a large mesh's arrays in 4 kB pages costs more than filling them, so they ask Linux for 2 MB
// pages. The library doesn't, since it must leave its host's allocator alone.
#if defined(__linux__) && !defined(__SANITIZE_ADDRESS__)

#include <cstdint>
#include <cstdlib>
#include <new>

#include <sys/mman.h>

void* operator new(std::size_t size) {
    constexpr std::size_t page = 2U << 20U;
    if (size < 2 * page) {
        if (void* memory = std::malloc(size > 0 ? size : 1)) return memory;
    } else if (void* memory = nullptr; posix_memalign(&memory, page, size) == 0) {
        madvise(memory, size, MADV_HUGEPAGE);
        return memory;
    }
    throw std::bad_alloc();
}

void operator delete(void* memory) noexcept {
    std::free(memory);
}

void operator delete(void* memory, std::size_t /*size*/) noexcept {
    std::free(memory);
}

#endif
