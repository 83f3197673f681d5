//! Bidding with budgets that both players know.

use grundy_core::{Basis, Budget, Result, refuse};
use grundy_exact::bidding::{MeanPayoffGame, RandomTurnPlay};
use grundy_exact::rational::{Rational, ratio};

/// The tests hold the recalled biases of fixed bids to races of this many auctions.
pub const AUCTIONS_CHECKED: u32 = 2000;

/// Who pays whom.
#[derive(Clone, Debug, PartialEq)]
pub enum Auction {
    /// The winner pays this part of his bid to the opponent, and the rest to the bank. It is 1 for
    /// Richman bidding and 0 for poorman.
    Taxman(Rational),
    /// Each pays his bid to the other.
    AllPayRichman,
    /// Each pays his bid to the bank.
    AllPayPoorman,
}

impl Auction {
    /// What the formula for its bias rests on.
    pub fn basis(&self) -> Basis {
        match self {
            Self::Taxman(tau) if tau.is_zero() || tau.is_one() => {
                Basis::theorem("the equivalence of bidding games and random-turn games")
            }
            Self::AllPayRichman => {
                Basis::theorem("Avni, Jecker and Žikelić's theorem on all-pay bidding")
            }
            _ => Basis::conjecture(AUCTIONS_CHECKED, "auctions with fixed bids"),
        }
    }
}

/// The terms of play.
#[derive(Clone, Debug)]
pub struct KnownBudgets {
    /// The rule of every auction.
    pub auction: Auction,
    /// Max's budget, above 0.
    pub max: Rational,
    /// Min's budget, above 0.
    pub min: Rational,
}

/// What Max can come as near to as he likes.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Guarantee {
    /// Max's chance of each move in the random-turn game that is worth as much.
    pub bias: Rational,
    /// Best play in that game.
    pub play: RandomTurnPlay,
    /// The mean without random bids.
    pub sure_mean: Rational,
}

impl KnownBudgets {
    /// Solves `game` on these terms.
    pub fn guarantee(&self, game: &MeanPayoffGame, budget: &Budget) -> Result<Guarantee> {
        let [bias, sure_bias] = self.biases()?;
        let play = game.random_turn(&bias, budget)?;
        let sure_mean = match sure_bias == bias {
            true => play.mean.clone(),
            false => game.random_turn(&sure_bias, budget)?.mean,
        };
        Ok(Guarantee { bias, play, sure_mean })
    }

    /// With random bids, and without.
    pub(super) fn biases(&self) -> Result<[Rational; 2]> {
        let Self { auction, max, min } = self;
        let (zero, one, half) = (Rational::ZERO, Rational::ONE, ratio(1, 2u8));
        Ok(match auction {
            _ if *max.min(min) <= zero => refuse!("each budget must be above 0"),
            Auction::AllPayRichman => [half, zero],
            Auction::AllPayPoorman if max > min => [&one - half * min / max, one - min / max],
            Auction::AllPayPoorman => [half * max / min, zero],
            Auction::Taxman(tau) if *tau < zero || *tau > one => {
                refuse!("tau is {tau}, but must be from 0 to 1")
            }
            Auction::Taxman(tau) => {
                let bias = (max + tau * min) / ((max + min) * (one + tau));
                [bias.clone(), bias]
            }
        })
    }
}
