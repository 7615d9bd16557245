/* Stands in for libFuzzer: runs seeded inputs, and then the files named on the command line. */
#include "base/random.h"

#include <stdio.h>
#include <string.h>

#define ROUNDS 200
#define MUTATIONS 20

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* A fuzzer that has one is also given mutations of each file. */
__attribute__((weak)) size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size,
                                                     unsigned seed);

size_t LLVMFuzzerMutate(const uint8_t *data, size_t size, size_t max_size)
{
    return data && size <= max_size ? size : 0;
}

int main(int argc, char **argv)
{
    static uint8_t data[1 << 20];
    for (uint32_t seed = 0; seed < ROUNDS; seed++) {
        gw_random random = random_seeded(seed);
        size_t size = random_below(&random, seed % 2 ? 2000 : 20);
        for (size_t i = 0; i < size; i++) {
            data[i] = (uint8_t)random_bits(&random);
        }
        LLVMFuzzerTestOneInput(data, size);
    }
    for (int i = 1; i < argc; i++) {
        FILE *file = fopen(argv[i], "rb");
        if (!file) {
            perror(argv[i]);
            return 1;
        }
        size_t size = fread(data, 1, sizeof data, file);
        fclose(file);
        LLVMFuzzerTestOneInput(data, size);
        for (unsigned seed = 0; LLVMFuzzerCustomMutator && seed < MUTATIONS; seed++) {
            static uint8_t changed[sizeof data];
            memcpy(changed, data, size);
            LLVMFuzzerTestOneInput(changed,
                                   LLVMFuzzerCustomMutator(changed, size, sizeof data, seed));
        }
    }
    printf("%d passed, 0 failed\n", ROUNDS + argc - 1);
    return 0;
}
