//! Every ending that play can reach, up to symmetry, solved as the game in which a fair coin picks
//! each mover.

use grundy_core::{Budget, BudgetedVec, Result};
use grundy_exact::rational::{Rational, ratio};
use grundy_exact::stochastic::{Choice, Payoff, Player, Vertex, finishing_choices, solve};

use super::board::{Board, Colour, Ending, Move};

/// Places 0 and 1 are the wins of White and of Black. The endings follow.
const ENDS: usize = 2;
const UNSEEN: u32 = u32::MAX;

pub struct Tablebase {
    board: Board,
    /// One of each set of images.
    endings: BudgetedVec<Ending>,
    /// By the code of any image.
    places: BudgetedVec<u32>,
    /// For each of `endings`, the places to which White and Black can move.
    options: BudgetedVec<[Vec<u32>; 2]>,
}

/// The best that one side can force.
pub struct Attack<'a> {
    table: &'a Tablebase,
    colour: Colour,
    values: Vec<Rational>,
    strategy: Vec<Choice>,
}

impl Tablebase {
    /// Any extra men in `starts` must have one colour.
    pub fn reached_from(board: Board, starts: &[Ending], budget: &Budget) -> Result<Self> {
        let mut places = BudgetedVec::filled(UNSEEN, Ending::CODES, budget)?;
        let mut place_of = |ending: Ending, endings: &mut BudgetedVec<Ending>| -> Result<u32> {
            if places[ending.code()] == UNSEEN {
                let place = (ENDS + endings.len()) as u32;
                board.images(ending).for_each(|image| places[image.code()] = place);
                endings.push(ending, budget)?;
            }
            Ok(places[ending.code()])
        };
        let (mut endings, mut options) = (BudgetedVec::default(), BudgetedVec::default());
        starts.iter().try_for_each(|&start| place_of(start, &mut endings).map(drop))?;
        let mut moves = Vec::new();
        while let Some(&from) = endings.get(options.len()) {
            let mut both = [Vec::new(), Vec::new()];
            for (colour, own) in Colour::BOTH.into_iter().zip(&mut both) {
                board.moves(&from, colour, &mut moves);
                own.reserve_exact(moves.len());
                for after in moves.iter().map(|&one| from.after(one)) {
                    own.push(after.map_or(Ok(colour as u32), |to| place_of(to, &mut endings))?);
                }
            }
            let count = both[0].len() + both[1].len();
            budget.spend(count as u64)?;
            // Each ending is held again as three vertices of a game, with a toss among them.
            let vertices = 3 * size_of::<Vertex>() + 2 * size_of::<(u32, Rational)>();
            options.push_owning(both, vertices + 2 * size_of::<u32>() * count, budget)?;
        }
        Ok(Self { board, endings, places, options })
    }

    pub fn endings(&self) -> &[Ending] {
        &self.endings
    }

    /// The greatest chance with which `colour` can take the other king.
    pub fn attack(&self, colour: Colour, budget: &Budget) -> Result<Attack<'_>> {
        let solution = solve(&self.game(colour), &Payoff::Reach, budget)?;
        Ok(Attack { table: self, colour, values: solution.values, strategy: solution.strategy })
    }

    /// With `colour` as Max. Each ending is a toss, and after all the tosses come the choices of
    /// White and of Black at each.
    fn game(&self, colour: Colour) -> Vec<Vertex> {
        let end = |winner| if winner == colour { Vertex::goal() } else { Vertex::end() };
        let toss = |index| {
            let choices = Colour::BOTH.map(|mover| self.choice(index, mover) as u32);
            Vertex::chance(choices.to_vec(), vec![ratio(1, 2u8); 2])
        };
        let mut game = Vec::with_capacity(ENDS + 3 * self.endings.len());
        game.extend(Colour::BOTH.map(end));
        game.extend((0..self.endings.len()).map(toss));
        for both in self.options.iter() {
            game.extend(Colour::BOTH.map(|mover| {
                let player = if mover == colour { Player::Max } else { Player::Min };
                Vertex::choice(player, both[mover as usize].clone())
            }));
        }
        game
    }

    fn place(&self, ending: &Ending) -> usize {
        self.places[ending.code()] as usize
    }

    /// The vertex at which `mover` has won the toss at `endings[index]`.
    fn choice(&self, index: usize, mover: Colour) -> usize {
        ENDS + self.endings.len() + 2 * index + mover as usize
    }
}

impl Attack<'_> {
    /// The other side's attack. If that side can make play end at no cost, it has all the chance
    /// that this one leaves, and nothing need be solved again.
    pub fn reversed(self, budget: &Budget) -> Result<Self> {
        let (table, colour) = (self.table, self.colour.other());
        let finishing = finishing_choices(&table.game(self.colour), &self.values, budget)?;
        let Some(strategy) = finishing else { return table.attack(colour, budget) };
        let values = self.values.into_iter().map(|chance| Rational::ONE - chance).collect();
        Ok(Self { table, colour, values, strategy })
    }

    pub fn chance(&self, ending: &Ending) -> &Rational {
        &self.values[self.table.place(ending)]
    }

    /// The attacker's chance once `mover` has won the toss.
    pub fn chance_with_move(&self, ending: &Ending, mover: Colour) -> &Rational {
        &self.values[self.table.choice(self.table.place(ending) - ENDS, mover)]
    }

    /// A move that keeps the attacker's chance, and never leads round in a circle.
    pub fn best_move(&self, ending: &Ending) -> Move {
        let (table, colour) = (self.table, self.colour);
        let index = table.place(ending) - ENDS;
        let Choice::Edge(edge) = self.strategy[table.choice(index, colour)] else {
            unreachable!("a king always has a move")
        };
        let (wanted, mut moves) =
            (table.options[index][colour as usize][edge] as usize, Vec::new());
        table.board.moves(ending, colour, &mut moves);
        let place = |one: Move| ending.after(one).map_or(colour as usize, |to| table.place(&to));
        moves.into_iter().find(|&one| place(one) == wanted).expect("images have the same options")
    }
}
