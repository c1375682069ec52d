// What libFuzzer calls, and what it offers. A program defines the first, and may define the next
// two.
#ifndef WEND_FUZZ_FUZZER_H
#define WEND_FUZZ_FUZZER_H

#include <stddef.h>
#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);
int LLVMFuzzerInitialize(int *argc, char ***argv);
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t room, unsigned seed);

size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t room);

#endif
