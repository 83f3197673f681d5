//! The fields that `solve` gives for every game of a kind.

use super::Field;

pub const BASIS: Field =
    Field::new("basis", "string", "what the answer rests on: search, theorem or conjecture");
pub const PROOF: Field = Field::new("proof", "string", "for a theorem, its name");
pub const CHECKED_TO: Field =
    Field::new("checked_to", "string", "for a conjecture, the size to which it was checked");

pub const IMPARTIAL_FIELDS: &[Field] = &[
    Field::new("outcome", "string", "N if the player to move wins, P if they lose, D for a draw"),
    Field::new("nim_value", "integer", "the nim value, in normal play and where it is in reach"),
    Field::new("winning_moves", "list of strings", "the position after each winning move"),
    Field::new("winning_moves_complete", "boolean", "false if the list was cut short"),
    Field::new("why", "string", "the reason for the outcome"),
    Field::new(
        "genus",
        "object",
        "in misère play, for a small position: normal, and the list misere",
    ),
    Field::new(
        "generalised_nim_value",
        "integer or object",
        "where positions can repeat; if infinite, an object with the finite values of the options",
    ),
    Field::new("remoteness", "integer", "likewise, the moves left if the winner hurries"),
    Field::new("drawing_moves", "list of strings", "the position after each move that draws"),
    Field::new("drawing_moves_complete", "boolean", "false if that list was cut short"),
    BASIS,
    PROOF,
    CHECKED_TO,
];

pub const PARTIZAN_FIELDS: &[Field] = &[
    Field::new(
        "outcome",
        "string",
        "who wins: L for Left, R for Right, N for whoever starts, P for the other",
    ),
    Field::new("value", "string", "the canonical form, in normal play"),
    Field::new("value_complete", "boolean", "false if the value was too long, and is abridged"),
    Field::new("temperature", "rational", "how urgent a move is; a number has none"),
    Field::new("mean", "rational", "what one of many copies is worth; left out for a number"),
    Field::new("left_winning_moves", "list of strings", "the position after each of Left's"),
    Field::new("right_winning_moves", "list of strings", "the position after each of Right's"),
    Field::new("winning_moves_complete", "boolean", "false if a list was cut short or left out"),
    Field::new("why", "string", "the reason for the outcome"),
    Field::new("left_stop", "rational", "the number that best play reaches if Left starts"),
    Field::new("right_stop", "rational", "the same if Right starts"),
    Field::new("reduced_value", "string", "the reduced canonical form"),
    Field::new("atomic_weight", "string", "the atomic weight, if the value is all-small"),
    Field::new("birthday", "integer", "the depth of the canonical form"),
    Field::new("left_options", "list of strings", "Left's options in the canonical form"),
    Field::new("right_options", "list of strings", "Right's options in the canonical form"),
    BASIS,
    PROOF,
    CHECKED_TO,
];
