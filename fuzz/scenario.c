// Fuzzes the readers of scenarios and their patches, and plays what they read. These take only
// files on a disk, so each input is written to a folder of its own.
#include "support/fuzzer.h"
#include "support/input.h"
#include "support/probe.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { PATH_BYTES = 1024, MOST_TRIALS = 40 };

/// The scenario, and what may lie beside it.
static const char *const names[] = {"a.scen", "a.patch", "a.map"};
static char folder[PATH_BYTES];
static char paths[COUNT_OF(names)][2 * PATH_BYTES];

static void remove_folder(void) {
    for (int i = 0; i < COUNT_OF(names); i++)
        remove(paths[i]);
    rmdir(folder);
}

static void make_folder(void) {
    const char *parent = getenv("TMPDIR");
    snprintf(folder, sizeof folder, "%s/wend-fuzz-XXXXXX", parent ? parent : "/tmp");
    assert_non_null(mkdtemp(folder));
    for (int i = 0; i < COUNT_OF(names); i++)
        snprintf(paths[i], sizeof paths[i], "%s/%s", folder, names[i]);
    atexit(remove_folder);
}

static void write_files(span input) {
    for (int i = 0; i < COUNT_OF(names); i++) {
        const span part = i == 0 ? first_file(input) : named_file(input, names[i]);
        remove(paths[i]);
        if (!part.bytes)
            continue;
        FILE *file = fopen(paths[i], "wb");
        assert_true(file && fwrite(part.bytes, 1, part.size, file) == part.size);
        assert_int_equal(fclose(file), 0);
    }
}

static void play(wend_scenario *scenario, wend_level *level) {
    const int32_t count = wend_scenario_count(scenario);
    for (int32_t i = 0; i < count && i < MOST_TRIALS; i++) {
        wend_error error = {0};
        wend_trial trial;
        if (wend_scenario_play(scenario, i, level, &trial, &error) != WEND_OK) {
            probe_failure(&error);
            continue;
        }
        assert_true(wend_map_contains(wend_level_map(level), trial.start) &&
                    wend_map_contains(wend_level_map(level), trial.goal) && trial.length >= 0);
        assert_in_range(wend_scenario_next_edit(scenario), i + 1, count);
    }
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t room, unsigned seed) {
    return mutate_input(bytes, size, room, &(rng){.state = seed});
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    const span input = {bytes, size};
    wend_error error = {0};
    const wend_level_options options = options_for(&input, &error);
    if (!*folder)
        make_folder();
    write_files(input);
    wend_scenario *scenario = wend_scenario_load(paths[0], &error);
    wend_level *level = scenario ? wend_scenario_level(scenario, &options) : NULL;
    if (level)
        play(scenario, level);
    else
        probe_failure(&error);
    wend_level_destroy(level);
    wend_scenario_destroy(scenario);
    return 0;
}
