#define _XOPEN_SOURCE 700
#include "desk.h"

#include "scene/files.h"
#include "support/scratch.h"
#include "support/test.h"

#include <X11/Xutil.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    PATIENCE_SECONDS = 240
};

static pid_t server, program;
static Display *display;

/* It writes to the scratch file `log`, and does not outlive the test. */
static pid_t spawn(const char *const *words, const char *log)
{
    const char *folder = scratch_path(".");
    const char *path = scratch_text(log, "%s", "");
    fflush(NULL);
    pid_t child = fork();
    if (child == 0) {
        prctl(PR_SET_PDEATHSIG, SIGTERM);
        if (chdir(folder) == 0 && freopen(path, "a", stdout) && freopen(path, "a", stderr)) {
            execvp(words[0], (char *const *)words);
            perror(words[0]);
        }
        _exit(127);
    }
    expect(child > 0, "cannot start %s", words[0]);
    return child;
}

/* Valid until the next call. */
static const char *read_log(const char *log)
{
    static char *text;
    size_t size;
    free(text);
    text = file_read(scratch_path(log), 16 << 20, &size, NULL);
    return text ? text : "";
}

static void expect_running(pid_t *child, const char *log)
{
    if (*child && waitpid(*child, NULL, WNOHANG) != 0) {
        *child = 0;
        fail_msg("it has ended, and wrote: %s", read_log(log));
    }
}

void desk_retry(time_t began, const char *condition)
{
    expect_running(&server, "server.log");
    expect_running(&program, "play.log");
    expect(time(NULL) - began < PATIENCE_SECONDS, "never saw %s. It wrote: %s", condition,
           read_log("play.log"));
    nanosleep(&(struct timespec){.tv_nsec = 50000000}, NULL);
}

const char *desk_await(const char *words)
{
    for (time_t began = time(NULL);; desk_retry(began, words)) {
        const char *found = strstr(read_log("play.log"), words);
        if (found && strchr(found, '\n')) {
            return found;
        }
    }
}

/* Xvfb picks a free display, and writes its number once it is ready. */
static void start_server(void)
{
    char screen[32], name[32];
    snprintf(screen, sizeof screen, "%dx%dx24", DESK_WIDTH, DESK_HEIGHT);
    int ends[2];
    expect(pipe(ends) == 0, "no pipe");
    snprintf(name, sizeof name, "%d", ends[1]);
    server = spawn((const char *const[]){"Xvfb", "-displayfd", name, "-screen", "0", screen,
                                         "-nolisten", "tcp", "-noreset", NULL},
                   "server.log");
    close(ends[1]);
    FILE *answer = fdopen(ends[0], "r");
    name[0] = ':';
    expect(answer && fgets(name + 1, sizeof name - 1, answer), "Xvfb did not start: %s",
           read_log("server.log"));
    fclose(answer);
    name[strcspn(name, "\n")] = 0;
    setenv("DISPLAY", name, 1);
    setenv("SDL_VIDEODRIVER", "x11", 1);
    unsetenv("WAYLAND_DISPLAY");
    display = XOpenDisplay(name);
    expect(display, "cannot open display %s", name);
}

void desk_open(const char *scene)
{
    start_server();
    program = spawn((const char *const[]){GW_PROGRAM, "play", scene, NULL}, "play.log");
    desk_await("Playing");
    XDOTOOL("search", "--name", "^Groundwork", "windowfocus");
}

static void stop(pid_t *child, int signal)
{
    if (*child) {
        kill(*child, signal);
        waitpid(*child, NULL, 0);
        *child = 0;
    }
}

void desk_close(void)
{
    stop(&program, SIGKILL);
    if (display && server) {
        XCloseDisplay(display);
    }
    display = NULL;
    stop(&server, SIGTERM);
}

int desk_exit_status(void)
{
    int status = 0;
    pid_t ending = program;
    program = 0;
    AWAIT(waitpid(ending, &status, WNOHANG) != 0, (void)0);
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

const char *desk_run(const char *const *words)
{
    int status = -1;
    waitpid(spawn(words, "run.log"), &status, 0);
    expect(status == 0, "%s %s failed: %s", words[0], words[1], read_log("run.log"));
    return read_log("run.log");
}

int desk_count(bool (*is_one)(int red, int green, int blue))
{
    XImage *image = XGetImage(display, DefaultRootWindow(display), 0, 0, DESK_WIDTH, DESK_HEIGHT,
                              AllPlanes, ZPixmap);
    expect(image, "cannot read the screen");
    int count = 0;
    for (int i = 0; i < DESK_WIDTH * DESK_HEIGHT; i++) {
        int pixel = (int)(XGetPixel(image, i % DESK_WIDTH, i / DESK_WIDTH) & 0xFFFFFF);
        count += is_one(pixel >> 16, pixel >> 8 & 255, pixel & 255);
    }
    XDestroyImage(image);
    return count;
}
