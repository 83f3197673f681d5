//! Impartial games on heaps.

mod circular_nim;
mod cut;
mod dense;
mod grundys_game;
mod heap_game;
mod nim;
mod octal;
mod ring_game;
mod ring_patterns;
mod sharing_nim;
mod shrinking_circular_nim;
mod splitting;
mod subtraction;
mod subtraction_division;
mod take;
mod transfer;
mod tree_game;
mod tree_nim;
mod tripod_nim;
mod vector;
mod vector_game;
mod wythoff;
mod zahlenschlacht;
