# Sourced by the scripts beside it. Makes .venv, installs the pinned packages when the pins have changed,
# and leaves $root and $python set.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
python=$root/.venv/bin/python

# The pinned packages have ready-built wheels for these versions. CI tests the first.
supported=(3.11 3.12 3.13 3.14)

find_python() {
  local candidate version found=() candidates=("${supported[@]/#/python}" python3 python)
  [[ -z ${PYTHON:-} ]] || candidates=("$PYTHON")
  for candidate in "${candidates[@]}"; do
    version=$("$candidate" -c 'import sys; print("%d.%d" % sys.version_info[:2])' 2>/dev/null) || continue
    # Someone who names a newer Python may have the compilers to build what has no wheel.
    if [[ " ${supported[*]} " == *" $version "* || (-n ${PYTHON:-} && $version == 3.* && ${version#3.} -ge 11) ]]; then
      echo "$candidate"
      return
    fi
    found+=("$candidate is $version")
  done
  echo "Burncard needs one of these versions of Python: ${supported[*]}. Here, ${found[0]:-${candidates[0]} was not found}." >&2
  echo "Install one, or set PYTHON to where it is." >&2
  return 1
}

explain_failed_install() {
  local platform
  platform=$("$python" -c 'import platform as p; print(p.system(), p.machine(), "with Python", p.python_version())')
  echo "The packages could not be installed on $platform. The lines above give pip's reason." >&2
  if [[ $platform == "Darwin x86_64"* ]]; then
    echo "The cryptography package has no wheel for Intel Macs, so pip has to build it." >&2
    echo "Run \`brew install rust openssl@3\` and try again. On Apple silicon, use an arm64 Python." >&2
  fi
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
    --constraint constraints.txt --editable "$target") >&2 || explain_failed_install
  echo "$pins" >"$root/.venv/installed-run"
  echo "$pins" >"$stamp"
}
