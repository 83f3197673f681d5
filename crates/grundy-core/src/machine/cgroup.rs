//! The memory limit that Linux's control groups set, as for a container or a Slurm job.
//!
//! `sysinfo` gives up on a group that has no memory controller of its own, though the limits of
//! the groups above it still hold.

use std::fs;
use std::path::Path;

/// The least limit of this process's groups and of all above them. `root` holds `proc` and `sys`.
pub fn memory_limit(root: &Path) -> Option<u64> {
    let read = |name| Some(String::from_utf8_lossy(&fs::read(root.join(name)).ok()?).into_owned());
    let (groups, mounts) = (read("proc/self/cgroup")?, read("proc/self/mountinfo")?);
    mounts.lines().filter_map(|mount| limit_in(mount, &groups, root)).min()
}

/// The least limit in the hierarchy that one line of `mountinfo` describes, if it is one.
fn limit_in(mount: &str, groups: &str, root: &Path) -> Option<u64> {
    let (place, system) = mount.split_once(" - ")?;
    let (controller, files): (_, &[_]) = match system.split(' ').next()? {
        "cgroup" => ("memory", &["memory.limit_in_bytes"]),
        // Past `memory.high` a process is slowed almost to a halt.
        "cgroup2" => ("", &["memory.max", "memory.high"]),
        _ => return None,
    };
    let group = groups.lines().find_map(|line| {
        let (controllers, group) = line.split_once(':')?.1.split_once(':')?;
        controllers.split(',').any(|own| own == controller).then_some(Path::new(group))
    })?;
    // A container mounts only its own part of the hierarchy.
    let mut fields = place.split(' ').skip(3);
    let (top, folder) = (fields.next()?, root.join(fields.next()?.trim_start_matches('/')));
    let groups = group.strip_prefix(top).unwrap_or(Path::new("")).ancestors();
    let paths = groups
        .map(|group| folder.join(group))
        .flat_map(|group| files.iter().map(move |file| group.join(file)));
    // No limit is written as `max`.
    paths.filter_map(|path| fs::read_to_string(path).ok()?.trim().parse().ok()).min()
}

#[cfg(test)]
mod tests {
    use super::*;

    const DISK: &str = "22 1 8:1 / / rw shared:1 - ext4 /dev/sda1 rw";
    const VERSION_1: &str = "40 36 0:36 / /sys/fs/cgroup/memory rw - cgroup cgroup rw,memory";
    const VERSION_2: &str = "30 22 0:26 / /sys/fs/cgroup rw shared:4 - cgroup2 cgroup2 rw";

    fn limit(groups: &str, mount: &str, limits: &[(&str, &str)]) -> Option<u64> {
        let root = tempfile::tempdir().unwrap();
        let put = |name: &str, text: &str| {
            let path = root.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, format!("{text}\n")).unwrap();
        };
        put("proc/self/cgroup", groups);
        put("proc/self/mountinfo", &format!("{DISK}\n{mount}"));
        limits.iter().for_each(|(name, text)| put(&format!("sys/fs/cgroup/{name}"), text));
        memory_limit(root.path())
    }

    #[test]
    fn version_2_gives_the_least_limit_on_the_way_to_the_root() {
        let limits = [
            ("slurm/memory.max", "9000"),
            ("slurm/job_7/memory.max", "4000"),
            ("slurm/job_7/step_0/memory.max", "max"),
            ("slurm/job_8/memory.max", "3000"),
            ("slurm/job_8/memory.high", "2000"),
        ];
        let of = |group| limit(group, VERSION_2, &limits);
        assert_eq!(of("0::/slurm/job_7/step_0"), Some(4000));
        assert_eq!(of("0::/slurm/job_7/step_0/no_controller"), Some(4000));
        assert_eq!(of("0::/slurm/job_8"), Some(2000));
        assert_eq!(of("0::/user.slice"), None);
    }

    #[test]
    fn version_1_follows_the_memory_controller_alone() {
        let limits = [
            ("memory/memory.limit_in_bytes", "9223372036854771712"),
            ("memory/job/memory.limit_in_bytes", "4000"),
            ("memory/job/step/memory.limit_in_bytes", "8000"),
            ("memory/other/memory.limit_in_bytes", "10"),
        ];
        let groups = "5:cpu,cpuacct:/other\n4:memory:/job/step\n0::/other";
        assert_eq!(limit(groups, VERSION_1, &limits), Some(4000));
    }

    #[test]
    fn a_container_sees_its_own_group_as_the_top() {
        let mount = VERSION_2.replace(" / ", " /docker/abc ");
        let limits = [("memory.max", "4000"), ("inner/memory.max", "1000")];
        assert_eq!(limit("0::/docker/abc", &mount, &limits), Some(4000));
        assert_eq!(limit("0::/docker/abc/inner", &mount, &limits), Some(1000));
        assert_eq!(limit("0::/", VERSION_2, &limits), Some(4000));
    }
}
