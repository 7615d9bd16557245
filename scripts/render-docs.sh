#!/usr/bin/env bash
# Remakes the pictures in docs/images from their scenes: those named, or all of them.
# A picture comes from the scene of the same name, but demo.png and demo.webp from the showcase.
set -euo pipefail
cd "$(dirname "$0")/.."

if [ $# -eq 0 ]; then
    set -- docs/images/*
fi
for picture in "$@"; do
    file=$(basename "$picture")
    name=${file%.*}
    [ "$name" = demo ] && name=showcase
    if [ ! -f "scenes/$name.json" ]; then
        echo "$file: left as it is, since there is no scenes/$name.json" >&2
        continue
    fi
    case $file in
    *.webp) options=(--size 720x406 --fps 20 --quality 36) ;;
    grass*) options=(--size 864x486) ;; # Fine leaves compress badly.
    *) options=(--size 1024x576) ;;
    esac
    ./run.sh render "scenes/$name.json" -o "docs/images/$file" "${options[@]}"
done
