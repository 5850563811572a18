# For bash. `step COMMAND...` runs it under a heading with the time so far.
step() {
  printf '\n== %s (at %d s)\n' "$*" "$SECONDS"
  "$@"
}
