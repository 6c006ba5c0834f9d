#!/usr/bin/env bash
# Replaces what stands between the lines <!-- NAME --> and <!-- /NAME --> of a page with standard
# input. Usage: COMMAND | scripts/splice.sh PAGE NAME
set -euo pipefail
page=$1 begin="<!-- $2 -->" end="<!-- /$2 -->"
fresh=$(cat)
[[ $fresh ]] || { echo "$page: nothing came to put in $2" >&2 && exit 1; }
old=$(<"$page")
[[ $old == *"$begin"*"$end"* ]] || { echo "$page has no $begin and $end" >&2 && exit 1; }
printf '%s\n' "${old%%"$begin"*}$begin" "$fresh" "" "$end${old#*"$end"}" >"$page"
