#!/usr/bin/env bash
# Checks that the sandbox's code depends one way only: its folders include only earlier folders, and
# no files call each other in a circle.
#
#     layers.sh SOURCE_FOLDER OBJECT_FILE...
set -euo pipefail

layers=(scene level physics bots game reach preview launch render play cli)
source_folder=$1
shift
status=0

allowed=groundwork
for layer in "${layers[@]}"; do
    allowed+="|$layer"
    [ -d "$source_folder/$layer" ] || continue
    if grep -rnE '^#include "[a-z_.]+/' "$source_folder/$layer" | grep -vE "#include \"($allowed)/"; then
        echo "$layer/ may include only: ${allowed//|/ }"
        status=1
    fi
done

for folder in "$source_folder"/*/; do
    if [[ " ${layers[*]} " != *" $(basename "$folder") "* ]]; then
        echo "$folder has no place among the layers in $0"
        status=1
    fi
done

# Each line names a file and one that defines a symbol which it uses. tsort fails on a cycle.
nm --print-file-name --portability "$@" | awk '
    $3 == "U" { used[$1, $2] }
    $3 ~ /^[TDRB]$/ { definer[$2] = $1 }
    END {
        for (pair in used) {
            split(pair, part, SUBSEP)
            if (part[2] in definer) print part[1], definer[part[2]]
        }
    }' | tsort >/dev/null || status=1
exit "$status"
