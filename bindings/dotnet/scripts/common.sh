# shellcheck shell=sh
# What pack, check and bench share. They set $here, and work on a copy of it so that the checkout stays clean.
: "${here:?}"
root=$(dirname "$(dirname "$here")")
version=$(sed -n 's/^#define WEND_VERSION "\(.*\)"/\1/p' "$root/include/wend/base.h")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
trap 'exit 1' INT TERM

# No telemetry, no process that outlives the script, and no package from an earlier run.
export DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1 DOTNET_GENERATE_ASPNET_CERTIFICATE=false \
    DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=1 DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1 \
    MSBUILDDISABLENODEREUSE=1 UseSharedCompilation=false NUGET_PACKAGES="$work/installed" Version="$version"

fail() {
    echo "$(basename "$0"): $*" >&2
    exit 1
}

# Shows a command's output only if it fails. The tools end too soon to gain from profile-guided compilation.
quietly() {
    DOTNET_TieredPGO=0 "$@" >"$work/log" 2>&1 || {
        cat "$work/log" >&2
        fail "failed: $*"
    }
}

mkdir "$work/packages"
(cd "$here" && tar -c --exclude=bin --exclude=obj .) | tar -x -C "$work"
cat >"$work/nuget.config" <<XML
<configuration>
  <packageSources><clear /><add key="local" value="packages" /></packageSources>
</configuration>
XML
