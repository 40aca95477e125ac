//! Searches that are wrong on purpose.

use super::fault::{Fault, Miscount, MissedStart};
use super::mistake::Mistake;
use super::run::{MOST_CELLS, ModelError, Ray, Run, UNREACHED};
use super::search::Search;
use crate::format::Case;
use crate::{Cell, Direction, Endpoint, QueryError};

/// A favourite value for "not reached".
const INFINITY: i64 = 1_000_000_000;

/// A search as a student might write it: its mistakes, and the habits that decide where they show.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Model {
    fault: Option<Fault>,
    missed_start: Option<MissedStart>,
    /// The directions in the order tried.
    order: [Direction; 4],
    /// The loop over lengths is outside the loop over directions.
    lengths_first: bool,
    /// It searches from the goal.
    backwards: bool,
}

impl Model {
    /// The pruned breadth-first search, which makes no mistake.
    pub const RIGHT: Self = Self {
        fault: None,
        missed_start: None,
        order: Direction::STRAIGHT,
        lengths_first: false,
        backwards: false,
    };

    /// The usual form of `mistake`. It searches from the start, trying right, down, left and up.
    pub fn of(mistake: Mistake) -> Self {
        let missed_start = (mistake == Mistake::StartIsGoal).then_some(MissedStart::NeverArrives);
        let fault = Fault::all().into_iter().find(|fault| fault.mistake() == mistake);
        Self { fault, missed_start, ..Self::RIGHT }
    }

    /// The forms of `mistake` that are worth telling apart, each with a few words that do so, the
    /// usual one first. Most mistakes have none but [`Self::of`], and give an empty list.
    pub fn forms(mistake: Mistake) -> Vec<(&'static str, Self)> {
        let form =
            |fault: Fault| Some((fault.label()?, Self { fault: Some(fault), ..Self::RIGHT }));
        Fault::all()
            .into_iter()
            .filter(|fault| fault.mistake() == mistake)
            .filter_map(form)
            .collect()
    }

    /// The same search under each of the 24 orders of directions, from right, down, left, up.
    pub fn in_every_order(self) -> impl Iterator<Item = Self> {
        (0..256)
            .map(|digits: usize| [6, 4, 2, 0].map(|shift| Direction::STRAIGHT[digits >> shift & 3]))
            .filter(|order| Direction::STRAIGHT.iter().all(|direction| order.contains(direction)))
            .map(move |order| Self { order, ..self })
    }

    /// The directions, in the order that it tries them.
    pub fn order(&self) -> [Direction; 4] {
        self.order
    }

    /// Every form of every mistake, under every habit that changes its answers, such as the 24
    /// orders of directions; then the same with [`Mistake::StartIsGoal`] as well. There are some
    /// thousands, and later releases may add more.
    pub fn all() -> impl Iterator<Item = Self> {
        let with_fault = |fault| Self { fault: Some(fault), ..Self::RIGHT }.under_every_habit();
        let single: Vec<Self> = Fault::all().into_iter().flat_map(with_fault).collect();
        let mut bases = single.clone();
        // A miscount has its own answers for a start that is the goal.
        bases.retain(|base| !matches!(base.fault, Some(Fault::Miscounts(_))));
        let missing_start = [Self::RIGHT].into_iter().chain(bases).flat_map(|base| {
            MissedStart::ALL.map(|missed| Self { missed_start: Some(missed), ..base })
        });
        single.into_iter().chain(missing_start)
    }

    /// The mistakes that it makes.
    pub fn mistakes(&self) -> impl Iterator<Item = Mistake> + use<> {
        let in_ends = self.missed_start.map(|_| Mistake::StartIsGoal);
        self.fault.map(Fault::mistake).into_iter().chain(in_ends)
    }

    /// The same search without its mistakes, which starts from the same end and tries the
    /// directions in the same order.
    #[must_use]
    pub fn mended(&self) -> Self {
        Self { fault: None, missed_start: None, ..*self }
    }

    /// Searches `case` to its end, in about a tenth of a second at most.
    ///
    /// # Errors
    /// An end is not open, the grid has over 2^20 cells, or the model is too slow on it. Only
    /// those of [`Mistake::DirectionFlags`], [`Mistake::ExactlyK`], [`Mistake::JumpsWalls`] and
    /// [`Mistake::DepthFirst`] can be too slow.
    pub fn run(&self, case: &Case) -> Result<Run, ModelError> {
        let (grid, k) = (&case.grid, case.run_limit.get());
        let (origin, target) = self.ends(case);
        let (mut layers, efforts) = self.search(case)?.run()?;
        let index = |cell: Cell| cell.row * grid.cols() + cell.col;

        let as_layer = |printed: i64| u32::try_from(printed).unwrap_or(UNREACHED);
        let answer = (grid.is_open(origin) && grid.is_open(target)).then(|| {
            match self.missed_start.filter(|_| origin == target) {
                None => self.printed(layers[index(target)], k),
                Some(MissedStart::CountsAMove) => 1,
                Some(MissedStart::LeavesAndReturns) if layers.contains(&1) => 2,
                Some(_) => self.printed(UNREACHED, k),
            }
        });
        for layer in layers.iter_mut().filter(|layer| **layer != UNREACHED) {
            *layer = as_layer(self.printed(*layer, k));
        }
        if let Some(answer) = answer {
            layers[index(target)] = as_layer(answer);
        }
        Ok(Run { cols: grid.cols(), layers, efforts, origin, target, answer })
    }

    /// The first `most` rays of its search of `case`, in order. It goes on past the goal, so a
    /// shorter list is the whole search. Laid beside that of the [mended](Self::mended) model, the
    /// list is the same until the mistake first shows.
    ///
    /// # Errors
    /// As for [`Self::run`].
    pub fn trace(&self, case: &Case, most: usize) -> Result<Vec<Ray>, ModelError> {
        self.search(case)?.trace(most)
    }

    fn search<'a>(&self, case: &'a Case) -> Result<Search<'a>, ModelError> {
        check(case)?;
        Ok(Search::new(case, self.ends(case).0, self.fault, self.order, self.lengths_first))
    }

    fn under_every_habit(self) -> Vec<Self> {
        let Some(fault) = self.fault.filter(|fault| fault.depends_on_order()) else {
            return vec![self];
        };
        let habits = [(false, false), (false, true), (true, false), (true, true)];
        let is_modelled = |&(lengths_first, _): &(bool, bool)| {
            !(lengths_first && matches!(fault, Fault::DepthFirst(_)))
        };
        let in_every_order =
            |(lengths_first, backwards)| Self { lengths_first, backwards, ..self }.in_every_order();
        habits.into_iter().filter(is_modelled).flat_map(in_every_order).collect()
    }

    /// The cell that it searches from, and the one that it looks for.
    fn ends(&self, &Case { start, goal, .. }: &Case) -> (Cell, Cell) {
        let swap = |cell: Cell| Cell::new(cell.col, cell.row);
        match self.fault {
            Some(Fault::SwapsCoordinates) => (swap(start), swap(goal)),
            _ if self.backwards => (goal, start),
            _ => (start, goal),
        }
    }

    /// What it prints for a goal in `layer`.
    fn printed(&self, layer: u32, k: u64) -> i64 {
        let right = if layer == UNREACHED { -1 } else { i64::from(layer) };
        match (self.fault, right) {
            (Some(Fault::Miscounts(Miscount { spares_no_route: true, .. })), -1) => -1,
            (Some(Fault::Miscounts(Miscount { spares_start: true, .. })), 0) => 0,
            (Some(Fault::Miscounts(Miscount { by, .. })), _) => right + i64::from(by),
            (Some(Fault::PrintsInfinity), -1) => INFINITY,
            (Some(Fault::DividesRoundingUp), 0..) => u64::from(layer).div_ceil(k) as i64,
            (Some(Fault::DividesRoundingDown), 0..) => (u64::from(layer) / k) as i64,
            _ => right,
        }
    }
}

fn check(Case { grid, start, goal, .. }: &Case) -> Result<(), ModelError> {
    for (end, &cell) in [(Endpoint::Start, start), (Endpoint::Goal, goal)] {
        if !grid.contains(cell) {
            return Err(QueryError::Outside(end, cell).into());
        }
        if !grid.is_open(cell) {
            return Err(QueryError::OnWall(end, cell).into());
        }
    }
    if grid.rows() * grid.cols() > MOST_CELLS { Err(ModelError::TooLarge) } else { Ok(()) }
}
