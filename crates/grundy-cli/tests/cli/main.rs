//! Tests that run the real binary in a scratch folder.

mod catalogue;
mod checkpoints;
mod endless;
mod extremes;
mod graphs;
mod limits;
mod lists;
mod manual;
mod markdown;
mod options;
mod output;
mod output_files;
mod play;
mod plot;
mod refusals;
mod rules;
mod run;
mod serve;
mod sheets;
#[cfg(target_os = "linux")]
mod signals;
mod slices;
mod speed_paths;
mod sweep_logs;
mod sweep_proofs;
mod sweeps;
mod tables;
mod vectors;
