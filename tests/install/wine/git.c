/*
 * git.exe for Wine, where Git for Windows is not to be had: it runs the host's Git through git.sh.
 * Wine can start a Unix program, but neither wait for it nor give it a pipe, so all goes through files.
 */
#include <fcntl.h>
#include <io.h>
#include <stdio.h>
#include <windows.h>

#include <shlwapi.h>

static wchar_t base[MAX_PATH];

static wchar_t *exchange(const wchar_t *extension) {
    static wchar_t path[MAX_PATH];
    swprintf(path, MAX_PATH, L"%ls.%ls", base, extension);
    return path;
}

static void copy(FILE *from, FILE *to) {
    char block[65536];
    for (size_t n; (n = fread(block, 1, sizeof block, from)) > 0;) fwrite(block, 1, n, to);
    fclose(from);
    fflush(to);
}

int main(void) {
    for (int fd = 0; fd < 3; fd++) _setmode(fd, _O_BINARY);
    /* MAILBOX is a folder on drive Z: that holds git.sh. */
    swprintf(base, MAX_PATH, L"%ls/%lu-%llu", MAILBOX, GetCurrentProcessId(), GetTickCount64());
    wchar_t *arguments = PathGetArgsW(GetCommandLineW());
    FILE *input = _wfopen(exchange(L"in"), L"wb");
    if (!input) return 127;
    if (wcsstr(arguments, L"--stdin") || wcsstr(arguments, L"--batch")) copy(stdin, input);
    fclose(input);

    static wchar_t line[32768];
    swprintf(line, 32768, L"bash \"%ls/git.sh\" \"%ls\" %ls", MAILBOX + 2, base + 2, arguments);
    STARTUPINFOW startup = {.cb = sizeof startup};
    PROCESS_INFORMATION process;
    if (!CreateProcessW(L"Z:\\bin\\bash", line, NULL, NULL, FALSE, 0, NULL, NULL, &startup, &process)) return 127;

    FILE *status;
    for (int waited = 0; !(status = _wfopen(exchange(L"status"), L"r")); waited += 5) {
        if (waited > 60000) return 127;
        Sleep(5);
    }
    copy(_wfopen(exchange(L"out"), L"rb"), stdout);
    copy(_wfopen(exchange(L"err"), L"rb"), stderr);
    int code;
    return fscanf(status, "%d", &code) == 1 ? code : 127;
}
