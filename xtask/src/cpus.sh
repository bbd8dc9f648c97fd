# What `cargo xtask cpus` runs on each CPU, in a scratch folder.
set -eu
emulator=$1 backend=$2 driver=$3 command=$4 vectors=$5 stride=$6

driver() { $emulator "$driver" "$@"; }
curtsig() { $emulator "$command" "$@"; }
expect() {
    [ "$2" = "$3" ] || { echo "$1 is '$2', not '$3'" >&2; exit 1; }
}

chosen=$(driver --active-backend)
expect "the driver's backend" "$chosen" "$backend"
printf '  single: '
driver --mode single --check "$vectors"/*.txt
awk "NR % $stride == 0" "$vectors"/*.txt >sample.txt
for mode in batch prepared; do
    printf '  %s: ' $mode
    driver --mode $mode --check sample.txt
done

expect "the command's backend" "$(curtsig --version | sed -n 's/^backend: //p')" "$backend"
cp "$command" file
curtsig keygen --scheme gls254 key >/dev/null
curtsig sign -k key.key file >/dev/null
curtsig verify -p key.pub file >/dev/null
curtsig verify -p native.pub native-file >/dev/null
echo >>file
status=0
curtsig verify -p key.pub file >/dev/null 2>&1 || status=$?
expect "the exit status for an altered file" $status 1
