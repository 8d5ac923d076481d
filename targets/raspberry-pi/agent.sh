# The far end of harness/pairbench/deploy/ssh_link.py. It keeps any number of binaries running
# behind one SSH session: each reads its own FIFO, and all write to the session's output.
#
# A command is "VERB ID SIZE", padded to 64 bytes, and then SIZE bytes. When its input ends, or is
# silent for $1 seconds, the agent ends what it started and removes its directory.
export LC_ALL=C
patience=$1
folder=$(mktemp -d "${TMPDIR:-/tmp}/pairbench.XXXXXXXX") && cd "$folder" || exit
folder=$PWD
trap 'trap "" HUP PIPE TERM; kill -9 $(cat ./*.pids) 2>/dev/null; wait; rm -rf "$folder"' EXIT
trap 'exit 1' HUP INT PIPE TERM
core=$(sed -n 's/^Cpus_allowed_list:.*[^0-9]//p' /proc/self/status)

take() { timeout "$patience" dd bs="$1" count=1 iflag=fullblock status=none; }
answer() { echo pairbench-begin && "$@" </dev/null 2>/dev/null; echo pairbench-end; }
cpuinfo() { sed -n "s/^$1[[:space:]]*: //p" /proc/cpuinfo | tail -n 1; }
firmware() { timeout 2 vcgencmd "$@"; }

describe() {
    echo "machine $(uname -m)"
    echo "model $(cat /proc/device-tree/model | tr -d '\0')"
    echo "cpu $(cpuinfo 'model name')"
    echo "x86_vendor $(cpuinfo vendor_id)"
    echo "implementer $(cpuinfo 'CPU implementer')"
    echo "part $(cpuinfo 'CPU part')"
    echo "virtualization $(systemd-detect-virt --vm)"
    echo "paranoid $(cat /proc/sys/kernel/perf_event_paranoid)"
    echo "core $core"
    for tool in taskset qemu-aarch64 qemu-arm; do
        echo "$tool $(command -v $tool || command -v $tool-static)"
    done
}

show() { read -r value <"$2" && echo "$1 $value"; }

sense() {
    echo "clock $(firmware measure_clock arm)"
    echo "throttled $(firmware get_throttled)"
    echo "temperature $(firmware measure_temp)"
    show governor "/sys/devices/system/cpu/cpu$core/cpufreq/scaling_governor"
    show nominal_clock "/sys/devices/system/cpu/cpu$core/cpufreq/scaling_cur_freq"
    show millidegrees /sys/class/thermal/thermal_zone0/temp
}

# The binary holds $1.alive open. If it dies, the watcher ends its reply with an error record.
start() {
    exec 4<>"$1.in"
    eval "exec $2" <&4 4<&- 2>"$1.errors" 3>"$1.alive" &
    worker=$!
    exec 4<&-
    { read -r _ <"$1.alive"; printf 'X\005\000ended'; } &
    echo "$! $worker" >"$1.pids"
}

stop() {
    read -r watcher worker <"$1.pids"
    rm "$1.pids"
    kill -9 "$watcher" "$worker"
    wait "$watcher"
    wait "$worker"
    status=$?
}

last_words() { echo "$status" && tail -c 20000 "$1.errors"; }

while header=$(take 64) && [ ${#header} = 64 ]; do
    set -- $header
    case $1 in
    describe | sense) answer "$1" ;;
    put) take "$3" >"$2" && chmod +x "$2" && mkfifo "$2.in" "$2.alive" || exit ;;
    remove) rm -f "$2" "$2".* ;;
    start) start "$2" "$(take "$3")" ;;
    # With a reader for a moment, opening the FIFO cannot block, even if the binary is gone.
    send) (exec 4<>"$2.in" >"$2.in" 4<&- && take "$3") 2>/dev/null ;;
    stop) stop "$2" 2>/dev/null && answer last_words "$2" ;;
    *) exit 1 ;;
    esac
done
