#!/bin/busybox sh
# The emulated machine's first process. Serial ports: 0 errors, 1 output, 2 console, 3 exit status.
/bin/busybox --install -s /bin
export PATH=/bin
mount -t devtmpfs dev /dev
mount -t proc proc /proc

# Pipes stand between the program and the ports, so that it does not see a terminal.
mkfifo /pipe0 /pipe1
for port in 0 1; do
    (stty raw -echo 115200 <&1 && cat /pipe$port) >/dev/ttyS$port &
done
cat /input | sh /command 2>/pipe0 >/pipe1
status=$?
wait
echo $status >/dev/ttyS3
reboot -f
