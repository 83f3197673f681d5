//! A new game through the public API alone: solved, summed with Nim, and played.

use grundy::family::{Family, Game, shapes::heaps::Heaps};
use grundy::game::{Either, Flow, Impartial, Moves};
use grundy::{Budget, Coach, Convention, PlayOptions, Request, Solver, games::heaps::nim::Nim};

/// Take up to half of one heap.
struct Halving;

impl Impartial for Halving {
    type Position = u64;

    fn moves(&self, &heap: &u64, moves: &mut impl Moves<u64>) -> Flow {
        (1..=heap / 2).try_for_each(|taken| moves.to(&(heap - taken)))
    }
}

const RULE: &str = "Take up to half of one heap.";
static HALVING: Family = Family {
    name: "halving",
    ..Family::with(|_| Ok(Game::from_solver(Solver::new(Halving), Heaps::WHOLE, RULE)))
};
grundy::register!(HALVING);

fn main() -> grundy::Result<()> {
    let (mut solver, budget) = (Solver::new(Halving), &Budget::new());
    println!("A heap of 100 has the nim value {}.", solver.nim_value(&[100], budget)?);

    let (mut sum, start) = (solver.plus(Nim::solver()), [Either::First(100), Either::Second(70)]);
    println!("Beside Nim: {:?}", sum.winning_moves(&start, Convention::Normal, budget)?);

    let mut coach = Coach::play(&Request::new(["halving", "10"]), &PlayOptions::new())?;
    ["take 3", "take 2", "take 1"].into_iter().try_for_each(|line| coach.answer(line))?;
    coach.events().iter().for_each(|event| println!("{}", event.prose()));
    Ok(())
}
