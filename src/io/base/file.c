// The only part of Wend that calls the operating system.
#if !defined(_WIN32) && !defined(_XOPEN_SOURCE)
#define _XOPEN_SOURCE 700
#endif

#include "io/base/file.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { PATH_BYTES = 4096 };

/// The length of a path up to and including its last separator.
static size_t folder_length(const char *path, const char *separators) {
    size_t length = strlen(path);
    while (length > 0 && !strchr(separators, path[length - 1]))
        length--;
    return length;
}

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

#define SEPARATORS "/\\:"

static bool follow_links(char path[PATH_BYTES]) {
    (void)path;
    return true;
}

static bool choose_name(char *pattern) {
    return _mktemp(pattern) != NULL;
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

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

/// Memory mapping avoids a copy of a large file. If it cannot be done, `contents` stays empty.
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

#define SEPARATORS "/"

/// Replaces `path` by where its symbolic links lead. Unlike with realpath(), that need not exist.
static bool follow_links(char path[PATH_BYTES]) {
    enum { MOST_LINKS = 40 };
    char link[PATH_BYTES];
    for (int count = 0; count < MOST_LINKS; count++) {
        const ssize_t size = readlink(path, link, sizeof link);
        if (size <= 0)
            return errno == EINVAL || errno == ENOENT;
        const size_t folder = link[0] == '/' ? 0 : folder_length(path, SEPARATORS);
        errno = ENAMETOOLONG;
        if (folder + (size_t)size >= PATH_BYTES)
            return false;
        memcpy(path + folder, link, (size_t)size);
        path[folder + (size_t)size] = '\0';
    }
    errno = ELOOP;
    return false;
}

/// Fills in the XXXXXX of an unused name. The file that mkstemp() makes is private to its owner,
/// so it is removed; creating it again applies the umask, which no thread can safely read.
static bool choose_name(char *pattern) {
    const int file = mkstemp(pattern);
    return file >= 0 && close(file) == 0 && unlink(pattern) == 0;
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

/// A rename survives a power cut only once its folder is synced. The old file is gone by then, so
/// a folder that cannot be synced is not an error.
static bool move_over(const char *from, const char *to) {
    if (rename(from, to) != 0)
        return false;
    char name[PATH_BYTES + 1];
    snprintf(name, sizeof name, "%.*s.", (int)folder_length(to, SEPARATORS), to);
    const int folder = open(name, O_RDONLY | O_CLOEXEC);
    if (folder >= 0) {
        fsync(folder);
        close(folder);
    }
    return true;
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
    char target[PATH_BYTES];
    char name[PATH_BYTES + sizeof ".wend-XXXXXX"];
    if (snprintf(target, sizeof target, "%s", path) >= PATH_BYTES)
        return ENAMETOOLONG;
    if (!follow_links(target))
        return errno;
    snprintf(name, sizeof name, "%.*s.wend-XXXXXX", (int)folder_length(target, SEPARATORS), target);
    FILE *file = choose_name(name) ? fopen(name, "wbx") : NULL;
    if (!file)
        return errno;
    int failure = write_whole(file, bytes, size, moves ? target : NULL);
    if (!failure && moves && !move_over(name, target))
        failure = errno;
    if (failure || !moves)
        remove(name);
    return failure;
}

static wend_status fail_to_write(int failure, wend_error *error) {
    return failure ? wend_io_fail_system(error, "cannot write it: ", failure) : WEND_OK;
}

wend_status wend_file_check(const char *path, wend_error *error) {
    // Opening a pipe would end it for its reader.
    if (wend_file_is_special(path) || is_folder(path))
        return fail_to_write(is_folder(path) ? EISDIR : 0, error);
    return fail_to_write(write_and_move(path, "", 0, false), error);
}

wend_status wend_file_replace(const char *path, const void *bytes, size_t size, wend_error *error) {
    const int failure = wend_file_is_special(path)
                            ? write_whole(fopen(path, "wb"), bytes, size, NULL)
                            : write_and_move(path, bytes, size, true);
    return fail_to_write(failure, error);
}
