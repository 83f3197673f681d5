//! Two kings and at most one more man: how they are read, drawn, moved and mirrored.

use std::fmt;

use grundy_core::{Result, refuse};
use grundy_report::words::quoted;

/// A side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colour {
    /// Starts from the low ranks, and is written in capitals.
    White,
    /// Starts from the high ranks.
    Black,
}

impl Colour {
    pub(super) const BOTH: [Self; 2] = [Self::White, Self::Black];

    pub(super) fn other(self) -> Self {
        Self::BOTH[1 - self as usize]
    }
}

/// A kind of man.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Piece {
    /// K.
    King,
    /// Q.
    Queen,
    /// R.
    Rook,
    /// B.
    Bishop,
    /// N.
    Knight,
    /// P.
    Pawn,
}

use Piece::{Bishop, King, Knight, Pawn, Queen, Rook};

const PIECES: [Piece; 6] = [King, Queen, Rook, Bishop, Knight, Pawn];
const PROMOTIONS: [Piece; 4] = [Queen, Rook, Bishop, Knight];
/// The straight directions, and then the diagonal ones.
const LINES: [[i8; 2]; 8] = [[0, 1], [1, 0], [0, -1], [-1, 0], [1, 1], [1, -1], [-1, -1], [-1, 1]];
const LEAPS: [[i8; 2]; 8] =
    [[1, 2], [2, 1], [2, -1], [1, -2], [-1, -2], [-2, -1], [-2, 1], [-1, 2]];

impl Piece {
    fn letter(self) -> char {
        b"KQRBNP"[self as usize].into()
    }
}

/// A square of the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Square {
    /// 0 is the a-file.
    pub file: i8,
    /// 0 is White's first rank.
    pub rank: i8,
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letter = char::from(b'a'.wrapping_add_signed(self.file));
        write!(f, "{letter}{}", i16::from(self.rank) + 1)
    }
}

/// A piece on a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Man {
    /// Whose it is.
    pub colour: Colour,
    /// What it is.
    pub piece: Piece,
    /// Where it stands.
    pub square: Square,
}

impl Man {
    fn letter(self) -> char {
        let letter = self.piece.letter();
        if self.colour == Colour::White { letter } else { letter.to_ascii_lowercase() }
    }
}

impl fmt::Display for Man {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.letter(), self.square)
    }
}

/// A position, in which it is nobody's turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ending {
    /// White's and Black's.
    pub kings: [Square; 2],
    /// The one other man, who is not a king.
    pub extra: Option<Man>,
}

impl Ending {
    /// [`code`](Self::code) is less than this.
    pub(super) const CODES: usize = PIECES.len() << 18;

    /// Tells apart the endings in which the extra man has one colour.
    pub(super) fn code(&self) -> usize {
        let place = |square: Square| (8 * square.rank + square.file) as usize;
        let extra = self.extra.map_or(0, |man| (man.piece as usize) << 6 | place(man.square));
        extra << 12 | place(self.kings[0]) << 6 | place(self.kings[1])
    }

    /// A side's king, and then any other man that it has.
    fn men(&self, colour: Colour) -> impl Iterator<Item = Man> {
        let king = Man { colour, piece: King, square: self.kings[colour as usize] };
        [king].into_iter().chain(self.extra.filter(|man| man.colour == colour))
    }

    fn all_men(&self) -> impl Iterator<Item = Man> {
        self.men(Colour::White).chain(self.men(Colour::Black))
    }

    fn colour_on(&self, square: Square) -> Option<Colour> {
        match self.extra {
            _ if square == self.kings[0] => Some(Colour::White),
            _ if square == self.kings[1] => Some(Colour::Black),
            Some(man) if man.square == square => Some(man.colour),
            _ => None,
        }
    }

    /// `None` if the move takes a king.
    pub(super) fn after(mut self, Move { man, to, becomes }: Move) -> Option<Self> {
        if to == self.kings[man.colour.other() as usize] {
            return None;
        }
        if man.piece == King {
            self.kings[man.colour as usize] = to;
            self.extra = self.extra.filter(|extra| extra.square != to);
        } else {
            self.extra = Some(Man { piece: becomes, square: to, ..man });
        }
        Some(self)
    }

    /// Long algebraic notation, with the letters of POSITION: `Nh5-g3`, `ka1xb2`, `Pb7-b8=Q`.
    pub fn name_of(&self, Move { man, to, becomes }: Move) -> String {
        let link = if self.colour_on(to).is_some() { 'x' } else { '-' };
        let promotion = format!("={}", Man { piece: becomes, ..man }.letter());
        format!("{man}{link}{to}{}", if becomes == man.piece { "" } else { &promotion })
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&grundy_report::words::joined(self.all_men(), " "))
    }
}

/// A move, which [`Ending::name_of`] writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    /// Who moves, and from where.
    pub man: Man,
    /// Where he goes.
    pub to: Square,
    /// What he then is, which differs only for a pawn that promotes.
    pub becomes: Piece,
}

/// Each side has from 3 to 8 squares.
#[derive(Clone, Copy, Debug)]
pub struct Board {
    /// The width.
    pub files: i8,
    /// The height.
    pub ranks: i8,
}

impl Board {
    /// That the board has a size which is allowed, and the ending can stand on it.
    pub(super) fn check(self, ending: &Ending) -> Result<()> {
        let Self { files, ranks } = self;
        if !(3..=8).contains(&files) || !(3..=8).contains(&ranks) {
            refuse!("the board is {files}x{ranks}, but each side must be from 3 to 8");
        } else if ending.extra.is_some_and(|man| man.piece == King) {
            refuse!("the extra man cannot be a king");
        }
        for man in ending.all_men() {
            self.check_man(man, &man.to_string())?;
            if ending.all_men().filter(|other| other.square == man.square).count() > 1 {
                refuse!("two men stand on {}", man.square);
            }
        }
        Ok(())
    }

    fn check_man(self, Man { piece, square, .. }: Man, name: &str) -> Result<()> {
        if self.shifted(square, [0, 0]).is_none() {
            let corner = Square { file: self.files - 1, rank: self.ranks - 1 };
            refuse!("{} is off the board, which runs from a1 to {corner}", quoted(name));
        } else if piece == Pawn && [0, self.ranks - 1].contains(&square.rank) {
            refuse!("{} is a pawn on the first or last rank, where none can stand", quoted(name));
        }
        Ok(())
    }

    fn shifted(self, from: Square, [across, up]: [i8; 2]) -> Option<Square> {
        let (file, rank) = (from.file + across, from.rank + up);
        (0 <= file && file < self.files && 0 <= rank && rank < self.ranks)
            .then_some(Square { file, rank })
    }

    /// Puts a side's moves in `moves`. There is always one, as a king has three neighbours or more.
    pub(super) fn moves(self, ending: &Ending, colour: Colour, moves: &mut Vec<Move>) {
        moves.clear();
        for man in ending.men(colour) {
            let (directions, slides) = match man.piece {
                King => (&LINES[..], false),
                Queen => (&LINES[..], true),
                Rook => (&LINES[..4], true),
                Bishop => (&LINES[4..], true),
                Knight => (&LEAPS[..], false),
                Pawn => {
                    self.pawn_moves(ending, man, moves);
                    continue;
                }
            };
            for &direction in directions {
                let mut from = man.square;
                while let Some(to) = self.shifted(from, direction) {
                    let met = ending.colour_on(to);
                    if met != Some(colour) {
                        moves.push(Move { man, to, becomes: man.piece });
                    }
                    if met.is_some() || !slides {
                        break;
                    }
                    from = to;
                }
            }
        }
    }

    fn pawn_moves(self, ending: &Ending, man: Man, moves: &mut Vec<Move>) {
        let (up, second, last) = match man.colour {
            Colour::White => (1, 1, self.ranks - 1),
            Colour::Black => (-1, self.ranks - 2, 0),
        };
        let advance =
            |from| self.shifted(from, [0, up]).filter(|&to| ending.colour_on(to).is_none());
        let single = advance(man.square);
        let double = single.filter(|_| man.square.rank == second).and_then(advance);
        for to in single.into_iter().chain(double) {
            let pieces = if to.rank == last { &PROMOTIONS[..] } else { &[Pawn] };
            moves.extend(pieces.iter().map(|&becomes| Move { man, to, becomes }));
        }
        // Only the king is there to be taken, and then a promotion no longer matters.
        let king = ending.kings[man.colour.other() as usize];
        if king.rank == man.square.rank + up && king.file.abs_diff(man.square.file) == 1 {
            moves.push(Move { man, to: king, becomes: Pawn });
        }
    }

    /// An ending under each symmetry that keeps the rules. A pawn allows only left for right.
    pub(super) fn images(self, ending: Ending) -> impl Iterator<Item = Ending> {
        let has_pawn = ending.extra.is_some_and(|man| man.piece == Pawn);
        let count = match self.files == self.ranks {
            _ if has_pawn => 2,
            true => 8,
            false => 4,
        };
        (0..count).map(move |symmetry| {
            let image = |Square { file, rank }| {
                let file = if symmetry & 1 == 0 { file } else { self.files - 1 - file };
                let rank = if symmetry & 2 == 0 { rank } else { self.ranks - 1 - rank };
                if symmetry < 4 { Square { file, rank } } else { Square { file: rank, rank: file } }
            };
            let extra = ending.extra.map(|man| Man { square: image(man.square), ..man });
            Ending { kings: ending.kings.map(image), extra }
        })
    }

    /// Reads men such as `Ka4 Nh5 ka1`, in any order.
    pub(super) fn read(self, words: &[&str]) -> Result<Ending> {
        let words = words.iter().flat_map(|word| word.split([' ', ',']));
        let mut men: Vec<Man> = Vec::new();
        for word in words.filter(|word| !word.is_empty()) {
            let man = self.read_man(word)?;
            if let Some(other) = men.iter().find(|other| other.square == man.square) {
                refuse!("{other} and {man} stand on the same square");
            }
            men.push(man);
        }
        let king = |colour| {
            let mut kings = men.iter().filter(|man| (man.colour, man.piece) == (colour, King));
            match (kings.next(), kings.next()) {
                (Some(king), None) => Ok(king.square),
                _ => refuse!(
                    "{colour:?} must have one king; write White's men in capitals and Black's in \
                     small letters, as in Ka1 Rb1 kc3"
                ),
            }
        };
        let kings = [king(Colour::White)?, king(Colour::Black)?];
        if men.len() > 3 {
            refuse!("there are {} men; give the two kings and at most one more", men.len());
        }
        Ok(Ending { kings, extra: men.into_iter().find(|man| man.piece != King) })
    }

    fn read_man(self, word: &str) -> Result<Man> {
        let parts = match *word.to_ascii_lowercase().as_bytes() {
            [letter, file @ b'a'..=b'z', rank @ b'0'..=b'9'] => {
                let is_meant = |piece: &Piece| piece.letter().eq_ignore_ascii_case(&letter.into());
                let square = Square { file: (file - b'a') as i8, rank: rank as i8 - b'1' as i8 };
                PIECES.into_iter().find(is_meant).map(|piece| (piece, square))
            }
            _ => None,
        };
        let Some((piece, square)) = parts else {
            refuse!(
                "{} is not a man on a square; write K, Q, R, B, N or P and then the square, as in \
                 Nc3, with a small letter for Black",
                quoted(word)
            );
        };
        let is_white = word.starts_with(char::is_uppercase);
        let man =
            Man { colour: if is_white { Colour::White } else { Colour::Black }, piece, square };
        self.check_man(man, word).map(|()| man)
    }

    /// The board from White's side.
    pub(super) fn draw(self, ending: &Ending) -> Vec<String> {
        let line = |label: String, cell: &dyn Fn(i8) -> char| {
            (0..self.files).fold(label + " ", |line, file| format!("{line} {}", cell(file)))
        };
        let rank = |rank: i8| {
            line((rank + 1).to_string(), &|file| {
                let man = ending.all_men().find(|man| man.square == Square { file, rank });
                man.map_or('.', Man::letter)
            })
        };
        let letters = line(" ".into(), &|file| (b'a' + file as u8).into());
        (0..self.ranks).rev().map(rank).chain([letters]).collect()
    }
}
