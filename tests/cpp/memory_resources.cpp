// The standard memory resources, over an upstream that checks what it is given back.
// cflags: -std=c++17
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <map>
#include <memory>
#include <memory_resource>
#include <string>
#include <vector>

namespace pmr = std::pmr;

struct Ledger : pmr::memory_resource {
    std::map<void *, std::pair<size_t, size_t>> blocks;
    bool isLoud = false;
    int calls = 0;

    void *do_allocate(size_t size, size_t align) override {
        if (isLoud) printf(" +%zu/%zu", size, align);
        calls++;
        void *block = pmr::new_delete_resource()->allocate(size, align);
        blocks[memset(block, 0xff, size)] = {size, align};
        return block;
    }
    void do_deallocate(void *block, size_t size, size_t align) override {
        if (isLoud) printf(" -%zu/%zu", size, align);
        if (blocks.at(block) != std::pair(size, align)) puts("wrong size or alignment");
        blocks.erase(block);
        pmr::new_delete_resource()->deallocate(block, size, align);
    }
    bool do_is_equal(const memory_resource &other) const noexcept override { return this == &other; }
};

static void monotonic() {
    Ledger ledger;
    ledger.isLoud = true;
    alignas(16) char buffer[100];
    std::unique_ptr<pmr::memory_resource> resource(new pmr::monotonic_buffer_resource(buffer, sizeof buffer, &ledger));
    for (size_t align : {1, 8, 2, 16}) printf("%td ", static_cast<char *>(resource->allocate(3, align)) - buffer);
    for (int i = 0; i < 20; i++) memset(resource->allocate(70, 4), i, 70);
    memset(resource->allocate(5000, 256), 0, 5000);
    resource.reset();

    pmr::monotonic_buffer_resource bounded(buffer, sizeof buffer, pmr::null_memory_resource());
    pmr::vector<int> numbers(&bounded);
    try {
        for (;;) numbers.push_back(1);
    } catch (const std::bad_alloc &) {
        printf("\nfull at %zu\n", numbers.size());
    }
}

template <class Pool> static void pool(pmr::pool_options options) {
    struct Block { char *at; size_t size, align; } live[16] = {};
    Ledger ledger;
    int flaws = 0;
    {
        Pool pool(options, &ledger);
        printf("options %zu %zu", pool.options().max_blocks_per_chunk, pool.options().largest_required_pool_block);
        for (unsigned i = 0, random = 1; i < 300; i++, random = random * 1103515245 + 12345) {
            int slot = random >> 28;
            Block &b = live[slot];
            if (b.at) {
                flaws += b.at[0] != slot || b.at[b.size - 1] != slot;
                pool.deallocate(b.at, b.size, b.align);
            }
            b.align = 1 << (random >> 8) % 7;
            b.size = b.align * (1 + (random >> 12) % (i % 4 ? 6 : 200));
            b.at = static_cast<char *>(memset(pool.allocate(b.size, b.align), slot, b.size));
            flaws += reinterpret_cast<uintptr_t>(b.at) % b.align != 0;
        }
        pool.release();
        pool.deallocate(pool.allocate(16), 16);
        int calls = ledger.calls;
        for (int i = 0; i < 100; i++) pool.deallocate(pool.allocate(16), 16);
        flaws += ledger.calls != calls || pool.upstream_resource() != &ledger || pool == ledger;
    }
    printf(", %d flaws, %zu blocks left\n", flaws, ledger.blocks.size());
}

int main() {
    monotonic();
    pool<pmr::unsynchronized_pool_resource>({});
    pool<pmr::unsynchronized_pool_resource>({5, 100});
    pool<pmr::synchronized_pool_resource>({1 << 30, 1});

    Ledger ledger;
    ledger.isLoud = true;
    printf("%d", pmr::set_default_resource(&ledger) == pmr::new_delete_resource());
    pmr::string("long enough to need a block").append(10, '!');
    printf(" %d", pmr::set_default_resource(nullptr) == &ledger);
    printf(" %d\n", *pmr::get_default_resource() == *pmr::new_delete_resource());
}
