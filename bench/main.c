#include "harness.h"

#include <dlfcn.h>
#include <getopt.h>
#include <stdio.h>
#include <string.h>

static const char usage[] =
    "usage: groundwork-bench [--json] [--only NAME,...] [--release LIBRARY] [LEVEL...]\n"
    "Times each workload beside its peer, on each level or else on the demo level.\n"
    "--release names the shared library of 1.0.0, which is the peer of some rows.\n"
    "A ratio above 1 is better for Groundwork. docs/performance.md lists the names.\n";

static bool run_on_level(const char *path)
{
    static void (*const groups[])(const bench_level *) = {
        bench_rays,   bench_fire,           bench_lightning,      bench_jump,
        bench_battle, bench_battle_dynamic, bench_battle_threads, bench_rollback};
    test_mesh mesh;
    if (!mesh_import(path, &mesh)) {
        return false;
    }
    gw_level *built = mesh_level(&mesh);
    const char *slash = strrchr(path, '/');
    bench_level level = {slash ? slash + 1 : path, &mesh, built};
    for (size_t i = 0; i < sizeof groups / sizeof *groups; i++) {
        groups[i](&level);
    }
    gw_level_destroy(built);
    mesh_free(&mesh);
    return true;
}

int main(int argc, char **argv)
{
    static const struct option flags[] = {{"json", no_argument, NULL, 'j'},
                                          {"only", required_argument, NULL, 'o'},
                                          {"release", required_argument, NULL, 'r'},
                                          {"help", no_argument, NULL, 'h'},
                                          {0}};
    bench_options options = {0};
    for (int flag; (flag = getopt_long(argc, argv, "h", flags, NULL)) != -1;) {
        if (flag == 'j') {
            options.json = true;
        } else if (flag == 'o') {
            options.only = optarg;
        } else if (flag == 'r') {
            options.release = dlopen(optarg, RTLD_NOW | RTLD_LOCAL);
            if (!options.release) {
                fprintf(stderr, "groundwork-bench: --release: %s\n", dlerror());
                return 2;
            }
        } else {
            fputs(usage, flag == 'h' ? stdout : stderr);
            return flag == 'h' ? 0 : 2;
        }
    }
    bench_configure(options);

    if (optind == argc && !run_on_level(GW_SOURCE_DIR "/scenes/demo.obj")) {
        return 1;
    }
    for (int i = optind; i < argc; i++) {
        if (!run_on_level(argv[i])) {
            return 1;
        }
    }
    static void (*const groups[])(void) = {
        bench_level_growth, bench_fire_alone, bench_lightning_in_the_open, bench_hole, bench_grass,
        bench_parts,        bench_city,       bench_idle_rollback};
    for (size_t i = 0; i < sizeof groups / sizeof *groups; i++) {
        groups[i]();
    }
    if (bench_rows() == 0) {
        fprintf(stderr, "groundwork-bench: no workload is named %s\n", options.only);
        return 2;
    }
    return 0;
}
