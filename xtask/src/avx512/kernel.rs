//! Debian's cloud kernel and BusyBox, unpacked under `target/` and never installed.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::host::{self, CommandExt};

pub struct Kernel {
    /// Already decompressed and laid out as in memory, which the emulated CPU would be slow to do.
    pub image: Vec<u8>,
    /// The physical address of its 32-bit (PVH) entry point.
    pub entry: usize,
    pub busybox: PathBuf,
}

impl Kernel {
    pub fn cached() -> Result<Self> {
        let cache = host::target_dir().join("avx512");
        if !cache.exists() {
            download(&cache).context("cannot get a kernel (`apt-get update` may help)")?;
        }
        let notes = fs::read(cache.join("notes"))?;
        Ok(Self {
            image: fs::read(cache.join("image"))?,
            entry: pvh_entry(&notes).context("the kernel has no PVH entry point")?,
            busybox: cache.join("busybox"),
        })
    }
}

pub fn command_line(clock_hz: usize) -> String {
    // Tracing, BPF and module signatures take more than half of the boot.
    let unused = "ftrace_check_for_weak_functions,trace_eval_init,tracer_init_tracefs,\
        init_blk_tracer,init_kprobe_trace,cubictcp_register,bpf_tcp_ca_kfunc_init,kfunc_init,\
        bpf_prog_test_run_init,bpf_rstat_kfunc_init,bpf_key_sig_kfuncs_init,slab_sysfs_init,\
        load_system_certificate_list,intel_pstate_init";
    [
        // Bochs reports wrong XSAVE sizes for PKU and for the compacted format, and Linux would
        // answer by turning off XSAVE, and AVX with it. It also reports FSRM with fast strings
        // off, which breaks the kernel's memmove.
        "clearcpuid=pku,xsaves,xsavec,fsrm,aperfmperf",
        "console=ttyS2,115200 quiet panic=-1 reboot=triple",
        "acpi=off pci=off noapic nolapic idle=halt i8042.nokbd i8042.noaux",
        &format!("tsc=reliable tsc_early_khz={}", clock_hz / 1000),
        "mitigations=off rodata=off init_on_alloc=0 audit=0 ipv6.disable=1 cryptomgr.notests",
        &format!("initcall_blacklist={unused}"),
    ]
    .join(" ")
}

fn download(cache: &Path) -> Result<()> {
    fs::create_dir_all(host::target_dir())?;
    let folder = tempfile::tempdir_in(host::target_dir())?;
    let work = folder.path();
    let run = |line: &str| {
        Command::new("sh").args(["-ec", line]).env("LC_ALL", "C").current_dir(work).text()
    };

    let depends = run("apt-cache depends linux-image-cloud-amd64")?;
    let package = depends
        .lines()
        .find_map(|line| line.trim().strip_prefix("Depends: "))
        .context("apt knows no linux-image-cloud-amd64")?;
    eprintln!("Downloading {package} and busybox-static");
    run(&format!("apt-get download {package} busybox-static"))?;
    run("for package in *.deb; do dpkg-deb -x $package .; done; mv boot/vmlinuz-* vmlinuz")?;

    let vmlinuz = fs::read(work.join("vmlinuz"))?;
    let compressed = payload(&vmlinuz).context("the kernel is not a bzImage")?;
    fs::write(work.join("vmlinux.lz4"), compressed)?;
    run("lz4 -d vmlinux.lz4 vmlinux
        mkdir ready
        objcopy -O binary vmlinux ready/image
        objcopy -O binary -j .notes vmlinux ready/notes
        mv $(find . -path '*/bin/busybox') ready")?;

    match fs::rename(work.join("ready"), cache) {
        // Another run was quicker.
        Err(_) if cache.exists() => Ok(()),
        result => Ok(result?),
    }
}

fn u32_at(bytes: &[u8], offset: usize) -> Option<usize> {
    Some(u32::from_le_bytes(*bytes.get(offset..)?.first_chunk()?) as usize)
}

/// The compressed ELF file in a bzImage ("The Linux/x86 Boot Protocol"), less the size at its end.
fn payload(vmlinuz: &[u8]) -> Option<&[u8]> {
    let setup_sectors = usize::from(*vmlinuz.get(0x1f1)?);
    let start = 512 * (setup_sectors + 1) + u32_at(vmlinuz, 0x248)?;
    vmlinuz.get(start..start + u32_at(vmlinuz, 0x24c)?.checked_sub(4)?)
}

/// The value of the ELF note XEN_ELFNOTE_PHYS32_ENTRY, which follows its type (18) and owner.
fn pvh_entry(notes: &[u8]) -> Option<usize> {
    let head = b"\x12\0\0\0Xen\0";
    let start = notes.windows(head.len()).position(|bytes| bytes == head)?;
    u32_at(notes, start + head.len())
}
