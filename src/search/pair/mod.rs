//! Shortcuts from one start to one goal, which head for that goal where layers would spread.

pub(super) mod greedy_probe;
pub(super) mod hadlock;

use super::board::Board;
use super::tile::line::{clear_run, is_all_open};
use crate::Direction::{self, Down, DownLeft, DownRight, Right};
use crate::array::Each;
use crate::{Cell, Diagonals, Grid};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Pair<'a> {
    pub board: &'a Board<'a>,
    pub start: Cell,
    /// It is open.
    pub goal: Cell,
}

/// What a shortcut finds out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Finding<T> {
    Found(T),
    NoRoute,
    /// The shortcut does not suit the map, and a full search must decide.
    Undecided,
}

impl<T> Finding<T> {
    #[inline(always)]
    pub(crate) fn and_then<U>(self, then: impl FnOnce(T) -> Finding<U>) -> Finding<U> {
        match self {
            Self::Found(found) => then(found),
            Self::NoRoute => Finding::NoRoute,
            Self::Undecided => Finding::Undecided,
        }
    }
}

impl Pair<'_> {
    /// The columns and the rows between the ends.
    #[inline]
    pub(crate) fn apart(&self) -> [usize; 2] {
        [self.start.col.abs_diff(self.goal.col), self.start.row.abs_diff(self.goal.row)]
    }

    /// The least moves that change the column, and the least that change the row.
    #[inline]
    pub(crate) fn least_moves(&self) -> [u32; 2] {
        self.apart().each(|cells| self.moves_along(cells))
    }

    /// The least moves along so many cells.
    #[inline(always)]
    fn moves_along(&self, cells: usize) -> u32 {
        // Dividing is a tenth of a short query, and the usual limits need none.
        match self.board.k {
            1 => cells as u32,
            k @ ..Grid::MAX_SIDE => (cells as u32).div_ceil(k as u32),
            _ => u32::from(cells > 0),
        }
    }

    /// No route has fewer moves.
    #[inline(always)]
    pub(crate) fn lower_bound(&self) -> u32 {
        let ([across, down], [cols, rows]) = (self.least_moves(), self.apart());
        let in_line = cols == 0 || rows == 0 || cols == rows;
        match self.board.diagonals {
            Diagonals::Off => across + down,
            _ => across.max(down).max(if in_line { 0 } else { 2 }),
        }
    }
}

/// Looks for a clear route of at most two legs, the least distance and the fewest moves. None has
/// fewer turns. Gives the corner between the legs, which may be one of the ends.
#[inline(always)]
pub(crate) fn two_legs(pair: &Pair) -> Option<Cell> {
    let Pair { board, start, goal } = *pair;
    if board.diagonals != Diagonals::Off {
        return two_legs_with_diagonals(Pair { board, start, goal });
    }
    let (one, other) = (Cell::new(start.row, goal.col), Cell::new(goal.row, start.col));
    if is_clear_by(pair, one) { Some(one) } else { is_clear_by(pair, other).then_some(other) }
}

#[inline(always)]
fn is_clear_by(&Pair { board, start, goal }: &Pair, Cell { row, col }: Cell) -> bool {
    let cols = [start.col.min(goal.col), start.col.max(goal.col)];
    let rows = [start.row.min(goal.row), start.row.max(goal.row)];
    is_all_open(board, cols.each(|col| Cell::new(row, col)), Right)
        && is_all_open(board, rows.each(|row| Cell::new(row, col)), Down)
}

fn two_legs_with_diagonals(pair @ Pair { board, start, goal }: Pair) -> Option<Cell> {
    let [cols, rows] = pair.apart();
    if pair.moves_along(cols.min(rows)) + pair.moves_along(cols.abs_diff(rows)) > pair.lower_bound()
    {
        return None;
    }
    // A leg is as clear one way as the other, so each is walked in reading order. The straight one
    // is the quicker to rule out.
    [(goal, start), (start, goal)].into_iter().find_map(|(from, to)| {
        let corner = from.wrapping_step(from.direction_to(to), cols.min(rows));
        let [straight, slanting] = [to, from].each(|end| [end.min(corner), end.max(corner)]);
        let is_straight_clear = match cols > rows {
            true => is_all_open(board, straight, Right),
            false => is_all_open(board, straight, Down),
        };
        let is_clear = is_straight_clear
            && match slanting[0].col < slanting[1].col {
                true => is_diagonal_clear(board, slanting, DownRight),
                false => is_diagonal_clear(board, slanting, DownLeft),
            };
        is_clear.then_some(corner)
    })
}

#[inline(always)]
fn is_diagonal_clear(&board: &Board, [from, to]: [Cell; 2], way: Direction) -> bool {
    let steps = to.row - from.row;
    clear_run(
        board.tiling,
        from,
        way,
        steps,
        #[inline(always)]
        |tile| board.targets(tile, way),
    ) == steps
}
