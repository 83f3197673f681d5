//! Every ending that play can reach, up to symmetry, solved as the game in which a fair coin picks
//! each mover.

use grundy_core::{Budget, Reservation, Result};
use grundy_exact::rational::{Rational, ratio};
use grundy_exact::stochastic::{Choice, Payoff, Player, Vertex, finishing_choices, solve};

use super::board::{Board, Colour, Ending, Move};

/// Places 0 and 1 are the wins of White and of Black. The endings follow.
const ENDS: usize = 2;
const UNSEEN: u32 = u32::MAX;
/// What an ending costs here and as three vertices of a game, besides its moves.
const BYTES_AN_ENDING: usize = 640;

pub struct Table {
    board: Board,
    /// One of each set of images.
    endings: Vec<Ending>,
    /// By the code of any image.
    places: Vec<u32>,
    /// For each of `endings`, the places to which White and Black can move.
    options: Vec<[Vec<u32>; 2]>,
    _claim: Reservation,
}

/// The best that one side can force.
pub struct Attack<'a> {
    table: &'a Table,
    colour: Colour,
    values: Vec<Rational>,
    strategy: Vec<Choice>,
}

impl Table {
    /// Any extra men in `starts` must have one colour.
    pub fn reached_from(board: Board, starts: &[Ending], budget: &Budget) -> Result<Self> {
        let mut bytes = size_of::<u32>() * Ending::CODES;
        let mut claim = budget.reserve(bytes)?;
        let (mut endings, mut places) = (Vec::new(), vec![UNSEEN; Ending::CODES]);
        let mut place_of = |ending: Ending, endings: &mut Vec<Ending>| {
            if places[ending.code()] == UNSEEN {
                let place = (ENDS + endings.len()) as u32;
                board.images(ending).for_each(|image| places[image.code()] = place);
                endings.push(ending);
            }
            places[ending.code()]
        };
        starts.iter().for_each(|&start| _ = place_of(start, &mut endings));
        let (mut options, mut moves) = (Vec::new(), Vec::new());
        while let Some(&from) = endings.get(options.len()) {
            let both = Colour::BOTH.map(|colour| {
                board.moves(&from, colour, &mut moves);
                Vec::from_iter(moves.iter().map(|&one| match from.after(one) {
                    Some(to) => place_of(to, &mut endings),
                    None => colour as u32,
                }))
            });
            let count = both[0].len() + both[1].len();
            budget.spend(count as u64)?;
            bytes += BYTES_AN_ENDING + 2 * size_of::<u32>() * count;
            claim.resize(bytes, budget)?;
            options.push(both);
        }
        Ok(Self { board, endings, places, options, _claim: claim })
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
        for both in &self.options {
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
