//! What the optimiser knows about a machine.

use std::str::FromStr;

use super::Work;

/// A processor core, as far as loop nests feel it.
#[derive(Clone, Debug, PartialEq)]
pub struct Target {
    /// The width of a vector register.
    pub vector_bytes: u32,
    /// The number of vector registers.
    pub vector_registers: u32,
    /// The sizes of the first and second level of data cache.
    pub cache_bytes: [u32; 2],
    /// The time that one unit of each kind of work takes; `cargo xtask calibrate` measures them.
    pub picoseconds: Work,
}

/// A name that [`Target::NAMES`] does not have.
#[derive(Debug, thiserror::Error)]
#[error("unknown target '{0}'; the targets are {names}", names = Target::NAMES.join(", "))]
pub struct UnknownTarget(pub String);

impl Target {
    /// The names that `parse` knows.
    pub const NAMES: [&str; 4] = ["native", "x86-64-v3", "x86-64-v4", "aarch64"];

    /// x86-64 with AVX-512.
    pub const X86_64_V4: Self = Self {
        vector_bytes: 64,
        vector_registers: 32,
        cache_bytes: [32 << 10, 1 << 20],
        picoseconds: Work {
            scalar_ops: 45.0,
            chained_ops: 200.0,
            vector_ops: 25.0,
            vector_accesses: 120.0,
            gathered_lanes: 220.0,
            loop_entries: 100.0,
            missed_bytes: [1.5, 8.0],
        },
    };

    /// x86-64 with AVX2.
    pub const X86_64_V3: Self = Self {
        vector_bytes: 32,
        vector_registers: 16,
        cache_bytes: [32 << 10, 512 << 10],
        ..Self::X86_64_V4
    };

    /// 64-bit Arm with Neon.
    pub const AARCH64: Self =
        Self { vector_bytes: 16, cache_bytes: [64 << 10, 512 << 10], ..Self::X86_64_V4 };

    /// The description that is nearest to the machine that runs this code.
    pub fn native() -> Self {
        #[cfg(target_arch = "x86_64")]
        return if is_x86_feature_detected!("avx512f") { Self::X86_64_V4 } else { Self::X86_64_V3 };
        #[cfg(not(target_arch = "x86_64"))]
        Self::AARCH64
    }
}

impl FromStr for Target {
    type Err = UnknownTarget;

    fn from_str(name: &str) -> Result<Self, UnknownTarget> {
        let targets = [Self::native(), Self::X86_64_V3, Self::X86_64_V4, Self::AARCH64];
        let found = Self::NAMES.into_iter().zip(targets).find(|&(known, _)| known == name);
        found.map(|(_, target)| target).ok_or_else(|| UnknownTarget(name.into()))
    }
}
