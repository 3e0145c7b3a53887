# Sourced by the scripts beside it. Makes .venv, installs the pinned packages when the pins have changed,
# and leaves $root and $python set.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
python=$root/.venv/bin/python

find_python() {
  local candidate
  for candidate in ${PYTHON:+"$PYTHON"} python3 python3.13 python3.12 python3.11 python; do
    if "$candidate" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
      echo "$candidate"
      return
    fi
  done
  echo "Burncard needs Python 3.11 or later. Install it, or set PYTHON to where it is." >&2
  return 1
}

# `install run` is enough to serve; `install dev` adds the test and lint tools.
install() {
  local stamp=$root/.venv/installed-$1 target=. base pins
  [[ $1 == dev ]] && target='.[dev]'
  if ! "$python" -c 'import pip' 2>/dev/null; then
    base=$(find_python)
    "$base" -m venv --clear "$root/.venv"
  fi
  pins=$(echo "$root" | cat - "$root/pyproject.toml" "$root/constraints.txt" | cksum)
  [[ -f $stamp && $(<"$stamp") == "$pins" ]] && return
  echo "Installing packages into .venv. This takes a minute or two, once." >&2
  (cd "$root" && "$python" -m pip install --quiet --disable-pip-version-check \
    --constraint constraints.txt --editable "$target") >&2
  echo "$pins" >"$root/.venv/installed-run"
  echo "$pins" >"$stamp"
}
