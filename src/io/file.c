// The only part of Wend that calls the operating system.
#if !defined(_WIN32) && !defined(_XOPEN_SOURCE)
#define _XOPEN_SOURCE 700
#endif

#include "io/file.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

// Those that return a bool set errno when they fail.
#ifdef _WIN32

#include <io.h>
#include <windows.h>

static void map_file(wend_contents *contents, FILE *file) {
    (void)contents, (void)file;
}

static void unmap_file(const wend_contents *contents) {
    (void)contents;
}

static char *resolve(const char *path) {
    return _fullpath(NULL, path, 0);
}

bool wend_file_is_special(const char *path) {
    return strncmp(path, "\\\\.\\", 4) == 0;
}

static bool is_folder(const char *path) {
    const DWORD attributes = GetFileAttributesA(path);
    return attributes != INVALID_FILE_ATTRIBUTES && attributes & FILE_ATTRIBUTE_DIRECTORY;
}

static bool make_durable(FILE *file, const char *old) {
    (void)old;
    return _commit(_fileno(file)) == 0;
}

static bool move_over(const char *from, const char *to) {
    if (MoveFileExA(from, to, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH))
        return true;
    errno = EACCES;
    return false;
}

#else

#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

/// This spares a copy of a large file. If it cannot be done, `contents` stays empty.
static void map_file(wend_contents *contents, FILE *file) {
    struct stat about;
    if (fstat(fileno(file), &about) != 0 || !S_ISREG(about.st_mode) ||
        (uint64_t)about.st_size > SIZE_MAX / 2)
        return;
    void *mapping = mmap(NULL, (size_t)about.st_size, PROT_READ, MAP_PRIVATE, fileno(file), 0);
    if (mapping != MAP_FAILED) // NOLINT(performance-no-int-to-ptr)
        *contents = (wend_contents){mapping, (size_t)about.st_size, .mapping = mapping};
}

static void unmap_file(const wend_contents *contents) {
    munmap(contents->mapping, contents->size);
}

/// The file that a path leads to through any symbolic links, to be freed; or NULL.
static char *resolve(const char *path) {
    return realpath(path, NULL);
}

bool wend_file_is_special(const char *path) {
    struct stat about;
    return stat(path, &about) == 0 && !S_ISREG(about.st_mode);
}

static bool is_folder(const char *path) {
    struct stat about;
    return stat(path, &about) == 0 && S_ISDIR(about.st_mode);
}

/// Gives a file the permissions of the `old` one where it can, and waits until it is on the disk.
static bool make_durable(FILE *file, const char *old) {
    struct stat about;
    if (stat(old, &about) == 0)
        fchmod(fileno(file), about.st_mode & 0777);
    return fsync(fileno(file)) == 0 || errno == EINVAL;
}

static bool move_over(const char *from, const char *to) {
    return rename(from, to) == 0;
}

#endif

wend_status wend_contents_read(wend_contents *contents, wend_text *text, wend_error *error) {
    *contents = (wend_contents){.bytes = text->at, .size = (size_t)(text->end - text->at)};
    if (text->file && text->file != stdin)
        map_file(contents, text->file);
    if (!text->file || contents->mapping)
        return WEND_OK;
    wend_status status = wend_buffer_append(&contents->copy, text->at, contents->size, error);
    while (status == WEND_OK && !feof(text->file) && !ferror(text->file)) {
        const size_t size = fread(text->block, 1, sizeof text->block, text->file);
        status = wend_buffer_append(&contents->copy, text->block, size, error);
    }
    contents->bytes = contents->copy.bytes;
    contents->size = contents->copy.size;
    return ferror(text->file) ? wend_io_fail_system(error, "", errno) : status;
}

void wend_contents_release(wend_contents *contents) {
    if (contents->mapping)
        unmap_file(contents);
    wend_buffer_release(&contents->copy);
}

/// Writes and closes `file`, which may be NULL, and is to take the place of `old` unless that is
/// NULL. Returns 0, or the errno of the first failure.
static int write_whole(FILE *file, const void *bytes, size_t size, const char *old) {
    if (!file)
        return errno;
    const bool written = fwrite(bytes, 1, size, file) == size && fflush(file) == 0 &&
                         (!old || make_durable(file, old));
    const int failure = written ? 0 : errno ? errno : EIO;
    return fclose(file) != 0 && written ? errno : failure;
}

/// Without `moves` it only tries the writing, and leaves nothing. Returns 0 or an errno.
static int write_and_move(const char *path, const void *bytes, size_t size, bool moves) {
    enum { MOST_TRIES = 1000 };
    const size_t room = strlen(path) + sizeof ".1000.tmp";
    char *name = malloc(room);
    FILE *file = NULL;
    if (!name)
        return ENOMEM;
    // A name is taken while another save is under way, or if one was killed.
    for (int number = 1; number <= MOST_TRIES; number++) {
        snprintf(name, room, "%s.%d.tmp", path, number);
        file = fopen(name, "wbx");
        if (file || errno != EEXIST)
            break;
    }
    const bool created = file != NULL;
    int failure = write_whole(file, bytes, size, moves ? path : NULL);
    if (!failure && moves && !move_over(name, path))
        failure = errno;
    if (created && (failure || !moves))
        remove(name);
    free(name);
    return failure;
}

static wend_status fail_to_write(int failure, wend_error *error) {
    return failure ? wend_io_fail_system(error, "cannot write it: ", failure) : WEND_OK;
}

wend_status wend_file_check(const char *path, wend_error *error) {
    char *resolved = resolve(path);
    const char *target = resolved ? resolved : path;
    // Opening a pipe would end it for its reader.
    const int failure = is_folder(target)              ? EISDIR
                        : wend_file_is_special(target) ? 0
                                                       : write_and_move(target, "", 0, false);
    free(resolved);
    return fail_to_write(failure, error);
}

wend_status wend_file_replace(const char *path, const void *bytes, size_t size, wend_error *error) {
    char *resolved = resolve(path);
    // A link that could not be followed must not be replaced.
    if (!resolved && errno == ENOMEM)
        return wend_io_fail_memory(error);
    const char *target = resolved ? resolved : path;
    const int failure = wend_file_is_special(target)
                            ? write_whole(fopen(target, "wb"), bytes, size, NULL)
                            : write_and_move(target, bytes, size, true);
    free(resolved);
    return fail_to_write(failure, error);
}
